import type { ApiObject } from 'cdk8s';
import { ExistingCluster } from '../../src';
import { addObject, argoCd, newFleet, synth, WIDGET } from '../support/fleet';

const WAVE = 'argocd.argoproj.io/sync-wave';
const CLAIM = { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } };
const BALANCER = { spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } };
const MOUNT = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] };

/** A cluster with three stages: what a test adds goes in the first, beside `first`, unless it depends on something. */
function threeStages() {
  const app = newFleet(argoCd());
  const lab = new ExistingCluster(app, 'lab', { kubernetesVersion: '1.34.3' });
  const add = (type: string, name: string, body = {}, namespace = 'default') =>
    addObject(lab, type, name, namespace, body);
  const [first, second, third] = ['first', 'second', 'third'].map((name) => add(WIDGET, name));
  second.addDependency(first);
  third.addDependency(second);
  const workload = (name: string, pod = {}, namespace = 'default', kind = 'Deployment') => {
    const labels = { app: name };
    const template = { metadata: { labels }, spec: { containers: [{ name, image: 'example.com/a:1' }], ...pod } };
    return add(`apps/v1 ${kind}`, name, { spec: { selector: { matchLabels: labels }, template } }, namespace);
  };
  const waves = (...objects: ApiObject[]) => {
    const { find } = synth(app);
    return objects.map(({ kind, name }) => Number(find(kind, name).metadata.annotations?.[WAVE] ?? 0));
  };
  return { lab, first, second, third, add, workload, waves };
}

test('what may wait for a later stage goes in the last wave, and what cannot stays', () => {
  const { first, second, third, add, workload, waves } = threeStages();
  const defaultBackend = { service: { name: 'inner', port: { number: 80 } } };
  const waiting = [
    add('v1 Service', 'web', BALANCER),
    add('v1 PersistentVolumeClaim', 'data', CLAIM),
    add('networking.k8s.io/v1 Ingress', 'web', { spec: { defaultBackend } }),
    workload('web', MOUNT),
  ];
  const inner = add('v1 Service', 'inner', { spec: { ports: [{ port: 80 }] } });
  expect(waves(first, inner, second, third, ...waiting)).toEqual([-2, -2, -1, 0, 0, 0, 0, 0]);
});

test('an awaited workload keeps its claim and its neighbours with it', () => {
  const { second, add, workload, waves } = threeStages();
  const operator = workload('operator', MOUNT);
  second.addDependency(operator);
  const others = [add('v1 PersistentVolumeClaim', 'data', CLAIM), workload('database'), workload('web', {}, 'shop')];
  expect(waves(operator, ...others)).toEqual([-2, -2, -2, 0]);
});

test('an awaited claim or address comes with the first object that needs it', () => {
  const { second, third, add, waves } = threeStages();
  const [claim, service] = [add('v1 PersistentVolumeClaim', 'data', CLAIM), add('v1 Service', 'web', BALANCER)];
  second.addDependency(claim);
  third.addDependency(claim, service);
  expect(waves(claim, service)).toEqual([-1, 0]);
});

test('what serves the whole cluster stays in its stage, although nothing names it', () => {
  const { lab, workload, waves } = threeStages();
  addObject(lab, 'rbac.authorization.k8s.io/v1 ClusterRoleBinding', 'controller', undefined, {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'admin' },
    subjects: [{ kind: 'ServiceAccount', name: 'controller', namespace: 'default' }],
  });
  const serving = [
    workload('driver', {}, 'default', 'DaemonSet'),
    workload('network', { hostNetwork: true }),
    workload('controller', { serviceAccountName: 'controller' }),
  ];
  expect(waves(...serving, workload('web'))).toEqual([-2, -2, -2, 0]);
});

test("an object's own wave stays before or after its stage, and a hook keeps its weight", () => {
  const { add, workload, waves } = threeStages();
  const [early, late, hook] = [workload('early', MOUNT), workload('late'), add('v1 ConfigMap', 'hook')];
  early.metadata.addAnnotation(WAVE, '-1');
  late.metadata.addAnnotation(WAVE, '5');
  hook.metadata.addAnnotation('helm.sh/hook', 'pre-install');
  expect(waves(early, add('v1 PersistentVolumeClaim', 'data', CLAIM), late, hook)).toEqual([-3, -3, 5, 0]);
});
