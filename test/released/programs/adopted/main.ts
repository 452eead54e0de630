import { Chart, JsonPatch } from 'cdk8s';
import {
  cluster_v1beta1,
  ControlPlaneEndpoint,
  DeviceClass,
  FleetApp,
  Hosts,
  NodeFile,
  preprovisioned_v1alpha1,
  PreprovisionedClusterStack,
  ResourceClaimTemplate,
  TemplateName,
} from 'cdk8s-preprovisioned';

const hostFile = (path: string, permissions?: string) => NodeFile.fromFile(path, `files${path}`, { permissions });
const app = new FleetApp();

const mill = new PreprovisionedClusterStack(app, 'mill', {
  namespace: 'plants',
  createNamespace: false,
  kubernetesVersion: '1.34.3',
  endpoint: ControlPlaneEndpoint.loadBalancer('mill.example.com'),
  ssh: { user: 'ops' },
  podCidrs: ['10.244.0.0/16'],
  controlPlane: {
    hosts: Hosts.of(['192.0.2.11', '192.0.2.12', '192.0.2.13']),
    machineTemplateName: { name: 'mill-control-plane', specHash: '43eb0934' },
  },
});
mill.controlPlane.inventory.addJsonPatch(JsonPatch.remove('/metadata/labels/clusterctl.cluster.x-k8s.io~1move'));
mill.controlPlane.kubeadmControlPlane.addJsonPatch(
  JsonPatch.remove('/spec/kubeadmConfigSpec/clusterConfiguration'),
  JsonPatch.replace(
    '/spec/kubeadmConfigSpec/initConfiguration/nodeRegistration/criSocket',
    '/run/containerd/containerd.sock',
  ),
  JsonPatch.remove('/spec/kubeadmConfigSpec/initConfiguration/nodeRegistration/ignorePreflightErrors'),
  JsonPatch.remove('/spec/kubeadmConfigSpec/initConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider'),
  JsonPatch.replace(
    '/spec/kubeadmConfigSpec/joinConfiguration/nodeRegistration/criSocket',
    '/run/containerd/containerd.sock',
  ),
  JsonPatch.remove('/spec/kubeadmConfigSpec/joinConfiguration/nodeRegistration/ignorePreflightErrors'),
  JsonPatch.remove('/spec/kubeadmConfigSpec/joinConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider'),
  JsonPatch.remove('/spec/rolloutBefore'),
);
const sawsPool = mill.addWorkerPool('saws', {
  hosts: Hosts.of(['192.0.2.21', '192.0.2.22']),
  taints: [],
  kubeletArgs: { 'max-pods': '60' },
  files: [hostFile('/etc/motd', '0644')],
  preKubeadmCommands: ['swapoff -a'],
  overrides: { secretName: 'mill-overrides' },
  machineTemplateName: { name: 'mill-saws', specHash: '391993f3' },
  bootstrapTemplateName: { name: 'mill-saws-v3', specHash: '2ff802bc' },
});
sawsPool.inventory.addJsonPatch(JsonPatch.remove('/metadata/labels/clusterctl.cluster.x-k8s.io~1move'));
sawsPool.bootstrapTemplate.addJsonPatch(
  JsonPatch.add('/spec/template/spec/joinConfiguration/discovery', { timeout: '7m30s' }),
  JsonPatch.replace(
    '/spec/template/spec/joinConfiguration/nodeRegistration/criSocket',
    '/run/containerd/containerd.sock',
  ),
  JsonPatch.remove('/spec/template/spec/joinConfiguration/nodeRegistration/ignorePreflightErrors'),
  JsonPatch.remove('/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider'),
  JsonPatch.add('/spec/template/spec/ntp', { enabled: true, servers: ['time.example.com'] }),
);
const kilnPool = mill.addWorkerPool('kiln', {
  hosts: Hosts.of(['192.0.2.31']),
  taints: [],
  machineTemplateName: { name: 'mill-kiln', specHash: '8e0deea6' },
  bootstrapTemplateName: { name: 'mill-shared', specHash: '0cf101cd' },
});
kilnPool.inventory.addJsonPatch(JsonPatch.remove('/metadata/labels/clusterctl.cluster.x-k8s.io~1move'));
kilnPool.bootstrapTemplate.addJsonPatch(
  JsonPatch.remove('/spec/template/spec/joinConfiguration/nodeRegistration/criSocket'),
  JsonPatch.remove('/spec/template/spec/joinConfiguration/nodeRegistration/ignorePreflightErrors'),
  JsonPatch.remove('/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider'),
);

const management = new Chart(app, 'management');

const cameraExampleCom = new DeviceClass(management, 'camera.example.com', { driver: 'camera.example.com' });

new ResourceClaimTemplate(management, 'camera', {
  metadata: { namespace: 'plants' },
  requests: [{ name: 'camera', deviceClass: cameraExampleCom }],
  config: [{ driver: 'camera.example.com', parameters: { filters: [], mode: 'line-scan' } }],
  pinnedName: { name: 'camera', specHash: '6e4ea5e8' },
});

const millYardMachineTemplate = new preprovisioned_v1alpha1.PreprovisionedMachineTemplate(management, 'mill-yard', {
  metadata: { namespace: 'plants' },
  spec: { template: { spec: { inventoryRef: { name: 'mill-yard', namespace: 'plants' } } } },
});
TemplateName.pin(millYardMachineTemplate, '4d04175e');
new preprovisioned_v1alpha1.PreprovisionedInventory(management, 'mill-yard-preprovisionedinventory', {
  metadata: { name: 'mill-yard', namespace: 'plants', labels: { 'cluster.x-k8s.io/cluster-name': 'mill' } },
  spec: {
    hosts: [{ address: '192.0.2.41' }],
    sshConfig: { port: 22, user: 'ops', privateKeyRef: { name: 'mill-ssh-key', namespace: 'plants' } },
  },
});
new cluster_v1beta1.MachineDeployment(management, 'mill-yard-machinedeployment', {
  metadata: { name: 'mill-yard', namespace: 'plants' },
  spec: {
    clusterName: 'mill',
    replicas: 1,
    selector: {
      matchLabels: { 'cluster.x-k8s.io/cluster-name': 'mill', 'cluster.x-k8s.io/deployment-name': 'mill-yard' },
    },
    strategy: {
      type: cluster_v1beta1.StrategyType.ROLLING_UPDATE,
      rollingUpdate: {
        maxSurge: cluster_v1beta1.IntOrString.fromNumber(0),
        maxUnavailable: cluster_v1beta1.IntOrString.fromNumber(1),
      },
    },
    template: {
      metadata: {
        labels: { 'cluster.x-k8s.io/cluster-name': 'mill', 'cluster.x-k8s.io/deployment-name': 'mill-yard' },
      },
      spec: {
        clusterName: 'mill',
        version: 'v1.34.3',
        bootstrap: {
          configRef: {
            apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta1',
            kind: 'KubeadmConfigTemplate',
            name: kilnPool.bootstrapTemplate.name,
          },
        },
        infrastructureRef: {
          apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
          kind: 'PreprovisionedMachineTemplate',
          name: millYardMachineTemplate.name,
        },
      },
    },
  },
});

app.synth();
