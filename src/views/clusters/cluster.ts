import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { follow } from '../../manifests/references';
import { textAt, valuesAt } from '../../support/fields';
import { entryOf, groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { distinctOfKind } from './distinct';
import { type Endpoint, endpointOf } from './endpoint';
import { controlPlanes, followToSpec, type MachineGroup, workerPools } from './machine-group';

/** One block of pod or service addresses, and where it is written. */
export interface NetworkRange {
  readonly object: Manifest;
  readonly field: string;
  readonly use: 'pod' | 'service';
  readonly cidr: string;
}

/** A Cluster with its parts, in any API version. A part that the set does not write is absent. */
export interface ClusterView {
  readonly object: Manifest;
  /** The PreprovisionedCluster. */
  readonly infrastructure?: Manifest;
  /** The PreprovisionedCluster's, or else the Cluster's own. */
  readonly endpoint?: Endpoint;
  readonly controlPlane?: MachineGroup;
  readonly pools: readonly MachineGroup[];
  /** The control plane, then the pools. */
  readonly groups: readonly MachineGroup[];
  /** The ranges that kubeadm gets: the control plane's own setting, or else the Cluster's. */
  readonly podRanges: readonly NetworkRange[];
  readonly serviceRanges: readonly NetworkRange[];
  /** The Cluster's own ranges, and those of the control plane that take their place. */
  readonly writtenRanges: readonly NetworkRange[];
}

const RANGE_FIELDS = {
  pod: { cluster: 'spec.clusterNetwork.pods.cidrBlocks[]', kubeadm: 'clusterConfiguration.networking.podSubnet' },
  service: {
    cluster: 'spec.clusterNetwork.services.cidrBlocks[]',
    kubeadm: 'clusterConfiguration.networking.serviceSubnet',
  },
} as const;

export const clusters = derived((manifests: ManifestSet): readonly ClusterView[] => {
  const controlPlaneOf = groupBy<Manifest | undefined, MachineGroup>(controlPlanes(manifests), ({ object }) => object);
  const poolsOf = groupBy(workerPools(manifests), ({ object }) => follow(manifests, object, kinds.CLUSTER));
  return distinctOfKind(manifests, kinds.CLUSTER).map((object) => {
    const infrastructure = followToSpec(manifests, object, kinds.PREPROVISIONED_CLUSTER);
    const controlPlane = controlPlaneOf.get(follow(manifests, object, kinds.KUBEADM_CONTROL_PLANE))?.[0];
    const pools = poolsOf.get(object) ?? [];
    const pods = declaredRanges(object, 'pod');
    const services = declaredRanges(object, 'service');
    const kubeadmPods = kubeadmRanges(controlPlane, 'pod');
    const kubeadmServices = kubeadmRanges(controlPlane, 'service');
    return {
      object,
      infrastructure,
      endpoint: endpointOf(infrastructure) ?? endpointOf(object),
      controlPlane,
      pools,
      groups: controlPlane ? [controlPlane, ...pools] : pools,
      podRanges: kubeadmPods ?? pods,
      serviceRanges: kubeadmServices ?? services,
      writtenRanges: pods.concat(services, kubeadmPods ?? [], kubeadmServices ?? []),
    };
  });
});

const clustersByPart = derived((manifests: ManifestSet) => {
  const byPart = new Map<Manifest | undefined, ClusterView>();
  for (const cluster of clusters(manifests)) {
    const parts = cluster.groups.flatMap((each) => [
      each.object,
      each.kubeadm?.object,
      each.machineTemplate,
      each.inventory,
    ]);
    for (const part of [cluster.object, cluster.infrastructure, ...parts]) entryOf(byPart, part, () => cluster);
  }
  return byPart;
});

/** The cluster that a Cluster, control plane, pool, template or inventory is part of. */
export function clusterOf(manifests: ManifestSet, part: Manifest): ClusterView | undefined {
  return clustersByPart(manifests).get(part);
}

/** The ranges that a Cluster object itself states. */
function declaredRanges(object: Manifest, use: NetworkRange['use']): NetworkRange[] {
  return valuesAt(object.json, RANGE_FIELDS[use].cluster)
    .filter(({ value }) => typeof value === 'string')
    .map(({ field, value }) => ({ object, field, use, cidr: value as string }));
}

function kubeadmRanges(controlPlane: MachineGroup | undefined, use: NetworkRange['use']): NetworkRange[] | undefined {
  const kubeadm = controlPlane?.kubeadm;
  const path = RANGE_FIELDS[use].kubeadm;
  const subnets = textAt(kubeadm?.spec, path);
  if (!kubeadm || !subnets) return undefined;
  return subnets.split(',').map((cidr) => ({ object: kubeadm.object, field: kubeadm.field(path), use, cidr }));
}
