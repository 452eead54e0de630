import * as kinds from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { follow, referencesOf } from '../../manifests/references';
import { listAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { distinctOfKind } from './distinct';
import { type Kubeadm, kubeadmOf } from './kubeadm';
import { type GroupSettings, groupSettings } from './settings';

/** A control plane or a worker pool, in any API version. A part that the set does not write is absent. */
export interface MachineGroup extends GroupSettings {
  /** A KubeadmControlPlane or a MachineDeployment. */
  readonly object: Manifest;
  readonly isControlPlane: boolean;
  /** Whether its machines are pre-provisioned hosts, and not another provider's. */
  readonly isPreprovisioned: boolean;
  readonly kubeadm?: Kubeadm;
  readonly machineTemplate?: Manifest;
  readonly inventory?: Manifest;
  /** How many entries its inventory has. */
  readonly hostCount: number;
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
  [kinds.KUBEADM_CONTROL_PLANE, kinds.KUBEADM_CONFIG_TEMPLATE].flatMap((kind) =>
    distinctOfKind(manifests, kind).map(kubeadmOf),
  ),
);

/** Like `follow`, but not to an object that is only said to exist, since its spec is unknown. */
export function followToSpec(manifests: ManifestSet, from: Manifest, to: kinds.GroupKind): Manifest | undefined {
  const target = follow(manifests, from, to);
  return target?.provided && target.json.spec === undefined ? undefined : target;
}

function groupOf(manifests: ManifestSet, object: Manifest, isControlPlane: boolean): MachineGroup {
  const bootstrap = isControlPlane ? object : followToSpec(manifests, object, kinds.KUBEADM_CONFIG_TEMPLATE);
  const machineTemplate = followToSpec(manifests, object, kinds.PREPROVISIONED_MACHINE_TEMPLATE);
  const inventory = machineTemplate && followToSpec(manifests, machineTemplate, kinds.PREPROVISIONED_INVENTORY);
  return {
    object,
    isControlPlane,
    isPreprovisioned: referencesOf(object).some(({ groupKind }) => groupKind === kinds.PREPROVISIONED_MACHINE_TEMPLATE),
    ...groupSettings(object),
    kubeadm: bootstrap && kubeadmOf(bootstrap),
    machineTemplate,
    inventory,
    hostCount: listAt(inventory?.json, 'spec.hosts').length,
  };
}
