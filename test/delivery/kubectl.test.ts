import { Chart } from 'cdk8s';
import { ExistingCluster, SshKey } from '../../src';
import * as fleet from '../support/fleet';
import { addCluster, addObject, newFleet, synth, WIDGET } from '../support/fleet';
import { scratchFile } from '../support/scratch';

const commands = (script: string) =>
  script
    .split('\n')
    .filter((line) => /^\S/.test(line) && line.includes('kubectl "$@"'))
    .map((line) => line.replace(/ \|\|$/, ''))
    .map((line) =>
      line.replace('kubectl "$@" ', '').replace('"$dir"/', '').replace(' --server-side --force-conflicts', ''),
    );

function existing() {
  const app = newFleet();
  return { app, cluster: new ExistingCluster(app, 'ocp') };
}

test('Namespaces and CRDs come first, and only a CRD in use is waited for', () => {
  const { app, cluster } = existing();
  fleet.addWidgetCrd(cluster);
  expect(commands(synth(app).files['ocp/apply.sh'])).toEqual(['apply -f 00_foundation']);
  addObject(cluster, WIDGET, 'one', 'shop');
  addObject(cluster, 'v1 Namespace', 'shop');
  expect(commands(synth(app).files['ocp/apply.sh'])).toEqual([
    'apply -f 00_foundation/namespaces.yaml',
    'apply -f 00_foundation/ocp.k8s.yaml',
    'wait customresourcedefinition.v1.apiextensions.k8s.io/widgets.example.com --for=condition=Established --timeout=2m',
    'apply -f 01_stage',
  ]);
});

test('a custom resource waits for the operator that provides it, and for no other', () => {
  const { app, cluster } = existing();
  addObject(cluster, WIDGET, 'one', 'widgets');
  fleet.addWidgetOperator(cluster);
  fleet.addOperator(cluster, 'other');
  const { files, names } = synth(app);
  expect(names('ocp/02_stage')).toEqual(['Widget one']);
  expect(commands(files['ocp/apply.sh']).slice(1)).toEqual([
    'apply -f 01_stage',
    '[ "$WAIT" = no ] || wait clusterextension.v1.olm.operatorframework.io/widgets --for=condition=Installed --timeout="$WAIT"',
    'apply -f 02_stage',
  ]);
});

test('a kind of unknown origin waits for the operators without a bundle, unless one depends on it', () => {
  const { app, cluster } = existing();
  const widget = addObject(cluster, WIDGET, 'one', 'default');
  addObject(cluster, 'v1 ConfigMap', 'a', 'default');
  const operator = fleet.addOperator(cluster, 'other');
  expect(synth(app).names('ocp/02_stage')).toEqual(['Widget one']);
  operator.clusterExtension.addDependency(widget);
  expect(synth(app).names('ocp/02_stage')).toEqual(['ClusterExtension other']);
});

test('an object comes no earlier than what it refers to, and a Pod after its account', () => {
  const { app, cluster } = existing();
  const account = addObject(cluster, 'v1 ServiceAccount', 'runner', 'default');
  account.addDependency(addObject(cluster, 'v1 ConfigMap', 'first', 'default'));
  addObject(cluster, 'rbac.authorization.k8s.io/v1 RoleBinding', 'view', 'default', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
    subjects: [{ kind: 'ServiceAccount', name: 'runner', namespace: 'default' }],
  });
  const containers = [{ name: 'main', image: 'registry.example.com/job:1' }];
  addObject(cluster, 'v1 Pod', 'job', 'default', { spec: { serviceAccountName: 'runner', containers } });
  expect(['01', '02', '03'].map((stage) => synth(app).names(`ocp/${stage}_stage`))).toEqual([
    ['ConfigMap first'],
    ['ServiceAccount runner', 'RoleBinding view'],
    ['Pod job'],
  ]);
});

test('a dependency between clusters changes the script and moves no file', () => {
  const app = newFleet();
  const [a, b] = ['a', 'b'].map((name) => addCluster(app, name, { namespace: 'default' }));
  const before = synth(app).files;
  a.addDependency(b);
  const { 'management/apply.sh': script, ...rest } = synth(app).files;
  expect(before).toMatchObject(rest);
  expect(commands(script)).toEqual([
    'apply -f b/01_stage',
    expect.stringContaining('wait cluster.v1beta1.cluster.x-k8s.io/b --namespace=default --for=condition=Ready'),
    'apply -f a/01_stage',
  ]);
});

test('a Cluster that has to wait takes its parts and addons along', () => {
  const app = newFleet();
  const prod = addCluster(app, 'prod');
  prod.addWorkerPool('general', { hosts: fleet.hostsNamed('worker', 2) });
  const manifests = [
    scratchFile('cni.yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: default}'),
  ];
  prod.addAddon('cni', { manifests }).node.addDependency(addObject(prod, 'v1 ConfigMap', 'first'));
  expect(synth(app).names('management/prod/01_stage')).toEqual(['ConfigMap first']);
});

test('the folders of a long chain sort in its order', () => {
  const app = newFleet();
  const chart = new Chart(app, 'chain');
  const links = Array.from({ length: 120 }, (_, index) => addObject(chart, 'v1 ConfigMap', `c${index}`));
  links.slice(1).forEach((link, index) => link.addDependency(links[index]));
  expect(synth(app).names('management')).toEqual(links.map(({ name }) => `ConfigMap ${name}`));
});

test('an encrypted file is copied, shared, and decrypted on its way to the cluster', () => {
  const app = newFleet();
  const ssh = { user: 'konvoy', privateKey: SshKey.fromEncryptedFile(scratchFile('k.yaml', fleet.sopsSecret('x'))) };
  for (const name of ['a', 'b']) addCluster(app, name, { namespace: 'x', ssh });
  const { files, printed } = synth(app);
  expect(files['management/_shared/01_stage/x_key.sops.yaml']).toBe(fleet.sopsSecret('x'));
  expect(commands(files['management/apply.sh'])[1]).toBe(
    'sops --decrypt _shared/01_stage/x_key.sops.yaml | apply -f -',
  );
  expect(printed).toContain('needs sops');
});
