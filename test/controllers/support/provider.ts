// A stand-in for the vendor's provider, which is not public. It reaches no host and runs no bootstrap data.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Server } from './server';
import { clusterSecret, condition, kubeconfigText, standIn, written } from './stand-in';
import { CLUSTER_LABEL, serveWorkloadView } from './workload-view';

const PROVIDER = '/apis/infrastructure.cluster.konvoy.d2iq.io/v1alpha1';
const STATUS = { subresource: 'status' };
const COMPONENTS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];
const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';

/** Makes every PreprovisionedCluster ready, and gives each machine a free host of its inventory and a ready Node. */
export async function startProvider(server: Server): Promise<void> {
  const data = { ClusterConfiguration: 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n' };
  const metadata = { name: 'kubeadm-config', namespace: 'kube-system' };
  await written(server.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }));

  const clusters = new Map<string, { uid: string; url: string; isUp: boolean }>();
  /** By the UID of the PreprovisionedMachine. */
  const taken = new Map<string, { cluster: string; address: string }>();

  standIn(server, [`${PROVIDER}/preprovisionedclusters`], async (infrastructure) => {
    const owner = ownerOf(infrastructure, 'Cluster');
    if (!owner || infrastructure.status?.ready || infrastructure.metadata.deletionTimestamp) return;
    const { namespace } = infrastructure.metadata;
    const key = `${namespace}/${owner.name}`;
    if (clusters.get(key)?.uid !== owner.uid) {
      const url = await serveWorkloadView(server, owner.uid, () => clusters.get(key)?.isUp ?? false);
      clusters.set(key, { uid: owner.uid, url, isUp: false });
    }
    await writeSecrets(server, owner, namespace, clusters.get(key)!.url);
    await written(server.patch(infrastructure, { status: { ready: true } }, STATUS));
  });

  standIn(
    server,
    [
      `${PROVIDER}/preprovisionedmachines`,
      `${PROVIDER}/preprovisionedinventories`,
      '/apis/cluster.x-k8s.io/v1beta2/machines',
    ],
    async (host, [, inventories, machines]) => {
      const { uid, namespace, deletionTimestamp } = host.metadata;
      if (host.status?.ready || deletionTimestamp) return;
      const machine = machines.find((each) => each.metadata.uid === ownerOf(host, 'Machine')?.uid);
      const cluster =
        machine?.spec.bootstrap.dataSecretName && clusters.get(`${namespace}/${machine.spec.clusterName}`);
      if (!cluster) return;
      const used = [...taken.values()].filter((each) => each.cluster === cluster.uid).map((each) => each.address);
      const address = taken.get(uid)?.address ?? addressesFor(host, inventories).find((each) => !used.includes(each));
      if (!address) return;
      taken.set(uid, { cluster: cluster.uid, address });
      const providerID = `preprovisioned:////${address}`;
      await writeNode(server, nodeOf(host), machine, cluster.uid, providerID);
      cluster.isUp = true;
      await written(server.patch(host, { spec: { address, providerID } }));
      await written(server.patch(host, { status: { ready: true } }, STATUS));
    },
    async (host) => {
      // The Node goes first, because the host's next Node has the same provider id.
      await server.delete(nodeOf(host));
      taken.delete(host.metadata.uid);
    },
  );
}

function ownerOf(object: any, kind: string): any {
  return object.metadata.ownerReferences?.find((owner: any) => owner.kind === kind);
}

function addressesFor({ metadata, spec }: any, inventories: any[]): string[] {
  const { name, namespace = metadata.namespace } = spec.inventoryRef;
  const inventory = inventories.find((each) => each.metadata.name === name && each.metadata.namespace === namespace);
  return inventory?.spec.hosts.map(({ address }: any) => address) ?? [];
}

function nodeOf({ metadata }: any) {
  return { apiVersion: 'v1', kind: 'Node', metadata: { name: `node-${metadata.uid}` } };
}

/** Cluster API keeps the Secrets that it finds. So it dials our proxy, and spends no time on making keys. */
async function writeSecrets(server: Server, owner: object, namespace: string, url: string): Promise<void> {
  const read = (file: string) => readFileSync(join(server.folder, file), 'utf8');
  const pair = { 'tls.crt': read('apiserver.crt'), 'tls.key': read('apiserver.key') };
  const secrets = [
    clusterSecret(owner, namespace, 'kubeconfig', { value: kubeconfigText({ server: url }) }),
    ...['ca', 'etcd', 'proxy', 'sa', 'apiserver-etcd-client'].map((each) =>
      clusterSecret(owner, namespace, each, pair),
    ),
  ];
  await Promise.all(secrets.map((secret) => written(server.apply(secret))));
}

async function writeNode(server: Server, address: any, machine: any, cluster: string, providerID: string) {
  const { name } = address.metadata;
  const isControlPlane = 'cluster.x-k8s.io/control-plane' in machine.metadata.labels;
  const labels = { [CLUSTER_LABEL]: cluster, ...(isControlPlane && { [CONTROL_PLANE_ROLE]: '' }) };
  const node = await written(server.apply({ ...address, metadata: { name, labels }, spec: { providerID } }));
  const taints = isControlPlane ? [{ key: CONTROL_PLANE_ROLE, effect: 'NoSchedule' }] : [];
  await written(server.patch(node, { spec: { taints } }));
  const pressures = ['MemoryPressure', 'DiskPressure', 'PIDPressure'].map((type) => condition(type, false));
  const status = {
    conditions: [condition('Ready', true), ...pressures],
    nodeInfo: { kubeletVersion: machine.spec.version },
  };
  await written(server.patch(node, { status }, STATUS));
  if (!isControlPlane) return;

  await Promise.all(COMPONENTS.map((component) => writeStaticPod(server, node, component)));
  // Without the annotation, Cluster API reads the date from the API server's Pod.
  const expiry = new Date(Date.now() + 3650 * 86_400_000).toISOString();
  const config = {
    apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta2',
    kind: 'KubeadmConfig',
    metadata: { name: machine.spec.bootstrap.configRef.name, namespace: machine.metadata.namespace },
  };
  const annotations = { 'machine.cluster.x-k8s.io/certificates-expiry': expiry };
  await written(server.patch(config, { metadata: { annotations } }));
}

async function writeStaticPod(server: Server, node: any, component: string): Promise<void> {
  const { name, uid, labels } = node.metadata;
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: `${component}-${name}`,
      namespace: 'kube-system',
      labels: { [CLUSTER_LABEL]: labels[CLUSTER_LABEL], tier: 'control-plane', component },
      // A drain skips a mirror Pod, which then goes with its Node.
      annotations: { 'kubernetes.io/config.mirror': 'stand-in' },
      ownerReferences: [{ apiVersion: 'v1', kind: 'Node', name, uid }],
    },
    spec: { nodeName: name, terminationGracePeriodSeconds: 0, containers: [{ name: component, image: component }] },
  };
  await written(server.apply(pod));
  await written(server.patch(pod, { status: { phase: 'Running', conditions: [condition('Ready', true)] } }, STATUS));
}
