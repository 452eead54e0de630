import { Duration } from 'cdk8s';
import { Delivery, ExistingCluster, type FluxOptions, FluxSourceKind, SshKey } from '../../src';
import { addCluster, addObject, flux, newFleet, repositoryUrl, sopsSecret, synth } from '../support/fleet';
import { scratchFile } from '../support/scratch';

function fleetWith(options: FluxOptions = { repositoryUrl }) {
  const app = newFleet(Delivery.flux(options));
  const prod = addCluster(app, 'prod');
  addObject(prod.workload, 'v1 ConfigMap', 'a', 'default');
  return { app, prod };
}

test("a workload is reached through its kubeconfig, from the Cluster's namespace, once the cluster is healthy", () => {
  const { find } = synth(fleetWith().app);
  expect(find('Kustomization', 'fleet-prod-workload-01')).toMatchObject({
    metadata: { namespace: 'prod' },
    spec: {
      path: './dist/prod/01_stage',
      kubeConfig: { secretRef: { name: 'prod-kubeconfig' } },
      dependsOn: [{ name: 'fleet-prod-cluster-01', namespace: 'flux-system' }],
      sourceRef: { kind: 'GitRepository', name: 'fleet', namespace: 'flux-system' },
    },
  });
  expect(find('Kustomization', 'fleet-prod-cluster-01').spec).toMatchObject({ wait: true, timeout: '1m' });
});

test('no health check holds a worker of Flux for more than five minutes', () => {
  const { objects } = synth(fleetWith({ repositoryUrl, timeout: Duration.hours(1) }).app);
  expect(new Set(objects().flatMap(({ spec }) => spec?.timeout ?? []))).toEqual(new Set(['5m']));
});

test("the root holds nothing in a namespace that it has yet to make, and a removed cluster's workload stays", () => {
  const { files, find } = synth(fleetWith().app);
  const direct = Object.keys(files).filter((path) => /_flux\/[^/]+$/.test(path));
  expect(direct.map((path) => files[path]).join()).not.toContain('namespace: prod');
  expect(find('Kustomization', 'fleet-prod-workload').spec).toMatchObject({
    dependsOn: [{ name: 'fleet-prod-cluster-00' }],
    deletionPolicy: 'Orphan',
  });
});

test('a workload that may bring the network does not wait for the health that depends on it', () => {
  const { app, prod } = fleetWith();
  const containers = [{ name: 'agent', image: 'registry.example.com/cni:1' }];
  addObject(prod.workload, 'apps/v1 DaemonSet', 'cni', 'kube-system', {
    spec: {
      selector: { matchLabels: { app: 'cni' } },
      template: { metadata: { labels: { app: 'cni' } }, spec: { hostNetwork: true, containers } },
    },
  });
  expect(synth(app).find('Kustomization', 'fleet-prod-workload-01').spec.dependsOn).toBeUndefined();
});

test('an existing, a self-managed and a managing cluster each run Flux themselves', () => {
  const app = newFleet(flux());
  addObject(new ExistingCluster(app, 'ocp'), 'v1 ConfigMap', 'a', 'default');
  addObject(addCluster(app, 'solo', { selfManaged: true }).workload, 'v1 ConfigMap', 'a', 'default');
  addObject(addCluster(app, 'edge', { management: addCluster(app, 'hub') }).workload, 'v1 ConfigMap', 'a', 'default');
  const { files } = synth(app);
  const holding = (text: string) => Object.keys(files).filter((path) => files[path].includes(text));
  expect(holding(repositoryUrl)).toEqual(['hub', 'management', 'ocp', 'solo'].map((on) => `${on}/_flux/_root.yaml`));
  expect(holding('kubeConfig:')).toEqual(['hub/_flux/edge-workload/stages.yaml']);
});

test('a dependency between clusters becomes dependsOn', () => {
  const { app, prod } = fleetWith();
  addCluster(app, 'next').addDependency(prod.workload);
  const { dependsOn } = synth(app).find('Kustomization', 'fleet-next-cluster-01').spec;
  expect(dependsOn).toContainEqual({ name: 'fleet-prod-workload-01', namespace: 'prod' });
});

test('substitution is off for an object that holds ${, unless it says otherwise', () => {
  const { app, prod } = fleetWith();
  const key = 'kustomize.toolkit.fluxcd.io/substitute';
  const script = (name: string, run: string) => addObject(prod, 'v1 ConfigMap', name, 'prod', { data: { run } });
  script('braces', 'echo ${HOME}');
  script('bare', 'echo $HOME');
  script('wanted', 'echo ${HOME}').metadata.addAnnotation(key, 'enabled');
  const { find } = synth(app);
  const states = ['braces', 'bare', 'wanted'].map((name) => find('ConfigMap', name).metadata.annotations?.[key]);
  expect(states).toEqual(['disabled', undefined, 'enabled']);
});

test('only the stage with an encrypted file decrypts, and the file keeps its bytes', () => {
  const { app } = fleetWith({ repositoryUrl, sopsSecretName: 'age' });
  const privateKey = SshKey.fromEncryptedFile(scratchFile('key.yaml', sopsSecret('lab')));
  addCluster(app, 'lab', { ssh: { user: 'konvoy', privateKey } });
  const { files, objects, printed } = synth(app);
  expect(files['management/lab/01_stage/lab_key.sops.yaml']).toBe(sopsSecret('lab'));
  expect(objects().filter(({ spec }) => spec?.decryption)).toMatchObject([
    {
      metadata: { name: 'fleet-lab-cluster-01' },
      spec: { decryption: { provider: 'sops', secretRef: { name: 'age' } } },
    },
  ]);
  expect(printed).toContain('needs Secret flux-system/age');
});

const oci = 'oci://registry.example.com/fleet';

test.each<[FluxOptions, string, object]>([
  [{ repositoryUrl }, 'GitRepository', { ref: { branch: 'main' } }],
  [
    { repositoryUrl, revision: 'abc', secretName: 'git' },
    'GitRepository',
    { ref: { commit: 'abc' }, secretRef: { name: 'git' } },
  ],
  [{ repositoryUrl: oci }, 'OCIRepository', { ref: { tag: 'latest' } }],
  [{ repositoryUrl: oci, semver: '1.x' }, 'OCIRepository', { ref: { semver: '1.x' } }],
])('the source of %j', (options, kind, spec) => {
  expect(synth(fleetWith(options).app).find(kind, 'fleet').spec).toEqual({
    interval: '1m',
    url: options.repositoryUrl,
    ...spec,
  });
});

test('an existing source is named and not written', () => {
  const existingSource = { name: 'files', kind: FluxSourceKind.BUCKET, namespace: 'sources' };
  const options = { existingSource, namespace: 'gitops', name: 'sites', path: './', interval: Duration.seconds(90) };
  const { objects, find, printed } = synth(fleetWith(options).app);
  expect(objects().filter(({ apiVersion }) => apiVersion.startsWith('source.'))).toEqual([]);
  expect(find('Kustomization', 'sites')).toMatchObject({
    metadata: { namespace: 'gitops' },
    spec: { sourceRef: existingSource, path: './management/_flux', interval: '90s' },
  });
  expect(printed).toContain('needs Bucket sources/files');
});

test('long names stay within a label, and apart', () => {
  const app = newFleet(Delivery.flux({ repositoryUrl, name: 'f'.repeat(60) }));
  addCluster(app, 'prod');
  const names = synth(app)
    .objects('management/_flux')
    .filter(({ kind }) => kind === 'Kustomization')
    .map(({ metadata }) => metadata.name);
  expect(new Set(names.filter((name) => name.length <= 63)).size).toBe(3);
});

test.each<[FluxOptions, string]>([
  [{}, 'either repositoryUrl or existingSource'],
  [{ repositoryUrl: 'git@git.example.com:fleet.git' }, 'ssh://git@host/path'],
  [{ repositoryUrl: 'https://me:secret@git.example.com/fleet.git' }, 'holds a login'],
  [{ repositoryUrl, branch: 'a', tag: 'b' }, 'at most one'],
  [{ repositoryUrl: oci, branch: 'a' }, 'has no branch'],
  [{ repositoryUrl: `${oci}:v1` }, 'takes no tag'],
  [{ existingSource: { name: 'a' }, tag: 'b' }, 'its own ref'],
  [{ repositoryUrl, path: 'a/../..' }, 'leaves the repository'],
])('%j is refused', (options, message) => expect(() => Delivery.flux(options)).toThrow(message));

test('a misspelt option is refused, since the default branch would be deployed in its place', () => {
  const options = { repositoryUrl: 'https://git.example.com/fleet.git', brnach: 'staging' };
  expect(() => Delivery.flux(options)).toThrow('Delivery.flux: there is no option brnach. Did you mean branch?');
  expect(() => Delivery.argoCd(options)).toThrow('Delivery.argoCd: there is no option brnach.');
});
