import { isWithin, stepsOf } from '../../support/fields';
import * as kinds from '../kinds';
import { COPIED_TO_NODE } from '../labels';
import { HARMLESS, harmless, harms, ONCE_SET, RISKY, UNLESS_REMOVED } from './effects';
import type { Effect, Rows } from './setting';

// What it does to a running cluster to add, change and remove a canonical field of a cluster's objects. A row holds for
// all that lies below its fields, or with `$` for just that field. The first row decides. A field without one is a risk.

/** The plan has a rule of its own that looks at the values of these fields. */
const judged = harmless;

const DELETION = 'nodeDeletionTimeout nodeDrainTimeout nodeVolumeDetachTimeout';
const under = (parents: string, names: string): string =>
  parents
    .split(' ')
    .flatMap((parent) => names.split(' ').map((name) => `${parent}.${name}`))
    .join(' ');
const inCluster = (names: string): string => under('clusterConfiguration', names);
const onNodes = (names: string): string => under('initConfiguration joinConfiguration', names);

/** Within a kubeadm spec. */
const KUBEADM: Rows = [
  judged(`files preKubeadmCommands postKubeadmCommands ${onNodes('nodeRegistration.kubeletExtraArgs')}
    ${inCluster('apiServer.extraArgs controllerManager.extraArgs scheduler.extraArgs etcd.local.extraArgs')}`),
  harmless(`verbosity joinConfiguration.discovery.timeout ${onNodes('timeouts nodeRegistration.imagePullPolicy')}
    ${inCluster('apiServer.timeoutForControlPlane dns.imageTag certificateValidityPeriodDays')}`),
  harms(inCluster('apiServer.certSANs'), 'Clients that use the old name refuse the new certificates.', ONCE_SET),
  harms(
    inCluster('apiServer.extraVolumes controllerManager.extraVolumes scheduler.extraVolumes'),
    'A program that reads from the volume may not start.',
    ONCE_SET,
  ),
  harms(
    inCluster('imageRepository dns.imageRepository etcd.local.imageRepository'),
    'Nothing starts whose image the new registry lacks.',
  ),
  harms(inCluster('etcd.local.imageTag'), 'etcd cannot skip a minor version, or go back to an earlier one.'),
  harms(
    inCluster('etcd.external'),
    'Unless it reaches the same etcd cluster, the API server finds none of its objects.',
  ),
  harms(
    onNodes('nodeRegistration.taints'),
    'Pods without a toleration cannot return to the new nodes.',
    UNLESS_REMOVED,
  ),
  harms(onNodes('nodeRegistration.ignorePreflightErrors'), 'kubeadm may refuse the hosts.', ONCE_SET),
  harms(onNodes('patches.directory'), "The new nodes lose what kubeadm's patches set.", ONCE_SET),
  harms(
    'initConfiguration.skipPhases',
    'kubeadm init has already run, so the cluster keeps the addons that it has, and lacks those that it skipped.',
  ),
  harms(
    'initConfiguration.localAPIEndpoint joinConfiguration.controlPlane.localAPIEndpoint',
    'The endpoint may no longer reach the API servers.',
  ),
];

const PAUSED = harms(
  'spec.paused',
  'A pause stops repairs and renewals, and its end starts every edit that was applied meanwhile.',
);

const FIELD_EFFECTS: Readonly<Record<kinds.GroupKind, Rows>> = {
  [kinds.CLUSTER]: [
    judged(under('spec', 'controlPlaneEndpoint clusterNetwork controlPlaneRef infrastructureRef')),
    PAUSED,
    harms('spec.topology.version', 'Kubernetes does not support a downgrade.', { harmlessIf: 'raised' }),
    harms(
      'spec.topology.controlPlane.replicas spec.topology.workers.machineDeployments[].replicas',
      'Machines may be drained and removed.',
      { harmlessIf: 'raised' },
    ),
  ],
  [kinds.PREPROVISIONED_CLUSTER]: [judged('spec.controlPlaneEndpoint spec.virtualIP')],
  [kinds.KUBEADM_CONTROL_PLANE]: [
    judged(under('spec', 'replicas version rolloutAfter machineTemplate.infrastructureRef.name')),
    harmless(
      `spec.rolloutStrategy.rollingUpdate spec.machineNamingStrategy ${under('spec.machineTemplate', DELETION)}`,
    ),
    harms('spec.rolloutBefore', 'Nothing renews the certificates, and the cluster stops once they expire.', {
      added: 'harmless',
      changed: 'harmless',
    }),
    harms(
      ['coredns', 'kube-proxy']
        .map((name) => `metadata.annotations["controlplane.cluster.x-k8s.io/skip-${name}"]`)
        .join(' '),
      'It decides whether Cluster API keeps that addon at the version of the control plane.',
    ),
  ],
  [kinds.MACHINE_DEPLOYMENT]: [
    judged(`${under('spec', 'replicas rolloutAfter selector')}
      ${under('spec.template.spec', 'version bootstrap.configRef.name infrastructureRef.name')}`),
    harmless(`${under('spec', 'strategy minReadySeconds progressDeadlineSeconds revisionHistoryLimit')}
      spec.machineNamingStrategy ${under('spec.template.spec', DELETION)}`),
    PAUSED,
  ],
  [kinds.CLUSTER_RESOURCE_SET]: [judged('spec.resources')],
  [kinds.PREPROVISIONED_MACHINE_TEMPLATE]: [
    harms(
      'spec.template.spec.overrideRef metadata.annotations.cdk8s-preprovisioned/overrides-revision',
      'The overrides decide how hosts are set up, and the plan cannot read them.',
    ),
    harms(
      'spec.template.spec.inventoryRef',
      'Running machines name the old inventory, so the provider may take their hosts for free.',
    ),
  ],
  [kinds.PREPROVISIONED_INVENTORY]: [
    judged('spec.hosts[]$ spec.hosts[].address'),
    harmless('spec.sshConfig.privateKeyRef'),
    harms(
      'spec.sshConfig.user spec.sshConfig.port',
      'Unless the hosts accept this login, the provider can neither set them up nor clean them.',
    ),
  ],
  [kinds.MACHINE_HEALTH_CHECK]: [
    harms('spec.nodeStartupTimeout spec.unhealthyConditions[].timeout', 'Hosts that are merely slow may be wiped.', {
      harmlessIf: 'raised',
    }),
    harms('spec.maxUnhealthy', 'More hosts may be wiped at once.', { harmlessIf: 'lowered' }),
    harms('spec.unhealthyConditions spec.selector', 'Other machines may count as dead, and have their hosts wiped.'),
  ],
};

const KUBEADM_SPECS: Readonly<Record<kinds.GroupKind, string>> = {
  [kinds.KUBEADM_CONTROL_PLANE]: 'spec.kubeadmConfigSpec.',
  [kinds.KUBEADM_CONFIG_TEMPLATE]: 'spec.template.spec.',
};

/** Controllers act on the labels and annotations of these domains. */
const COMMANDING = /^([^/]+\.)?(x-k8s\.io|d2iq\.io|nutanix\.com|fluxcd\.io|argoproj\.io)\//;

export const NODE_LABEL: Effect = {
  ...RISKY,
  ...ONCE_SET,
  harm: 'Pods that select nodes by the old label have nowhere to run.',
};

/** Returns undefined where nobody has decided. */
export function effectOfField(kind: kinds.GroupKind, field: string): Effect | undefined {
  const general = field.replace(/\[\d+\]/g, '[]');
  const kubeadm = KUBEADM_SPECS[kind];
  if (kubeadm && general.startsWith(kubeadm)) return effectIn(KUBEADM, general.slice(kubeadm.length));
  return effectIn(FIELD_EFFECTS[kind] ?? [], general) ?? effectOfMetadata(field);
}

function effectIn(rows: Rows, field: string): Effect | undefined {
  const holds = (name: string): boolean => name === `${field}$` || isWithin(field, name);
  return rows.find(([fields]) => fields.trim().split(/\s+/).some(holds))?.[1].effect;
}

function effectOfMetadata(field: string): Effect | undefined {
  const [found, ofMachines, map] = /^(spec\.\w*[tT]emplate\.)?metadata\.(labels|annotations)\b/.exec(field) ?? [];
  if (!found) return undefined;
  const key = String(stepsOf(field).at(-1));
  if (ofMachines && map === 'labels' && COPIED_TO_NODE.test(key)) return NODE_LABEL;
  return COMMANDING.test(key) ? undefined : HARMLESS;
}
