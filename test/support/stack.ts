import { App, Duration, Size } from 'cdk8s';
import {
  Checks,
  ControlPlaneEndpoint,
  DeletionOrder,
  DraFeature,
  Hosts,
  NodeFile,
  PreprovisionedClusterStack,
  type PreprovisionedClusterStackProps,
  TaintEffect,
} from '../../src';
import { collectManifests } from '../../src/core/collect';
import { scratchFile } from './scratch';

/** Documentation addresses, by their last byte. */
export function hosts(...lastBytes: number[]): Hosts {
  return Hosts.of(lastBytes.map((byte) => `192.0.2.${byte}`));
}

/** The cluster `prod`, on three hosts behind a virtual IP, in an app of its own. */
export function newStack(props: Partial<PreprovisionedClusterStackProps> = {}, app = new App()) {
  return new PreprovisionedClusterStack(app, 'prod', {
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'eth0' }),
    ssh: { user: 'konvoy' },
    controlPlane: { hosts: hosts(11, 12, 13) },
    ...props,
  });
}

/** The final JSON of the stack's whole app, unchecked. */
export function objectsOf(stack: PreprovisionedClusterStack): any[] {
  return collectManifests(stack.node.root).objects.map(({ json }) => json);
}

export function errorsOf(stack: PreprovisionedClusterStack) {
  return Checks.of(stack)
    .run()
    .filter(({ severity }) => severity === 'error');
}

/** A cluster that sets every prop that both Cluster API versions can express, but for external etcd. */
export function stackWithEveryProp(
  props: Partial<PreprovisionedClusterStackProps> = {},
  controlPlane: Partial<PreprovisionedClusterStackProps['controlPlane']> = {},
) {
  const machines = (name: string) => ({
    ssh: { user: 'root', port: 2222, privateKeySecretName: `${name}-key` },
    overrides: { secretName: `${name}-overrides`, revision: '2' },
    nodeLabels: { 'node-role.kubernetes.io/edge': '', 'example.com/rack': 'r1' },
    taints: [{ key: 'example.com/special', value: name, effect: TaintEffect.PREFER_NO_SCHEDULE }],
    kubeletArgs: { 'max-pods': '200' },
    files: [NodeFile.fromSecret(`/etc/${name}.conf`, 'node-settings', name, { owner: 'root:adm' })],
    preKubeadmCommands: [`echo before ${name}`],
    postKubeadmCommands: [`echo after ${name}`],
    maxSurge: 1,
    rolloutAfter: '2027-01-31T22:00:00Z',
    drainTimeout: Duration.minutes(10),
    volumeDetachTimeout: Duration.minutes(5),
    nodeDeletionTimeout: Duration.seconds(90),
    healthCheck: { unhealthyTimeout: Duration.minutes(20), startupTimeout: Duration.hours(2), maxUnhealthy: 2 },
    objectName: `prod-${name}`,
    inventoryName: `prod-${name}-hosts`,
  });
  const stack = newStack({
    namespace: 'clusters',
    endpoint: ControlPlaneEndpoint.virtualIp('192.0.2.10', { networkInterface: 'bond0', port: 8443 }),
    workerKubernetesVersion: '1.34.1',
    podCidrs: ['172.16.0.0/16', '2001:db8:1::/56'],
    serviceCidrs: ['10.96.0.0/16', '2001:db8:2::/112'],
    serviceDomain: 'prod.example.com',
    clusterLabels: { tier: 'gold' },
    labels: { team: 'platform' },
    overrides: { secretName: 'prod-overrides' },
    featureGates: { ContextualLogging: false },
    draFeatures: [Object.values(DraFeature)[0]],
    proxy: { url: 'http://proxy.example.com:3128', httpUrl: 'http://proxy.example.com:80', noProxy: ['.example.com'] },
    registryMirrors: [
      { url: 'https://registry.example.com/hub', registry: 'docker.io', caFile: scratchFile('ca.crt', 'authority\n') },
    ],
    imageRepository: 'registry.example.com/kubernetes',
    paused: true,
    kubeletArgs: { v: '2' },
    files: [NodeFile.fromText('/etc/motd', 'Managed {{ by }} git\n', { append: true, permissions: '0644' })],
    preKubeadmCommands: ['echo before'],
    postKubeadmCommands: ['echo after'],
    controlPlane: {
      ...machines('masters'),
      hosts: hosts(11, 12, 13, 14),
      replicas: 3,
      apiServerArgs: { profiling: 'false' },
      apiServerVolumes: [{ name: 'sso', hostPath: '/etc/sso', mountPath: '/sso', readOnly: true }],
      controllerManagerArgs: { profiling: 'false' },
      schedulerArgs: { profiling: 'false' },
      etcdArgs: { 'quota-backend-bytes': '8589934592' },
      certificateNames: ['api.example.com'],
      renewCertificatesBefore: Duration.days(30),
      auditLog: { maxAge: Duration.days(7), maxFiles: 3, maxSize: Size.gibibytes(1) },
      encryptionAtRest: { secretName: 'prod-encryption', key: 'config' },
      ...controlPlane,
    },
    ...props,
  });
  stack.addWorkerPool('gpu', {
    ...machines('gpu'),
    hosts: hosts(41, 42, 43),
    spares: 1,
    kubernetesVersion: '1.34.2',
    maxUnavailable: 1,
    minReady: Duration.seconds(30),
    deletionOrder: DeletionOrder.OLDEST,
  });
  stack.addWorkerPool('general', { hosts: hosts(21, 22) });
  return stack;
}
