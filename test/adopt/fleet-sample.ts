import { readObjects } from '../../src/files/object-reader';
import { upstream } from '../support/upstream';
import { named } from './samples';

const BUNDLES = ['nkp-2.17-bundle.yaml', 'nkp-2.17-bundle-virtual-ip.yaml'];
const SITES = ['ams', 'berlin', 'cork', 'dallas', 'essen', 'fra', 'ghent'];

/** The objects of a fleet's cluster: one of NKP's two bundles, varied by the cluster's number. */
export function variedBundle(number: number): any[] {
  const every = (nth: number, offset = 0) => number % nth === offset;
  const name = `${SITES[number % SITES.length]}-${every(4) ? 'prod' : 'edge'}-${number}`;
  const text = JSON.stringify(readObjects(upstream('konvoy', BUNDLES[number % 2])).map(({ json }) => json))
    .replaceAll('"user":"example"', `"user":"${every(6, 1) ? 'ubuntu' : 'konvoy'}"`)
    .replaceAll('example-workspace', `workspace-${number % 5}`)
    .replaceAll('example', name)
    .replaceAll('v1.34.1', ['v1.34.1', 'v1.34.3', 'v1.34.3', 'v1.33.5', 'v1.34.3'][number % 5])
    .replaceAll('172.16.0.0/16', every(3) ? `172.${17 + (number % 14)}.0.0/16` : '172.16.0.0/16')
    .replaceAll('enp3s0', every(3, 1) ? 'bond0' : 'enp3s0')
    .replaceAll('192.0.2.11', `2001:db8:${number + 1}::10`);
  const objects: any[] = JSON.parse(text);
  const hosts = (pool: string, count: number) =>
    Array.from({ length: count }, (_, index) => ({ address: `${pool}-${index + 1}.${name}.example.com` }));
  const part = (kind: string, pool: string) => named(objects, kind, `${name}-${pool}`);

  const controlPlane = part('KubeadmControlPlane', 'control-plane').spec;
  controlPlane.replicas = every(7, 2) ? 1 : 3;
  part('PreprovisionedInventory', 'control-plane').spec.hosts = hosts('cp', controlPlane.replicas + Number(every(3)));
  const { kubeadmConfigSpec: kubeadm } = controlPlane;
  if (every(5, 1)) kubeadm.clusterConfiguration.apiServer.extraArgs['event-ttl'] = '2h';
  if (every(10, 4)) kubeadm.clusterConfiguration.apiServer.certSANs = [`api.${name}.example.com`];
  if (every(15, 8)) kubeadm.files.push({ path: '/etc/motd', content: `Welcome to ${name}\n` });
  const kubeVip = kubeadm.files.find(({ path }: any) => path.includes('kube-vip'));
  if (kubeVip) kubeVip.content += ` for ${name}`;
  if (!every(6, 5)) {
    part('PreprovisionedInventory', 'md-0').spec.hosts = hosts('worker', 2 + (number % 9));
    part('MachineDeployment', 'md-0').spec.replicas = 2 + (number % 9) - Number(every(4, 2));
  }

  if (every(3, 1)) {
    const workers = objects.filter(({ metadata }) => metadata.name.includes('-md-0'));
    objects.push(...JSON.parse(JSON.stringify(workers).replaceAll('-md-0', '-gpu')));
    part('PreprovisionedInventory', 'gpu').spec.hosts = hosts('gpu', 2);
    part('MachineDeployment', 'gpu').spec.replicas = 2;
    const { nodeRegistration } = part('KubeadmConfigTemplate', 'gpu').spec.template.spec.joinConfiguration;
    nodeRegistration.taints = [{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }];
    nodeRegistration.kubeletExtraArgs['node-labels'] = `accelerator=${every(2) ? 'a100' : 'l40s'}`;
  }

  const { data: discovery } = named(objects, 'ConfigMap', `node-feature-discovery-${name}`);
  discovery['node-feature-discovery.yaml'] += ` for ${name}`;
  if (every(5, 3)) named(objects, 'ConfigMap', `tigera-operator-${name}`).data['tigera-operator.json'] += ', older';
  return objects.filter(({ metadata }) => !(every(10, 7) && metadata.name.startsWith('cosi-controller')));
}
