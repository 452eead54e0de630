/** What differs between the versions of Cluster API. */
export interface ClusterApiShape {
  /** The version whose field names this one uses. */
  readonly layout: 'v1beta1' | 'v1beta2';
  /** A text such as `5m`, or a number in a field whose name ends in `Seconds`. */
  readonly durations: 'text' | 'seconds';
  /** How a kubeadm spec holds a program's flags: as a map, or as a list of names and values. */
  readonly flags: 'map' | 'list';
  /** How a reference names its target's API. The schema requires every part of a reference with an `apiGroup`. */
  readonly references: 'apiVersion' | 'apiGroup';
  /** The canonical fields that this version lacks. Cluster API takes them from the Cluster, or no longer uses them. */
  readonly droppedFields?: RegExp;
  /** The webhook refuses a Cluster that has none of these fields. */
  readonly clusterNeedsOneOf?: readonly string[];
  /** A Cluster's conditions. It stays ready on its old machines while a rollout is stuck. */
  readonly clusterConditions: { readonly ready: string; readonly rollingOut?: string };
  /** Present where a KubeadmControlPlane's webhook allows fewer updates than it does in v1beta1. */
  readonly controlPlaneUpdates?: 'few';
  /**
   * The sections of a KubeadmControlPlane that a server-side apply cannot remove where v1beta2 is stored. The conversion
   * brings each back as `{}`, so the server takes out only its fields, is left with a null, and refuses that.
   */
  readonly unremovableSections?: readonly string[];
}

/** A version without a row is read like v1beta1, and is expected to have the newest conditions. */
const UNLISTED: ClusterApiShape = {
  layout: 'v1beta1',
  durations: 'text',
  flags: 'map',
  references: 'apiVersion',
  clusterConditions: { ready: 'Available', rollingOut: 'RollingOut' },
};

const SHAPES = new Map<string, ClusterApiShape>(
  Object.entries({
    v1alpha4: { ...UNLISTED, controlPlaneUpdates: 'few' },
    v1beta1: {
      ...UNLISTED,
      clusterConditions: { ready: 'Ready' },
      unremovableSections: [
        ...['apiServer', 'controllerManager', 'dns', 'etcd', 'scheduler'].map((name) => `clusterConfiguration.${name}`),
        ...['localAPIEndpoint', 'nodeRegistration'].map((name) => `initConfiguration.${name}`),
        ...['discovery', 'nodeRegistration'].map((name) => `joinConfiguration.${name}`),
      ]
        .map((field) => `spec.kubeadmConfigSpec.${field}`)
        .concat('spec.machineTemplate.metadata'),
    },
    v1beta2: {
      layout: 'v1beta2',
      durations: 'seconds',
      flags: 'list',
      references: 'apiGroup',
      droppedFields:
        /\.(clusterConfiguration\.(networking|clusterName|kubernetesVersion)|(cluster|init|join)Configuration\.(apiVersion|kind)|useExperimentalRetryJoin|progressDeadlineSeconds|revisionHistoryLimit)\b/,
      clusterNeedsOneOf: ['spec.controlPlaneRef', 'spec.infrastructureRef', 'spec.topology'],
      clusterConditions: UNLISTED.clusterConditions,
    },
  }),
);

/** Each set of conditions that some version gives a Cluster. No version has the conditions of another. */
export const CLUSTER_CONDITIONS = [...new Set([...SHAPES.values()].map(({ clusterConditions }) => clusterConditions))];

/** The shape of a Cluster API object, given as a manifest or as JSON. */
export function clusterApiShape({ apiVersion }: { readonly apiVersion?: unknown }): ClusterApiShape {
  return (typeof apiVersion === 'string' && SHAPES.get(apiVersion.slice(apiVersion.lastIndexOf('/') + 1))) || UNLISTED;
}
