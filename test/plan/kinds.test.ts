import { ApiObject } from 'cdk8s';
import { ExistingCluster, Plan } from '../../src';
import { put } from '../../src/manifests/canonical/edit';
import { addCluster, argoCd, flux } from '../support/fleet';
import { bundleOf, newExtension } from '../support/operators';
import { changesBetween, copyOf, treeOf } from '../support/plan';

const make = (type: string, rest: object = {}, name = 'a'): any => {
  const [apiVersion, kind] = type.split(' ');
  return { apiVersion, kind, metadata: { name }, ...rest };
};
const set = (object: object, field: string, value: unknown): any => {
  const copy: any = copyOf(object);
  put(copy, field, value);
  return copy;
};
const outcome = ({ impact, risks }: any): string =>
  impact === 'risk' ? risks.map(({ id }: any) => id).join() : impact;
/** Each change as its impact, or as the ids of its risks. The cluster runs something on both sides. */
const outcomes = (before: object[], after: object[]) => {
  const other = make('v1 ConfigMap', {}, 'other');
  return changesBetween([other, ...before], [other, ...after]).map(outcome);
};

const POD = 'spec.template.spec';
const RBAC = 'rbac.authorization.k8s.io/v1';
const containers = (more: object = {}) => [{ name: 'a', image: 'registry.example.com/a:1', ...more }];
const template = { metadata: { labels: { app: 'a', tier: 'web' } }, spec: { containers: containers() } };
const spec = { replicas: 3, selector: { matchLabels: { app: 'a' } }, template };
const deployment = make('apps/v1 Deployment', { spec });
const claimSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const stateful = make('apps/v1 StatefulSet', {
  spec: { ...spec, volumeClaimTemplates: [{ metadata: { name: 'a' }, spec: claimSpec }] },
});
const mounting = set(deployment, `${POD}.volumes`, [{ name: 'a', persistentVolumeClaim: { claimName: 'a' } }]);
const service = make('v1 Service', { spec: { selector: { tier: 'web' }, ports: [{ name: 'a', port: 80 }] } });
const database = make('db.example.com/v1 Database', { spec: { instances: 3 } });
const training = make('ml.example.com/v1 Training', { spec: { worker: { template } } });
const policy = make('networking.k8s.io/v1 NetworkPolicy', { spec: { ingress: [{ from: [{ podSelector: {} }] }] } });
const budget = (more: object) => make('policy/v1 PodDisruptionBudget', { spec: { selector: spec.selector, ...more } });
const taint = (effect: string) => make('resource.k8s.io/v1 DeviceTaintRule', { spec: { taint: { key: 'a', effect } } });
const rules = (verb: string, resource = 'pods') => [{ apiGroups: [''], resources: [resource], verbs: [verb] }];
const role = make(`${RBAC} Role`, { rules: rules('get') });
const account = make('v1 ServiceAccount');
const binding = (subject: object, kind = 'Role', name = 'a') =>
  make(`${RBAC} RoleBinding`, { roleRef: { kind, name }, subjects: [subject] });
const ofAccount = binding({ kind: 'ServiceAccount', name: 'a' });
const helm = make('helm.toolkit.fluxcd.io/v2 HelmRelease', { spec: { interval: '1m' } });

test.each<[object, string, unknown, string]>([
  [deployment, `${POD}.containers`, containers({ image: 'b', env: [{ name: 'A', value: 'b' }] }), 'safe'],
  [deployment, `${POD}.containers`, [...containers(), ...containers({ name: 'b' })], 'safe'],
  [deployment, `${POD}.volumes`, [{ name: 'a', hostPath: { path: '/' } }], 'host-access'],
  [deployment, `${POD}.serviceAccountName`, 'b', 'unjudged-change'],
  [deployment, 'spec.replicas', 2, 'safe'],
  [deployment, 'spec.replicas', 0, 'stopped-workload'],
  [deployment, 'spec.replicas', null, 'stopped-workload'],
  [mounting, `${POD}.volumes`, [{ name: 'a', emptyDir: {} }], 'data-at-risk'],
  [stateful, 'spec.replicas', 2, 'stopped-workload'],
  [stateful, 'spec.persistentVolumeClaimRetentionPolicy.whenDeleted', 'Delete', 'data-at-risk'],
  [set(stateful, 'spec.persistentVolumeClaimRetentionPolicy.whenScaled', 'Delete'), 'spec.replicas', 2, 'destructive'],
  [service, 'spec.ports', [...service.spec.ports, { name: 'b', port: 81 }], 'safe'],
  [service, 'spec.ports', [{ name: 'a', port: 81 }], 'lost-traffic'],
  [service, 'spec.type', 'ClusterIP', 'safe'],
  [service, 'spec.type', 'NodePort', 'network-policy'],
  [policy, 'spec.ingress', [{ from: [{ namespaceSelector: {} }] }], 'network-policy'],
  [make('v1 PersistentVolume'), 'spec.persistentVolumeReclaimPolicy', 'Delete', 'data-at-risk'],
  [make('v1 Namespace'), 'metadata.labels.team', 'a', 'safe'],
  [make('v1 Namespace'), 'metadata.labels', { 'pod-security.kubernetes.io/enforce': 'baseline' }, 'admission-change'],
  [make('resource.k8s.io/v1 DeviceClass'), 'spec.selectors', [{ cel: { expression: 'false' } }], 'other-devices'],
  [role, 'rules', rules('delete'), 'broader-rbac'],
  [set(role, 'rules', rules('*')), 'rules', rules('get'), 'safe'],
  [database, 'spec.instances', 1, 'unjudged-change'],
  [database, 'metadata.annotations.hibernate', 'on', 'unjudged-change'],
  [database, 'apiVersion', 'db.example.com/v2', 'unjudged-change'],
  [database, 'metadata.labels.team', 'a', 'safe'],
  [training, 'spec.worker.template.spec.containers', containers({ image: 'b' }), 'safe'],
  [helm, 'spec.interval', '5m', 'safe'],
  [helm, 'spec.chart.spec.version', '2.0.0', 'unseen-objects'],
])('an edit, case %#', (object, field, value, expected) => {
  expect(outcomes([object], [set(object, field, value)])).toEqual([expected]);
});

test.each<[string, object[], object[], string[]]>([
  ['a workload with its rights', [], [deployment, service, account, role, ofAccount], Array(5).fill('safe')],
  ['a custom workload', [], [training], ['safe']],
  ['an unknown kind', [], [database], ['unjudged-change']],
  ['rights for an account that runs', [account, role], [ofAccount], ['broader-rbac']],
  [
    'Secrets for a new account',
    [set(role, 'rules', rules('list', 'secrets'))],
    [account, ofAccount],
    ['broader-rbac', 'safe'],
  ],
  ['rights for a group', [], [binding({ kind: 'Group', name: 'a' }, 'ClusterRole', 'edit')], ['broader-rbac']],
  ['a policy', [deployment], [policy], ['network-policy']],
  ['a budget with room', [deployment], [budget({ minAvailable: 2 })], ['safe']],
  ['a budget without', [deployment], [budget({ minAvailable: '80%' })], ['blocked-drain']],
  ['a taint that evicts', [], [taint('NoExecute')], ['evicted-pods']],
  ['a taint without effect', [], [taint('None')], ['safe']],
  ['a webhook', [], [make('admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration')], ['admission-change']],
  ['a policy in a new namespace', [], [make('v1 Namespace'), set(policy, 'metadata.namespace', 'a')], ['safe', 'safe']],
])('adding %s', (_, present, added, expected) => {
  expect(outcomes(present, [...present, ...added])).toEqual(expected);
});

test('a ConfigMap that goes is a risk where a projected volume, an operator or an unknown kind names it', () => {
  const settings = make('v1 ConfigMap', { data: { a: '1' } });
  const without = (user: object) => outcomes([user, settings], [user]);
  const projecting = (optional: boolean) =>
    set(deployment, `${POD}.volumes`, [
      { name: 'v', projected: { sources: [{ configMap: { name: 'a', optional } }] } },
    ]);
  const config = { inline: { deploymentConfig: { envFrom: [{ configMapRef: { name: 'a' } }] } } };
  const operator = make('olm.operatorframework.io/v1 ClusterExtension', { spec: { namespace: 'default', config } });
  const custom = (spec: object) => make('example.com/v1 Monitor', { spec });
  for (const user of [projecting(false), operator, custom({ configMaps: ['a'] })]) {
    expect(without(user)).toEqual(['still-needed']);
  }
  for (const user of [projecting(true), custom({ secrets: ['a'], tenant: 'a' })])
    expect(without(user)).toEqual(['safe']);
});

test('what goes is a risk while something needs it', () => {
  const settings = make('v1 ConfigMap', { data: { a: '1', b: '1' } });
  const env = [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'a', key: 'a' } } }];
  const reader = set(deployment, `${POD}.containers`, containers({ env }));
  expect(outcomes([reader, settings], [reader])).toEqual(['still-needed']);
  expect(outcomes([reader, settings], [reader, set(settings, 'data.a', null)])).toEqual(['still-needed']);
  expect(outcomes([reader, settings], [reader, set(settings, 'data.b', null)])).toEqual(['safe']);
  expect(outcomes([reader, settings, service], [])).toEqual(['safe', 'safe', 'safe']);
  expect(outcomes([deployment, service], [deployment])).toEqual(['lost-traffic']);
  const relabelled = set(deployment, 'spec.template.metadata.labels.tier', 'api');
  expect(outcomes([deployment, service], [relabelled, service])).toEqual(['lost-traffic']);
});

test('a Service must still reach Pods, by the name of their port too', () => {
  const named = (name: string) =>
    set(deployment, `${POD}.containers`, containers({ ports: [{ name, containerPort: 80 }] }));
  const byName = set(service, 'spec.ports', [{ port: 80, targetPort: 'http' }]);
  expect(outcomes([named('http'), byName], [named('web'), byName])).toEqual(['lost-traffic']);
  expect(outcomes([named('http'), service], [named('web'), service])).toEqual(['safe']);
  expect(outcomes([deployment, service], [service])).toEqual(['lost-traffic']);
  expect(outcomes([deployment, service], [set(deployment, 'metadata.name', 'b'), service])).toEqual(['safe', 'safe']);
});

test('a StatefulSet that is renamed leaves its data behind', () => {
  expect(outcomes([stateful], [set(stateful, 'metadata.name', 'b')])).toEqual(['data-at-risk', 'safe']);
  expect(outcomes([make('apps/v1 StatefulSet', { spec })], [])).toEqual(['safe']);
});

test("kubeadm's own objects neither come nor go without a risk", () => {
  const settings = (name: string) => set(make('v1 ConfigMap', {}, name), 'metadata.namespace', 'kube-system');
  expect(outcomes([], [settings('coredns')])).toEqual(['risky-setting']);
  expect(outcomes([settings('coredns')], [])).toEqual(['still-needed']);
  expect(outcomes([], [settings('ours')])).toEqual(['safe']);
});

test('what runs on a deleted cluster has no risk of its own', () => {
  const tree = (...names: string[]) =>
    treeOf((app) => {
      for (const name of names) new ApiObject(addCluster(app, name, { allowPrune: true }).workload, 'db', stateful);
    });
  const { changes } = Plan.between(tree('prod', 'edge'), tree('prod'));
  expect(changes[0]).toMatchObject({ impact: 'destructive', object: { kind: 'Cluster' } });
  expect(changes.filter(({ object }) => object.kind === 'StatefulSet').map(outcome)).toEqual(['safe']);
});

test('a claim grows only if its class lets it', () => {
  const claim = (storage: string) =>
    make('v1 PersistentVolumeClaim', { spec: { storageClassName: 'a', resources: { requests: { storage } } } });
  const grown = (...beside: object[]) => outcomes([claim('1Gi'), ...beside], [claim('2Gi'), ...beside]);
  const storageClass = (allowVolumeExpansion: boolean) =>
    make('storage.k8s.io/v1 StorageClass', { allowVolumeExpansion });
  expect([grown(), grown(storageClass(true)), grown(storageClass(false))].flat()).toEqual([
    'unjudged-change',
    'safe',
    'rejected',
  ]);
});

test("a CRD's version can go once nothing uses it, and its schema can grow", () => {
  const version = (name: string, served: boolean, ...fields: string[]) => {
    const properties = Object.fromEntries(fields.map((field) => [field, { type: 'string' }]));
    return { name, served, storage: name === 'v2', schema: { openAPIV3Schema: { type: 'object', properties } } };
  };
  const crd = (...versions: object[]) =>
    make('apiextensions.k8s.io/v1 CustomResourceDefinition', {
      spec: { group: 'db.example.com', names: { kind: 'Database' }, versions },
    });
  const [both, one] = [true, false].map((served) => crd(version('v1', served), version('v2', true)));
  expect(outcomes([both, database], [one, database])).toEqual(['api-version-in-use']);
  expect(outcomes([both], [one])).toEqual(['safe']);
  const [small, large] = [crd(version('v2', true, 'a')), crd(version('v2', true, 'a', 'b'))];
  expect([...outcomes([small], [large]), ...outcomes([large], [small])]).toEqual(['safe', 'narrower-schema']);
});

test.each([
  ['1.10.0', '1.9.0', undefined, 'rejected'],
  ['>=2.0.0 <3.0.0', '~1.4', undefined, 'rejected'],
  ['2.x', '<2.0.0', undefined, 'rejected'],
  ['1.10.0', '1.9.0', 'SelfCertified', 'operator-downgrade'],
  ['1.9.0', '1.10.0', undefined, 'unchecked-upgrade'],
  ['1.9.0', '1.x', undefined, 'unchecked-upgrade'],
  ['1.9.0 || 1.10.0', '1.10.0', undefined, 'safe'],
])('an operator that goes from %s to %s, with the policy %s', (from, to, upgradeConstraintPolicy, expected) => {
  const [before, after] = [from, to].map((version) =>
    make('olm.operatorframework.io/v1 ClusterExtension', {
      spec: { source: { catalog: { packageName: 'a', version, upgradeConstraintPolicy } } },
    }),
  );
  expect(outcomes([before], [after])).toEqual([expected]);
});

test('a Job that asks Flux to replace it is not refused', () => {
  const tree = (image: string, annotations: Record<string, string>) =>
    treeOf((app) => {
      const pod = { restartPolicy: 'Never', containers: containers({ image }) };
      const job = make('batch/v1 Job', { metadata: { name: 'a', annotations }, spec: { template: { spec: pod } } });
      new ApiObject(new ExistingCluster(app, 'lab', { kubernetesVersion: '1.34.3' }), 'job', job);
    });
  const planned = (annotations: Record<string, string>) =>
    Plan.between(tree('a:1', annotations), tree('a:2', annotations)).changes.map(outcome);
  expect([planned({}), planned({ 'kustomize.toolkit.fluxcd.io/force': 'enabled' })]).toEqual([['rejected'], ['safe']]);
});

test.each([flux(), argoCd()])('a new cluster with all that runs on it has no risk under $tool', (delivery) => {
  const tree = (...names: string[]) =>
    treeOf((app) => {
      for (const name of names) {
        const { workload } = addCluster(app, name);
        newExtension({ bundle: bundleOf() }, workload);
        new ApiObject(workload, 'policy', policy);
      }
    }, delivery);
  const { changes } = Plan.between(tree('prod'), tree('prod', 'edge'));
  expect(changes.map(({ object }) => object.kind)).toContain('ClusterExtension');
  expect(changes.filter(({ impact }) => impact !== 'safe')).toEqual([]);
});
