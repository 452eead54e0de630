import { textAt, valuesAt } from '../fields';
import * as kinds from '../kinds';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { groupBy } from '../maps';
import { derived } from '../on-first-use';
import { follow } from '../references';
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
}

export const clusters = derived((manifests: ManifestSet): readonly ClusterView[] => {
  const controlPlaneOf = groupBy<Manifest | undefined, MachineGroup>(controlPlanes(manifests), ({ object }) => object);
  const poolsOf = groupBy(workerPools(manifests), ({ object }) => follow(manifests, object, kinds.CLUSTER));
  return distinctOfKind(manifests, kinds.CLUSTER).map((object) => {
    const infrastructure = followToSpec(manifests, object, kinds.PREPROVISIONED_CLUSTER);
    const controlPlane = controlPlaneOf.get(follow(manifests, object, kinds.KUBEADM_CONTROL_PLANE))?.[0];
    const pools = poolsOf.get(object) ?? [];
    return {
      object,
      infrastructure,
      endpoint: endpointOf(infrastructure) ?? endpointOf(object),
      controlPlane,
      pools,
      groups: controlPlane ? [controlPlane, ...pools] : pools,
      podRanges: kubeadmRanges(controlPlane, 'pod') ?? declaredRanges(object, 'pod'),
      serviceRanges: kubeadmRanges(controlPlane, 'service') ?? declaredRanges(object, 'service'),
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
    for (const part of [cluster.object, cluster.infrastructure, ...parts]) {
      if (!byPart.has(part)) byPart.set(part, cluster);
    }
  }
  return byPart;
});

/** The cluster that a Cluster, control plane, pool, template or inventory is part of. */
export function clusterOf(manifests: ManifestSet, part: Manifest): ClusterView | undefined {
  return clustersByPart(manifests).get(part);
}

/** The ranges that a Cluster object itself states. */
export function declaredRanges(object: Manifest, use: NetworkRange['use']): NetworkRange[] {
  return valuesAt(object.json, `spec.clusterNetwork.${use}s.cidrBlocks[]`).flatMap(({ field, value }) =>
    typeof value === 'string' ? [{ object, field, use, cidr: value }] : [],
  );
}

function kubeadmRanges(controlPlane: MachineGroup | undefined, use: NetworkRange['use']): NetworkRange[] | undefined {
  const kubeadm = controlPlane?.kubeadm;
  const path = `clusterConfiguration.networking.${use}Subnet`;
  const subnets = textAt(kubeadm?.spec, path);
  if (!kubeadm || !subnets) return undefined;
  return subnets.split(',').map((cidr) => ({ object: kubeadm.object, field: kubeadm.field(path), use, cidr }));
}
