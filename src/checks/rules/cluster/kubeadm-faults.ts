import type { Fault } from '../../../manifests/fault';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import {
  type Bootstrap,
  type Kubeadm,
  kubeadmSpecs,
  machineGroups,
  nodeOf,
  type NodeView,
} from '../../../views/clusters';
import type { Violation } from '../../rule';

// A check names canonical fields. Each fault is reported on every object with that spec, at the written field.

const specsAlike = derived((manifests: ManifestSet) => [...groupBy(kubeadmSpecs(manifests), ({ shared }) => shared)]);

const groupsAlike = derived((manifests: ManifestSet) => [...groupBy(machineGroups(manifests), nodeOf)]);

/** Runs a check once on each distinct kubeadm spec. */
export function kubeadmFaults(manifests: ManifestSet, check: (bootstrap: Bootstrap) => readonly Fault[]): Violation[] {
  return specsAlike(manifests).flatMap(([bootstrap, users]) =>
    check(bootstrap).flatMap((fault) => users.map((kubeadm) => violationIn(kubeadm, fault))),
  );
}

/** Runs a check once on each distinct node of the control planes and pools. */
export function nodeFaults(manifests: ManifestSet, check: (node: NodeView) => readonly Fault[]): Violation[] {
  return groupsAlike(manifests).flatMap(([node, groups]) =>
    (node ? check(node) : []).flatMap((fault) => groups.map(({ kubeadm }) => violationIn(kubeadm as Kubeadm, fault))),
  );
}

export function violationIn(kubeadm: Kubeadm, fault: Fault): Violation {
  return { ...fault, object: kubeadm.object, field: kubeadm.field(fault.field) };
}
