import type { Fault } from '../../../manifests/fault';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { type Bootstrap, type Kubeadm, kubeadmSpecs, type MachineGroup, machineGroups } from '../../../views/clusters';
import type { Violation } from '../../rule';

// A check names canonical fields. Each fault is reported on every object with that spec, at the written field.

/** What the groups that share a kubeadm spec can differ in. */
export type Machines = Pick<MachineGroup, 'isPreprovisioned' | 'version'>;

const specsAlike = derived((manifests: ManifestSet) => [...groupBy(kubeadmSpecs(manifests), ({ shared }) => shared)]);

const groupsAlike = derived((manifests: ManifestSet) =>
  [...groupBy(machineGroups(manifests), ({ kubeadm }) => kubeadm?.shared).values()].flatMap((groups) => [
    ...groupBy(groups, ({ isPreprovisioned, version }) => `${isPreprovisioned} ${version}`).values(),
  ]),
);

/** Runs a check once on each distinct kubeadm spec. */
export function kubeadmFaults(manifests: ManifestSet, check: (bootstrap: Bootstrap) => readonly Fault[]): Violation[] {
  return specsAlike(manifests).flatMap(([bootstrap, users]) =>
    check(bootstrap).flatMap((fault) => users.map((kubeadm) => violationIn(kubeadm, fault))),
  );
}

/** Runs a check once on each distinct way in which a control plane or a pool uses a kubeadm spec. */
export function machineFaults(
  manifests: ManifestSet,
  check: (bootstrap: Bootstrap, machines: Machines) => readonly Fault[],
): Violation[] {
  return groupsAlike(manifests).flatMap((groups) => {
    const faults = groups[0].kubeadm ? check(groups[0].kubeadm.shared, groups[0]) : [];
    return faults.flatMap((fault) => groups.map(({ kubeadm }) => violationIn(kubeadm as Kubeadm, fault)));
  });
}

export function violationIn(kubeadm: Kubeadm, fault: Fault): Violation {
  return { ...fault, object: kubeadm.object, field: kubeadm.field(fault.field) };
}
