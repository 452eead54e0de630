import fc from 'fast-check';
import { operatorsRules } from '../../../../src/checks/rules/operators';
import { findingsIn, setOf } from '../../../support/manifests';

const apiVersion = 'olm.operatorframework.io/v1';

function extension({ name = 'widgets', catalog = {}, spec = {}, annotations = {} }: Record<string, any> = {}) {
  const source = { sourceType: 'Catalog', catalog: { packageName: 'widgets', version: '1.x', ...catalog } };
  return {
    apiVersion,
    kind: 'ClusterExtension',
    metadata: { name, annotations },
    spec: { namespace: 'ops', serviceAccount: { name: 'installer' }, source, ...spec },
  };
}

function catalog(priority?: number, name = 'own') {
  const source = { type: 'Image', image: { ref: 'example.com/catalog:v1' } };
  return { apiVersion, kind: 'ClusterCatalog', metadata: { name }, spec: { priority, source } };
}

const configured = (inline: object) => extension({ spec: { config: { configType: 'Inline', inline } } });
const annotated = extension({ annotations: { 'olm.operatorframework.io/watch-namespace': 'apps' } });
const anonymous = extension({ spec: { serviceAccount: undefined } });
const deadline = extension({ spec: { progressDeadlineMinutes: 30 } });
const v1alpha1 = (version: string) => ({
  ...extension(),
  apiVersion: `${apiVersion}alpha1`,
  spec: { installNamespace: 'ops', packageName: 'widgets', serviceAccount: { name: 'installer' }, version },
});

type Case = [objects: object | object[], olm?: string];
const found = ([objects, olm]: Case) => findingsIn([objects].flat(), { target: { olm } });

test.each<[rule: string, field: string, says: string, wrong: Case, nearMiss: Case]>([
  [
    'extension-name-too-long',
    'metadata.name',
    '54 characters',
    [extension({ name: 'a'.repeat(54) })],
    [extension({ name: 'a'.repeat(53) })],
  ],
  [
    'invalid-version-range',
    'spec.source.catalog.version',
    '"1.2.3-01"',
    [extension({ catalog: { version: '1.2.3-01' } })],
    [extension({ catalog: { version: '1.2.3-1' } })],
  ],
  ['invalid-version-range', 'spec.version', '"|"', [v1alpha1('|')], [v1alpha1('*')]],
  [
    'olm-api-version',
    'apiVersion',
    'only as olm.operatorframework.io/v1.',
    [v1alpha1('1'), 'openshift-4.18'],
    [v1alpha1('1'), 'openshift-4.17'],
  ],
  [
    'olm-api-version',
    'apiVersion',
    'catalogd.operatorframework.io/v1alpha1',
    [catalog(), 'upstream-0.13.0'],
    [catalog(), 'upstream-1.0.0'],
  ],
  [
    'unknown-olm-release',
    '',
    'treats it as OpenShift 5.0',
    [[extension(), catalog(-500)], 'openshift-5.1'],
    [extension(), 'openshift-4.22'],
  ],
  [
    'olm-feature-unavailable',
    'spec.config.inline.watchNamespace',
    'move to OLM 1.8.0',
    [configured({ watchNamespace: 'apps' }), 'upstream-1.7.0'],
    [configured({ watchNamespace: 'apps' }), 'upstream-1.8.0'],
  ],
  [
    'olm-feature-unavailable',
    'metadata.annotations["olm.operatorframework.io/watch-namespace"]',
    'TechPreviewNoUpgrade (preview: true)',
    [annotated, 'openshift-4.20'],
    [annotated, 'openshift-4.20+preview'],
  ],
  [
    'olm-feature-unavailable',
    'spec.progressDeadlineMinutes',
    'experimental',
    [deadline, 'upstream-1.10.0'],
    [deadline, 'upstream-1.10.0+preview'],
  ],
  [
    'unknown-extension-config',
    'spec.config.inline.deploymentConfig.toleration',
    'Did you mean tolerations?',
    [configured({ deploymentConfig: { toleration: [] } })],
    [configured({ deploymentConfig: { tolerations: [] } })],
  ],
  [
    'installer-account-required',
    'spec.serviceAccount',
    'OLM 1.10.0 refuses',
    [anonymous, 'upstream-1.10.0'],
    [anonymous, 'upstream-1.11.0'],
  ],
  [
    'installer-account-ignored',
    'spec.serviceAccount',
    'limit nothing',
    [extension(), 'upstream-1.11.0'],
    [extension(), 'upstream-1.10.0'],
  ],
  [
    'catalog-outranks-openshift',
    'spec.priority',
    'At priority 0',
    [catalog(), 'openshift-4.18'],
    [[catalog(-401), catalog(1, 'first'), catalog(-100, 'openshift-redhat-operators')], 'openshift-4.18'],
  ],
  [
    'floating-version',
    'spec.source.catalog.version',
    'even a prerelease',
    [extension({ catalog: { version: undefined } })],
    [extension({ catalog: { version: undefined, channels: ['stable'] } })],
  ],
  [
    'package-installed-twice',
    'spec.source.catalog.packageName',
    'widgets also installs',
    [[extension(), extension({ name: 'more' })]],
    [[extension(), extension({ name: 'more', catalog: { packageName: 'gears' } })]],
  ],
])('%s at "%s"', (rule, field, says, wrong, nearMiss) => {
  const findings = found(wrong);
  expect(findings).toMatchObject([{ rule, field }]);
  expect(`${findings[0].message} ${findings[0].fix}`).toContain(says);
  expect(found(nearMiss)).toEqual([]);
});

test('no rule throws, whatever a field holds', () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const shaped = (keys: string, value: fc.Arbitrary<unknown>) =>
    fc.oneof(junk, fc.dictionary(fc.constantFrom(...keys.split(' ')), value));
  const inner = shaped(
    'catalog inline name image crdUpgradeSafety',
    shaped('packageName version channels selector deploymentConfig pollInterval', junk),
  );
  const spec = shaped('source config serviceAccount namespace channel version priority preflight', inner);
  fc.assert(
    fc.property(fc.constantFrom(extension(), v1alpha1('1'), catalog()), spec, (object, value) => {
      const set = setOf([{ ...object, spec: value }], { target: { olm: 'openshift-4.18' } });
      for (const rule of operatorsRules) expect(rule.check(set)).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 150 },
  );
});

const term = (expression: object) => ({
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions: [expression] }] },
  },
});

test.each([
  ['resources', '.limit', 'Rename it to "limits"', { limit: { memory: '1Gi' } }, { limits: { memory: '1Gi' } }],
  ['resources', '.limits.memory', '1GB', { limits: { memory: '1GB' } }, { limits: { cpu: 1 } }],
  [
    'resources',
    '.requests.cpu',
    'above the limit',
    { requests: { cpu: 2 }, limits: { cpu: 1 } },
    { requests: { cpu: 2 } },
  ],
  ['resources', '.image', 'OLM drops it without a word. Remove it from resources.', { image: 'a' }, {}],
  ['env', '', 'list', { A: 'b' }, [{ name: 'A', value: 'b' }]],
  ['env', '[0].value', '', [{ name: 'A', value: 1 }], [{ name: 'A', value: '1' }]],
  ['envFrom', '[0]', 'one source', [{}], [{ secretRef: { name: 'a' } }]],
  ['annotations', '.scrape', '', { scrape: true }, { 'example.com/note': 'any text at all' }],
  ['nodeSelector', '', '', ['gpu'], { gpu: 'true' }],
  ['tolerations', '[0].effect', 'NoSchedule', [{ effect: 'NoSchedul' }], [{ operator: 'Exists' }]],
  ['nodeSelector', '.zone', 'label value', { zone: 'hall 1' }, { 'node-role.kubernetes.io/infra': '' }],
  ['tolerations', '[0].value', 'no value', [{ key: 'a', operator: 'Exists', value: 'b' }], [{ key: 'a', value: 'b' }]],
  ['volumes', '[0].name', 'volume name', [{ name: 'CA_certs', emptyDir: {} }], [{ name: 'ca', emptyDir: {} }]],
  [
    'volumeMounts',
    '[0].subPath',
    'out of',
    [{ name: 'a', mountPath: '/a', subPath: '/b' }],
    [{ name: 'a', mountPath: '/a' }],
  ],
  ['volumeMounts', '[0].mountPath', '', [{ name: 'a' }], [{ name: 'of-the-bundle', mountPath: '/a' }]],
  ['volumes', '[0].configmap', 'configMap', [{ name: 'a', configmap: {} }], [{ name: 'a', configMap: { name: 'a' } }]],
  ['affinity', '[0].operator', '', term({ key: 'a' }), term({ key: 'a', operator: 'Exists' })],
])('deploymentConfig.%s is checked at "%s"', (setting, below, says, wrong, right) => {
  const on = (value: object) => found([configured({ deploymentConfig: { [setting]: value } })]);
  const [{ rule, field, message, fix }, ...others] = on(wrong);
  expect([rule, others, on(right)]).toEqual(['invalid-deployment-config', [], []]);
  expect([field.startsWith(`spec.config.inline.deploymentConfig.${setting}`), field.endsWith(below)]).toEqual([
    true,
    true,
  ]);
  expect(`${message} ${fix}`).toContain(says);
});
