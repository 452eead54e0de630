import { type Kubeadm, kubeadmSpecs } from '../../../manifests/clusters';
import type { ManifestSet } from '../../../manifests/manifest-set';
import type { Violation } from '../../rule';
import type { Fault } from '../../schema/problem';

/** Runs a check on each kubeadm spec. The check names fields of the canonical spec, which become the written ones. */
export function kubeadmFaults(manifests: ManifestSet, check: (kubeadm: Kubeadm) => readonly Fault[]): Violation[] {
  return kubeadmSpecs(manifests).flatMap((kubeadm) =>
    check(kubeadm).map((fault) => ({ ...fault, object: kubeadm.object, field: kubeadm.field(fault.field) })),
  );
}
