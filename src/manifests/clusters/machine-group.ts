import { canonicalOf } from '../canonical';
import { textAt, valueAt } from '../fields';
import * as kinds from '../kinds';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { derived } from '../on-first-use';
import { follow, referencesOf } from '../references';
import { distinctOfKind } from './distinct';
import { hostsOf, type InventoryHost } from './inventory';
import { type Kubeadm, kubeadmOf } from './kubeadm';
import { controlPlaneRollout, poolRollout, type Rollout } from './rollout';

/** A control plane or a worker pool, in any API version. A part that the set does not write is absent. */
export interface MachineGroup {
  /** A KubeadmControlPlane or a MachineDeployment. */
  readonly object: Manifest;
  readonly isControlPlane: boolean;
  /** Whether its machines are pre-provisioned hosts, and not another provider's. */
  readonly isPreprovisioned: boolean;
  /** With a leading `v`. */
  readonly version?: string;
  readonly versionField: string;
  /** Absent where it is not a whole number. */
  readonly replicas?: number;
  /** Absent where machines are replaced only once deleted by hand, or the settings are invalid. */
  readonly rollout?: Rollout;
  readonly kubeadm?: Kubeadm;
  readonly machineTemplate?: Manifest;
  readonly inventory?: Manifest;
  readonly hosts: readonly InventoryHost[];
}

export const controlPlanes = derived((manifests: ManifestSet): readonly MachineGroup[] =>
  distinctOfKind(manifests, kinds.KUBEADM_CONTROL_PLANE).map((object) => groupOf(manifests, object, true)),
);

export const workerPools = derived((manifests: ManifestSet): readonly MachineGroup[] =>
  distinctOfKind(manifests, kinds.MACHINE_DEPLOYMENT).map((object) => groupOf(manifests, object, false)),
);

export const machineGroups = derived((manifests: ManifestSet): readonly MachineGroup[] => [
  ...controlPlanes(manifests),
  ...workerPools(manifests),
]);

/** Every kubeadm spec, whether or not a pool uses it. */
export const kubeadmSpecs = derived((manifests: ManifestSet): readonly Kubeadm[] =>
  [kinds.KUBEADM_CONTROL_PLANE, kinds.KUBEADM_CONFIG_TEMPLATE]
    .flatMap((kind) => distinctOfKind(manifests, kind))
    .map(kubeadmOf),
);

/** Like `follow`, but not to an object that is only said to exist, since its spec is unknown. */
export function followToSpec(manifests: ManifestSet, from: Manifest, to: kinds.GroupKind): Manifest | undefined {
  const target = follow(manifests, from, to);
  return target?.provided && target.json.spec === undefined ? undefined : target;
}

function groupOf(manifests: ManifestSet, object: Manifest, isControlPlane: boolean): MachineGroup {
  const canonical = canonicalOf(object);
  const versionField = isControlPlane ? 'spec.version' : 'spec.template.spec.version';
  const written = valueAt(canonical, 'spec.replicas') ?? 1;
  const replicas = Number.isInteger(written) ? (written as number) : undefined;
  const bootstrap = isControlPlane ? object : followToSpec(manifests, object, kinds.KUBEADM_CONFIG_TEMPLATE);
  const machineTemplate = followToSpec(manifests, object, kinds.PREPROVISIONED_MACHINE_TEMPLATE);
  const inventory = machineTemplate && followToSpec(manifests, machineTemplate, kinds.PREPROVISIONED_INVENTORY);
  return {
    object,
    isControlPlane,
    isPreprovisioned: referencesOf(object).some(({ groupKind }) => groupKind === kinds.PREPROVISIONED_MACHINE_TEMPLATE),
    version: textAt(canonical, versionField),
    versionField,
    replicas,
    rollout: isControlPlane ? controlPlaneRollout(canonical) : poolRollout(canonical, replicas ?? 0),
    kubeadm: bootstrap && kubeadmOf(bootstrap),
    machineTemplate,
    inventory,
    hosts: inventory ? hostsOf(inventory) : [],
  };
}
