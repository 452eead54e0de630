import { dump } from 'js-yaml';
import {
  ControlPlaneEndpoint,
  ExistingCluster,
  InstallerPermissions,
  NodeFile,
  OlmRelease,
  OperatorCatalog,
} from '../../src';
import { addCluster, hostsNamed, newFleet, synth } from '../support/fleet';
import { bundleOf, catalogDocuments, newExtension } from '../support/operators';
import { bundleFile } from '../support/plan';
import { scratchFile } from '../support/scratch';
import { runCli } from '../support/shipped-cli';
import { newStack, objectsOf } from '../support/stack';

function imagesIn(path: string) {
  const { status, stdout, stderr } = runCli(['images', path]);
  expect(status).toBe(0);
  return { images: stdout.split('\n').slice(0, -1), gaps: stderr };
}
const imagesOf = (objects: object[]) => imagesIn(bundleFile(objects));

/** A cluster with some fields of its control plane's kubeadm spec replaced. */
function clusterWith(kubeadm: object, kubernetesVersion = '1.34.3') {
  const objects = structuredClone(objectsOf(newStack({ kubernetesVersion })));
  Object.assign(objects.find(({ kind }) => kind === 'KubeadmControlPlane').spec.kubeadmConfigSpec, kubeadm);
  return imagesOf(objects);
}

const PROGRAMS = ['apiserver', 'controller-manager', 'proxy', 'scheduler'];
const programs = (from: string, tag: string) => PROGRAMS.map((name) => `${from}/kube-${name}:${tag}`);
const pod = (image: string, more = {}) => ({ containers: [{ name: 'main', image, ...more }] });
const object = (type: string, spec: object) => {
  const [apiVersion, kind] = type.split(' ');
  return { apiVersion, kind, metadata: { name: 'one' }, spec };
};

test("a cluster has kubeadm's images, and the vendor's are named as unknown", () => {
  const { images, gaps } = clusterWith({});
  const others = ['coredns/coredns:v1.12.1', 'etcd:3.6.5-0', 'pause:3.10.1'].map((each) => `registry.k8s.io/${each}`);
  expect(images).toEqual([...programs('registry.k8s.io', 'v1.34.3'), ...others].sort());
  expect(gaps).toMatch(/- The vendor's own images.*\n {2}For PreprovisionedCluster default\/prod, on management\./);
  expect(gaps).toContain('kube-vip');
});

test('external etcd and skipped addons are left out', () => {
  const { images } = clusterWith({
    clusterConfiguration: { etcd: { external: { endpoints: ['https://192.0.2.5:2379'] } } },
    initConfiguration: { skipPhases: ['addon/kube-proxy'] },
  });
  expect(images.map((each) => /([\w-]+):/.exec(each)![1]).join(' ')).toBe(
    'coredns kube-apiserver kube-controller-manager kube-scheduler pause',
  );
});

test('a patch between two known ones gets the tags that those share, and a word about it', () => {
  const agreed = clusterWith({}, '1.35.2');
  expect(agreed.images).toHaveLength(7);
  expect(agreed.gaps).toContain('Whether kubeadm v1.35.2 has the tags that the patches around it have');
  const changed = clusterWith({}, '1.33.5');
  expect(changed.images).toContain('registry.k8s.io/pause:3.10');
  expect(changed.gaps).toContain('The tags of registry.k8s.io/etcd that kubeadm v1.33.5 chooses');
});

test('a patch after the known ones gets no guessed tag', () => {
  const { images, gaps } = clusterWith({ clusterConfiguration: { dns: { imageTag: 'v1.13.0' } } }, '1.34.99');
  expect(images).toEqual(['registry.k8s.io/coredns/coredns:v1.13.0', ...programs('registry.k8s.io', 'v1.34.99')]);
  expect(gaps).toContain('The tags of registry.k8s.io/etcd and registry.k8s.io/pause that kubeadm v1.34.99 chooses');
});

test.each([
  ['a static Pod', '/etc/kubernetes/manifests/vip.yaml', dump(object('v1 Pod', pod('example.com/found:1')))],
  ['a templated one', '/etc/kubernetes/manifests/vip.yaml', 'name: {{ ds.name }}\n  - image: example.com/found:1\n'],
  ['a patch', '/patches/etcd.yaml', dump({ spec: pod('example.com/found:1') })],
  [
    'a JSON patch',
    '/patches/etcd+json.yaml',
    dump([{ op: 'add', path: '/spec/containers/0/image', value: 'example.com/found:1' }]),
  ],
  [
    "containerd's file",
    '/etc/containerd/config.toml',
    '# sandbox = "example.com/old:1"\nsandbox_image = "example.com/found:1"',
  ],
  [
    'a script',
    '/run/merge.sh',
    'IMAGE="${IMAGE:-example.com/found:1}"\ncurl https://example.com/a:b\nctr images \\\n pull "$IMAGE"',
  ],
])('an image in %s on the hosts is listed', (_, path, content) => {
  const { images } = clusterWith({
    files: [{ path, content }],
    initConfiguration: { patches: { directory: '/patches' } },
  });
  expect(images.filter((each) => !each.startsWith('registry.k8s.io'))).toEqual(['example.com/found:1']);
});

test.each([
  [
    'a variable that ends in IMG',
    object('v1 Pod', pod('a', { env: [{ name: 'AGENT_IMG', value: 'example.com/found:1' }] })),
  ],
  ['a URL', object('v1 Pod', pod('a', { env: [{ name: 'RELATED_IMAGE_A', value: 'oci://example.com/found:1' }] }))],
  ['a ConfigMap', { ...object('v1 ConfigMap', {}), data: { 'pod.yaml': dump(pod('example.com/found:1')) } }],
  ["Ray's autoscaler", object('ray.io/v1 RayCluster', { autoscalerOptions: { image: 'example.com/found:1' } })],
  [
    'a model',
    object('serving.kserve.io/v1beta1 InferenceService', {
      predictor: { model: { storageUri: 'oci://example.com/found:1' } },
    }),
  ],
  [
    "a Workflow's manifest",
    object('argoproj.io/v1alpha1 Workflow', {
      templates: [{ resource: { manifest: dump({ spec: pod('example.com/found:1') }, { flowLevel: 1 }) } }],
    }),
  ],
])('an image in %s is listed', (_, holder) => {
  expect(imagesOf([holder]).images.filter((each) => each !== 'a')).toEqual(['example.com/found:1']);
});

test('a workload has every sort of container, its image volumes and the images that it passes on', () => {
  const env = [
    { name: 'RELATED_IMAGE_PROXY', value: 'example.com/env:1' },
    { name: 'IMAGE_PULL_POLICY', value: 'Always' },
  ];
  const args = [
    '--solver-image=example.com/flag:1',
    '--helper-image',
    'example.com/word:1',
    '--server=example.com/api:443',
  ];
  const spec = {
    ...pod('busybox', { env, args }),
    initContainers: [{ image: `example.com/init@sha256:${'a'.repeat(64)}` }],
    ephemeralContainers: [{ image: 'example.com:5000/debug' }],
    volumes: [{ image: { reference: 'example.com/model:1' } }],
  };
  const ray = object('ray.io/v1 RayCluster', {
    workerGroupSpecs: [{ template: { spec: pod('busybox') } }, { template: { spec: pod('ray') } }],
  });
  expect(imagesOf([object('v1 Pod', spec), ray])).toEqual({
    images: [
      'busybox',
      'example.com/env:1',
      'example.com/flag:1',
      spec.initContainers[0].image,
      'example.com/model:1',
      'example.com/word:1',
      'example.com:5000/debug',
      'ray',
    ],
    gaps: '',
  });
});

test.each([
  [
    object('helm.toolkit.fluxcd.io/v2 HelmRelease', { values: { image: 'example.com/a:1' } }),
    ['example.com/a:1'],
    'helm template',
  ],
  [
    object('example.com/v1 Database', { image: 'ubuntu-24.04', pod: pod('postgres') }),
    ['postgres'],
    'custom resources',
  ],
  [object('v1 Pod', pod('{{ image }}')), [], 'placeholders'],
  [object('v1 Pod', pod('a\nb')), [], 'placeholders'],
  [object('olm.operatorframework.io/v1 ClusterExtension', {}), [], 'with a bundle or a catalog'],
  [
    object('cluster.x-k8s.io/v1beta1 Cluster', { topology: { version: 'v1.34.3' } }),
    [],
    'lack the version or the KubeadmControlPlane',
  ],
  [
    object('addons.cluster.x-k8s.io/v1beta1 ClusterResourceSet', { resources: [{ kind: 'Secret', name: 'cni' }] }),
    [],
    'Addons that',
  ],
])('what an object does not tell is named (%#)', (json, images, gap) => {
  expect(imagesOf([json])).toEqual({ images, gaps: expect.stringContaining(gap) });
  expect(imagesOf([json]).gaps).toContain(`For ${json.kind} `);
});

test('JSON says which cluster and object needs each image, in held-back pools and addons too', () => {
  const app = newFleet();
  const cni = scratchFile(
    'cni.yaml',
    dump({ ...object('v1 Pod', pod('example.com/cni:1')), metadata: { name: 'cni', namespace: 'kube-system' } }),
  );
  const vip = NodeFile.fromText(
    '/etc/kubernetes/manifests/proxy.yaml',
    dump(object('v1 Pod', pod('example.com/proxy:1'))),
  );
  const east = addCluster(app, 'east', {
    imageRepository: 'example.com/k8s',
    endpoint: ControlPlaneEndpoint.loadBalancer('east.example.com'),
  });
  east.addWorkerPool('old', { hosts: hostsNamed('old', 2), kubernetesVersion: '1.33.4', files: [vip] });
  for (const stack of [east, addCluster(app, 'west')]) stack.addAddon('cni', { manifests: [cni] });
  synth(app);
  const { images, unknown } = JSON.parse(runCli(['images', app.outdir, '--format', 'json']).stdout);
  const needing = (name: string) =>
    images
      .find(({ image }: any) => image === name)
      .neededBy.map(({ cluster, object: { kind } }: any) => `${cluster} ${kind}`)
      .sort();
  expect(needing('example.com/cni:1')).toEqual(['east Pod', 'west Pod']);
  expect(needing('example.com/proxy:1')).toEqual(['east MachineDeployment']);
  expect(needing('example.com/k8s/pause:3.10')).toEqual(['east MachineDeployment']);
  expect(needing('example.com/k8s/coredns:v1.12.1')).toEqual(['east KubeadmControlPlane']);
  expect(unknown).toMatchObject([{ message: expect.stringContaining("vendor's own"), neededBy: [{}, {}] }]);
});

describe("an operator's images come from the tree's record", () => {
  const olm = OlmRelease.upstream('1.8.0');
  const bundle = (version: string, relatedImages = [{ image: `example.com/operand:${version}` }]) => {
    const deployments = [{ name: 'widgets', spec: { template: { spec: pod(`example.com/operator:${version}`) } } }];
    return bundleOf({ version, spec: { install: { spec: { deployments } }, relatedImages } });
  };
  const listing = catalogDocuments().map((each: any) => {
    const version = /\.v(.+)/.exec(each.name ?? '')?.[1];
    return {
      ...each,
      image: `example.com/bundle:${version}`,
      relatedImages: [{ image: `example.com/listed:${version}` }],
    };
  });
  function installed(props: object, withCatalog = false) {
    const app = newFleet();
    const lab = new ExistingCluster(app, 'lab', { olm });
    const contents = scratchFile('catalog.json', listing.map((each) => JSON.stringify(each)).join('\n'));
    const catalog = withCatalog
      ? new OperatorCatalog(lab, 'own', { image: 'example.com/catalog:v1', contents })
      : undefined;
    newExtension({ olm, catalog, ...props }, lab);
    synth(app);
    const { images, gaps } = imagesIn(app.outdir);
    return { images: images.join(' ').replaceAll('example.com/', ''), gaps };
  }

  test('with its bundles and its catalog', () => {
    const { images, gaps } = installed({ bundle: bundle('1.1.0'), upgradesFrom: [bundle('1.0.0')] }, true);
    const both = (name: string) => `${name}:1.0.0 ${name}:1.1.0`;
    expect(images).toBe(`${both('bundle')} catalog:v1 ${['listed', 'operand', 'operator'].map(both).join(' ')}`);
    expect(gaps.match(/^- .*/gm)).toEqual([expect.stringContaining("OLM's own images")]);
  });

  test('with only a bundle, which declares no related images', () => {
    const { images, gaps } = installed({ bundle: bundle('1.0.0', []) });
    expect(images).toBe('operator:1.0.0');
    expect(gaps).toMatch(/The bundles' own images[^]*declare no related images/);
  });

  test('with one that deploymentConfig passes on', () => {
    const deploymentConfig = { env: [{ name: 'RELATED_IMAGE_OPERAND', value: 'example.com/own:1' }] };
    const { images } = installed({ bundle: bundle('1.0.0', []), deploymentConfig });
    expect(images).toBe('operator:1.0.0 own:1');
  });

  test('with only a catalog and a range', () => {
    const { images, gaps } = installed(
      { packageName: 'widgets', version: '1.x', permissions: InstallerPermissions.clusterAdmin() },
      true,
    );
    expect(images).toBe('bundle:1.2.0 catalog:v1 listed:1.2.0');
    expect(gaps).toContain('The other versions');
  });
});

test('a path without objects is a bad call', () => {
  expect(runCli(['images', scratchFile('empty.yaml', '')])).toMatchObject({ status: 2, stdout: '' });
});
