// What Cluster API's webhook lets an update do to a KubeadmControlPlane. Fields are canonical.

const KUBEADM = 'spec.kubeadmConfigSpec';

const under = (parent: string, names: string): string[] => names.split(' ').map((name) => `${parent}.${name}`);

/** The webhook refuses a change to any other field of the spec. */
export const CHANGEABLE_FIELDS: readonly string[] = [
  ...under('spec', 'machineNamingStrategy machineTemplate remediationStrategy replicas version'),
  ...under('spec', 'rolloutAfter rolloutBefore rolloutStrategy'),
  ...under(KUBEADM, 'bootCommands diskSetup files format ignition mounts ntp postKubeadmCommands preKubeadmCommands'),
  ...under(KUBEADM, 'useExperimentalRetryJoin users verbosity'),
  ...under(
    `${KUBEADM}.clusterConfiguration`,
    'apiServer certificateValidityPeriodDays controllerManager dns encryptionAlgorithm etcd featureGates imageRepository scheduler',
  ),
  ...under(
    `${KUBEADM}.initConfiguration`,
    'bootstrapTokens localAPIEndpoint nodeRegistration patches skipPhases timeouts',
  ),
  ...under(
    `${KUBEADM}.joinConfiguration`,
    'caCertPath controlPlane discovery nodeRegistration patches skipPhases timeouts',
  ),
];

/** Their fields may change, but they cannot be removed whole. */
export const LASTING_SECTIONS: readonly string[] = under(
  KUBEADM,
  'clusterConfiguration initConfiguration joinConfiguration',
);

/** With this annotation Cluster API leaves CoreDNS alone, and takes any tag. */
export const SKIP_COREDNS = 'controlplane.cluster.x-k8s.io/skip-coredns';

/** The patches of each CoreDNS 1.x between which Cluster API 1.14 can migrate a Corefile, upwards only. */
const COREDNS_PATCHES: Readonly<Record<number, readonly number[]>> = {
  6: [0, 1, 2, 3, 4, 5, 6, 7, 9],
  7: [0, 1],
  8: [0, 3, 4, 5, 6, 7],
  9: [0, 1, 2, 3, 4],
  10: [0, 1],
  11: [0, 1, 3, 4],
  12: [0, 1, 2, 3, 4],
  13: [0, 1, 2],
  14: [0, 1, 2, 3, 4, 6],
};

/** Oldest first. */
export const COREDNS_RELEASES: readonly string[] = Object.entries(COREDNS_PATCHES).flatMap(([minor, patches]) =>
  patches.map((patch) => `1.${minor}.${patch}`),
);
