import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { ApiObject, App } from 'cdk8s';
import { Construct } from 'constructs';
import { Checks, PodSecurityLevel } from '../../../src';
import { runRules } from '../../../src/checks/engine';
import { RULES_BY_AREA } from '../../../src/checks/rules';
import { inAddons } from '../../../src/checks/applied';
import { uncheckedIn } from '../../../src/checks/schema/unchecked';
import { collectManifests } from '../../../src/core/collect';
import { parseObjects } from '../../../src/files/object-reader';
import {
  builtInKind,
  builtInVersions,
  fieldsOf,
  FIRST_SCHEMA_MINOR,
  isIn,
  LAST_SCHEMA_MINOR,
  NO_SCHEMA,
} from '../../../src/kubernetes/built-in';
import { Manifest } from '../../../src/manifests/manifest';
import { ManifestSet } from '../../../src/manifests/manifest-set';
import { kindsIn, structsIn, typeName } from '../../conformance/built-in/openapi';
import { yamlFile } from '../../support/addon-objects';
import { sample, SAMPLES, SECURED } from '../../support/built-in-samples';
import { hosts, newStack } from '../../support/stack';
import { describeUpstream, upstream } from '../../support/upstream';
import { changed, WORKLOAD_CASES } from './workload-cases';

const OURS = [...RULES_BY_AREA.schema, ...RULES_BY_AREA.workloads].map(({ id }) => id);
const POD = 'spec.template.spec';
const CONTAINER = `${POD}.containers[0]`;

function setOf(objects: any[], kubernetesVersion?: string, olm?: string) {
  const target = { name: 'management', kubernetesVersion, olm };
  const of = (json: any, provided: boolean) => Manifest._from({ json, target, provided, originOf: () => 'sample' });
  return ManifestSet._from([...objects.map((each) => of(each, false)), ...SECURED.map((each) => of(each, true))]);
}

const findings = (...of: Parameters<typeof setOf>) =>
  runRules(setOf(...of)).findings.filter(({ rule }) => OURS.includes(rule));

const found = (...of: Parameters<typeof setOf>) =>
  findings(...of)
    .map(({ severity, rule, field }) => `${severity === 'warning' ? 'warning ' : ''}${rule} ${field}`)
    .join('\n');

test.each(WORKLOAD_CASES)('$title', ({ object, finding }) => expect(found([object], '1.34')).toBe(finding));

describe("the cluster's minor", () => {
  const grouped = changed('Pod', { 'spec.schedulingGroup': { podGroupName: 'a' } });
  const misspelt = changed('Pod', { 'spec.nodeSelectors': {} });
  const flowSchema = sample('flowcontrol.apiserver.k8s.io/v1beta3', 'FlowSchema', {
    spec: { priorityLevelConfiguration: { name: 'a' } },
  });
  const cronJob = changed('CronJob', { apiVersion: 'batch/v1beta1' });

  test.each([
    [grouped, '1.35', 'unknown-field spec.schedulingGroup'],
    [grouped, '1.36', ''],
    [grouped, undefined, ''],
    [grouped, '1.50', ''],
    [misspelt, undefined, 'unknown-field spec.nodeSelectors'],
    [misspelt, '1.50', 'warning unknown-field spec.nodeSelectors'],
    [misspelt, '1.24', 'warning unknown-field spec.nodeSelectors'],
    [changed('Pod', { 'spec.hostname': 1 }), '1.50', 'wrong-type spec.hostname'],
    [changed('Pod', { 'spec.dnsPolicy': 'Novel' }), '1.50', 'warning invalid-value spec.dnsPolicy'],
    [changed('Pod', { 'spec.containers[0].env[0].name': '1st' }), '1.31', 'invalid-env spec.containers[0].env[0].name'],
    [changed('Pod', { 'spec.containers[0].restartPolicy': 'Never' }), '1.35', ''],
    [flowSchema, '1.31', ''],
    [flowSchema, '1.32', 'unknown-version apiVersion'],
    [flowSchema, undefined, 'warning unknown-version apiVersion'],
    [cronJob, '1.24', ''],
    [cronJob, undefined, 'unknown-version apiVersion'],
    [changed('Deployment', { apiVersion: 'apps/v2' }), '1.50', 'warning unknown-version apiVersion'],
  ])('decides case %#', (object, version, expected) => expect(found([object], version)).toBe(expected));

  test('is named beside the one that brought a field', () =>
    expect(findings([grouped], '1.34')[0].message).toMatch(/came with Kubernetes 1\.36, and the cluster runs 1\.34/));

  test.each([
    ['extensions/v1beta1', 'Ingress', '1.34', 'Use networking.k8s.io/v1,'],
    ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', '1.34', 'Use autoscaling/v2,'],
    ['rbac.authorization.k8s.io/v1beta1', 'Role', '1.34', 'Use rbac.authorization.k8s.io/v1,'],
    ['flowcontrol.apiserver.k8s.io/v1beta1', 'FlowSchema', '1.28', 'Use flowcontrol.apiserver.k8s.io/v1beta3,'],
    ['flowcontrol.apiserver.k8s.io/v1beta1', 'FlowSchema', '1.34', 'Use flowcontrol.apiserver.k8s.io/v1,'],
    ['networking.k8s.io/v1', 'ServiceCIDR', '1.32', 'Use networking.k8s.io/v1beta1,'],
    ['policy/v1beta1', 'PodSecurityPolicy', '1.34', 'no other version'],
  ])('gives %s %s a successor on %s', (apiVersion, kind, version, fix) =>
    expect(findings([sample(apiVersion, kind, {})], version)[0].fix).toContain(fix),
  );
});

describe('between objects', () => {
  const { Deployment, Service, Ingress } = SAMPLES;
  const number = 'spec.rules[0].http.paths[0].backend.service.port.number';
  const service = (field: string, value: unknown) => changed('Service', { [field]: value });

  test.each([
    [[Deployment, Service, Ingress], ''],
    [[Deployment, service('spec.selector.app', 'wep')], 'spec.selector.app'],
    [[Deployment, service('spec.selector.role', 'leader')], ''],
    [[Deployment, service('spec.ports[0].targetPort', 'web')], 'spec.ports[0].targetPort'],
    [[changed('Deployment', { 'metadata.namespace': 'other' }), service('spec.ports[0].targetPort', 'web')], ''],
    [[Service, changed('Ingress', { [number]: 8080 })], number],
    [[changed('Ingress', { [number]: 8080 })], ''],
  ])('case %#', (objects, field) => expect(found(objects)).toBe(field && `warning service-leads-nowhere ${field}`));
});

describe("an operator's Pods", () => {
  const role = 'spec.pytorchReplicaSpecs.Worker.template.spec';
  const job = (changes: Record<string, unknown>) =>
    sample('kubeflow.org/v1', 'PyTorchJob', {
      metadata: { namespace: 'restricted' },
      spec: { pytorchReplicaSpecs: { Worker: { template: { spec: changed('Pod', changes).spec } } } },
    });

  test.each([
    ['containers[0].resources.limits.memory', '16GB', 'invalid-resources'],
    ['containers[0].volumeMounts[0].name', 'cach', 'invalid-mount'],
    ['containers[0].volumeMounts[0].name', 'added-by-the-operator', ''],
    ['containers[0].envFrom[0].configMapRef.name', '{{inputs.parameters.name}}', ''],
    ['hostIPC', true, 'pod-security'],
    ['securityContext', undefined, ''],
  ])('get at most a warning for %s = %s', (field, value, rule) =>
    expect(found([job({ [`spec.${field}`]: value })])).toBe(rule && `warning ${rule} ${role}.${field}`),
  );
});

describe('Pod Security', () => {
  const bare = changed('Pod', { 'metadata.namespace': 'restricted', 'spec.securityContext': undefined });

  test('leaves to OpenShift what it fills in', () => {
    expect(findings([bare], '1.31')[0].message).toContain('runAsNonRoot true and a seccompProfile');
    expect(found([bare], '1.31', 'openshift-4.18')).toBe('');
  });

  test("goes by the version that the namespace's label pins", () => {
    const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' };
    const namespace = (version: string) =>
      sample('v1', 'Namespace', {
        metadata: { labels: { ...labels, 'pod-security.kubernetes.io/enforce-version': version } },
      });
    const host = 'spec.containers[0].readinessProbe.httpGet.host';
    const pod = changed('Pod', { 'metadata.namespace': 'web', [host]: 'web.example.com' });
    expect(found([namespace('v1.33'), pod], '1.34')).toBe('');
    expect(found([namespace('latest'), pod], '1.34')).toBe(`pod-security ${host}`);
  });
});

describe('on a cluster that the app creates', () => {
  const agent = (changes: object, namespace = 'net') =>
    changed('DaemonSet', { 'metadata.namespace': namespace, ...changes });
  const findingsOn = (objects: any[], inAddon: boolean, props: object = {}) => {
    const stack = newStack(props);
    if (inAddon) stack.addAddon('agent', { manifests: [yamlFile(...objects)] });
    else objects.forEach((object, index) => new ApiObject(stack.workload, `o${index}`, object));
    return Checks.of(stack)
      .run()
      .filter(({ rule }) => OURS.includes(rule));
  };

  describe.each([true, false])('in an addon: %s', (inAddon) => {
    test("each mistake gets one finding, by the cluster's own version", () => {
      const objects = [
        agent({
          [`${CONTAINER}.env[0].value`]: true,
          [`${POD}.hostnameOverride`]: 'a',
          'spec.selector.matchLabels.app': 1,
        }),
        changed('Job', { 'metadata.namespace': 'net', [`${POD}.restartPolicy`]: undefined }),
        changed('CronJob', { 'metadata.namespace': 'net', apiVersion: 'batch/v1beta1' }),
      ];
      const all = findingsOn(objects, inAddon, { kubernetesVersion: '1.33.4' });
      const rules = ['invalid-restart-policy', 'unknown-field', 'unknown-version', 'wrong-type', 'wrong-type'];
      expect(all.map(({ rule }) => rule).sort()).toEqual(rules);
      expect(all.map(({ field, message }) => `${field} ${message}`).join()).toContain(`${CONTAINER}.env[0].value`);
    });

    const onHost = { [`${POD}.hostNetwork`]: true };
    const labelled = (level: string) =>
      sample('v1', 'Namespace', { metadata: { name: 'net', labels: { 'pod-security.kubernetes.io/enforce': level } } });
    const { BASELINE, RESTRICTED } = PodSecurityLevel;

    test.each([
      [{ enforce: BASELINE }, [agent(onHost)], 1],
      [{ enforce: BASELINE }, [agent({})], 0],
      [{ enforce: BASELINE }, [agent(onHost, 'kube-system')], 0],
      [{ enforce: RESTRICTED }, [labelled('privileged'), agent(onHost)], 0],
      [{ enforce: BASELINE, exemptNamespaces: ['net'] }, [labelled('baseline'), agent(onHost)], 0],
      [{ warn: BASELINE }, [agent(onHost)], 0],
      [undefined, [labelled('baseline'), agent(onHost)], 1],
    ])('Pod Security with %j, case %#', (podSecurity, objects, count) =>
      expect(findingsOn(objects, inAddon, { controlPlane: { hosts: hosts(11), podSecurity } })).toMatchObject(
        Array(count).fill({ rule: 'pod-security', severity: 'warning' }),
      ),
    );
  });

  test('an addon is judged once for each minor, and reported for each cluster', () => {
    const [app, file] = [new App(), yamlFile(agent({}))];
    ['1.33.4', '1.34.1', '1.34.3'].forEach((kubernetesVersion, index) =>
      newStack({ kubernetesVersion, clusterName: `c${index}` }, new Construct(app, `site${index}`) as App).addAddon(
        'agent',
        { manifests: [file] },
      ),
    );
    const judge = jest.fn((_, minor) => [{ field: 'spec', message: `on ${minor}`, fix: '' }]);
    expect(inAddons(judge)(collectManifests(app)).map(({ message }) => message.slice(-2))).toEqual(['33', '34', '34']);
    expect(judge).toHaveBeenCalledTimes(2);
  });
});

describeUpstream('upstream', () => {
  const unzipped = (...path: string[]) => gunzipSync(readFileSync(upstream('workloads', ...path))).toString();
  const minors = Array.from({ length: LAST_SCHEMA_MINOR - FIRST_SCHEMA_MINOR + 1 }, (_, at) => FIRST_SCHEMA_MINOR + at);

  test.each(minors)('has the kinds, fields, types and choices that we list for 1.%d', (minor) => {
    const structs = structsIn(JSON.parse(unzipped('openapi', `1.${minor}.json.gz`)).definitions);
    const differences: string[] = [];
    const compared = new Set<string>();
    const compare = (ours: string, theirs: string): void => {
      if (compared.has(`${ours} ${theirs}`)) return;
      compared.add(`${ours} ${theirs}`);
      const fields = new Map(fieldsOf(ours).flatMap((each) => (isIn(each, minor) ? [[each.name, each.type]] : [])));
      const { properties = {} } = structs[theirs];
      for (const name of new Set([...fields.keys(), ...Object.keys(properties)])) {
        const [our, their] = [fields.get(name) ?? 'none', properties[name] ? typeName(properties[name]) : 'none'];
        const [[ourItem, ourShape], [theirItem, theirShape]] = [our, their].map((type) => type.split(/(?=[[{])/));
        const choices: string[] = (properties[name]?.items ?? properties[name])?.enum ?? [];
        const lacking = our[0] === '=' && choices.some((each) => each && !ourItem.slice(1).split('|').includes(each));
        const isOpen = ourItem === 'any' && /Status$/.test(name === 'status' ? 'Status' : theirs);
        if (structs[theirItem] && our !== 'none' && ourShape === theirShape) {
          if (!isOpen) compare(ourItem, theirItem);
        } else if (lacking || our.replace(/^=[^[]+/, 'string').replace('share', 'intOrString') !== their) {
          differences.push(`${theirs}.${name}: ${our}, upstream ${their}`);
        }
      }
    };
    const kinds = kindsIn(structs);
    for (const { apiVersion, kind, struct } of kinds) {
      const ours = builtInKind(apiVersion, kind);
      if (!ours || !isIn(ours, minor)) differences.push(`${apiVersion} ${kind}: only upstream`);
      else if (ours.type !== NO_SCHEMA) compare(ours.type, struct);
      for (const other of builtInVersions(kind).filter((each) => isIn(each, minor))) {
        const isServed = kinds.some((each) => each.kind === kind && each.apiVersion === other.apiVersion);
        if (!isServed) differences.push(`${other.apiVersion} ${kind}: only here`);
      }
    }
    expect(differences).toEqual([]);
    expect(compared.size).toBeGreaterThan(300);
  });

  test('removed each stored kind in the minor that we list', () => {
    const removed = JSON.parse(readFileSync(upstream('workloads', 'removed-apis.json'), 'utf8')).filter(
      ({ apiVersion, kind }: any) => !apiVersion.startsWith('resource.') && !kind.endsWith('Review'),
    );
    const ours = ({ apiVersion, kind }: any) => `1.${(builtInKind(apiVersion, kind)?.to ?? NaN) + 1}`;
    expect(removed.filter((each: any) => ours(each) !== each.removedIn)).toEqual([]);
    expect(removed.length).toBeGreaterThan(60);
  });

  test('has five releases with no error but plain-text-secret, and a schema for over 95% of their objects', () => {
    const objects = readdirSync(upstream('workloads', 'releases')).flatMap((file) =>
      parseObjects(unzipped('releases', file), file).map(({ json }) => json),
    );
    const report = runRules(setOf(objects, '1.34'));
    expect(report.findings.filter(({ rule }) => rule !== 'plain-text-secret')).toEqual([]);
    expect(objects).toHaveLength(285);
    const withoutSchema = [...uncheckedIn(report.manifests).kinds.values()].reduce((a, b) => a + b, 0);
    expect(withoutSchema / objects.length).toBeLessThan(0.05);
  });
});
