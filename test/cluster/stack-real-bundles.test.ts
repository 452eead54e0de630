import { App } from 'cdk8s';
import { ControlPlaneEndpoint, Hosts, NodeFile, PreprovisionedClusterStack } from '../../src';
import { canonicalJson } from '../../src/manifests/canonical';
import { readObjects } from '../../src/files/object-reader';
import { scratchFile } from '../support/scratch';
import { objectsOf } from '../support/stack';
import { describeUpstream, upstream } from '../support/upstream';

/** Files that the stack has a prop or a script of its own for. */
const NOT_PASSED_ON = /kube-vip|audit-policy|encryption-config/;

/** Builds the bundle's cluster from what its author chose: hosts, endpoint, ranges, labels and extra files. */
function rebuild(bundle: any[]): any[] {
  const [cluster, controlPlane, infrastructure, deployment, bootstrap] = [
    'Cluster',
    'KubeadmControlPlane',
    'PreprovisionedCluster',
    'MachineDeployment',
    'KubeadmConfigTemplate',
  ].map((kind) => bundle.find((object) => object.kind === kind));
  const [masters, workers] = bundle.filter(({ kind }) => kind === 'PreprovisionedInventory').map(({ spec }) => spec);
  const hostsOf = ({ hosts }: any) => Hosts.of(hosts.flatMap(({ address }: any) => address ?? []));
  const extras = ({ files, preKubeadmCommands }: any) => ({
    files: files
      .filter(({ path }: any) => !NOT_PASSED_ON.test(path))
      .map(({ path, content, contentFrom, permissions }: any) =>
        contentFrom
          ? NodeFile.fromSecret(path, contentFrom.secret.name, contentFrom.secret.key, { permissions })
          : NodeFile.fromText(path, content, { permissions }),
      ),
    preKubeadmCommands: preKubeadmCommands.filter((command: string) => !NOT_PASSED_ON.test(command)),
  });
  const { kubeadmConfigSpec } = controlPlane.spec;
  const policy = kubeadmConfigSpec.files.find(({ path }: any) => path.includes('audit-policy')).content;
  const { controlPlaneEndpoint: endpoint, virtualIP } = infrastructure.spec;

  const stack = new PreprovisionedClusterStack(new App(), cluster.metadata.name, {
    namespace: cluster.metadata.namespace,
    createNamespace: false,
    kubernetesVersion: controlPlane.spec.version,
    endpoint: virtualIP
      ? ControlPlaneEndpoint.virtualIp(endpoint.host, { networkInterface: virtualIP.interface })
      : ControlPlaneEndpoint.loadBalancer(endpoint.host),
    ssh: { user: masters.sshConfig.user },
    podCidrs: cluster.spec.clusterNetwork.pods.cidrBlocks,
    clusterLabels: Object.fromEntries(
      Object.entries<string>(cluster.metadata.labels).filter(([key]) => !/cluster-name|provider/.test(key)),
    ),
    controlPlane: {
      hosts: hostsOf(masters),
      auditLog: { policyFile: scratchFile('policy.yaml', policy) },
      encryptionAtRest: { secretName: 'example-etcd-encryption-config' },
      ...extras(kubeadmConfigSpec),
    },
  });
  stack.addWorkerPool('md-0', {
    hosts: hostsOf(workers),
    replicas: deployment.spec.replicas,
    ...extras(bootstrap.spec.template.spec),
  });
  return objectsOf(stack);
}

/** Every value of every object by its field. Files are keyed by path, since their order means nothing. */
function leaves(objects: any[]): Map<string, unknown> {
  const found = new Map<string, unknown>();
  const walk = (value: any, field: string) => {
    if (typeof value !== 'object') found.set(field, String(value).replace(/-[\da-f]{8}$/, ''));
    else for (const [key, child] of Object.entries<any>(value)) walk(child, `${field}.${child.path ?? key}`);
  };
  for (const json of objects)
    walk(canonicalJson(json), `${json.kind} ${json.metadata.name.replace(/-[\da-f]{8}$/, '')} `);
  return found;
}

const KUBEADM = 'KubeadmControlPlane example-control-plane .spec.kubeadmConfigSpec';
const NO_RENEWAL_WITHOUT_A_SPARE =
  'KubeadmControlPlane example-control-plane .spec.rolloutBefore.certificatesExpiryDays';

describeUpstream('the real NKP bundles', () => {
  test.each([
    ['nkp-2.17-bundle.yaml', [NO_RENEWAL_WITHOUT_A_SPARE]],
    [
      'nkp-2.17-bundle-virtual-ip.yaml',
      [
        NO_RENEWAL_WITHOUT_A_SPARE,
        `${KUBEADM}.files./etc/cdk8s-preprovisioned/kube-vip-kubeconfig.sh`,
        `${KUBEADM}.files./etc/konvoy/configure-kube-vip.sh`,
        `${KUBEADM}.postKubeadmCommands.0`,
        `${KUBEADM}.preKubeadmCommands.5`,
      ],
    ],
  ])('%s is rebuilt but for the documented differences', (file, differences) => {
    const bundle = readObjects(upstream('konvoy', file)).map(({ json }) => json as any);
    const machinery = bundle.filter(({ kind }) => !['ClusterResourceSet', 'ConfigMap', 'Secret'].includes(kind));
    const rebuilt = rebuild(bundle);
    expect(rebuilt).toHaveLength(machinery.length);

    const [theirs, ours] = [leaves(machinery), leaves(rebuilt)];
    const differing = [...theirs.keys(), ...ours.keys()]
      .filter((field) => theirs.get(field) !== ours.get(field))
      .map((field) => field.replace(/(?<=\.sh)\.\w+$/, ''));
    expect([...new Set(differing)].sort()).toEqual(differences.sort());
  });
});
