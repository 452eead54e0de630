import type { PropProblem } from '../../core/prop-problems';
import type { NodeFile } from './node-file';

/** Where the scripts of this library go on a host. */
export const SCRIPT_FOLDER = '/etc/cdk8s-preprovisioned';

/** A problem, and the two settings that make it together, if two do. Each is named as in `Merged.origins`. */
export interface Clash extends PropProblem {
  readonly between?: readonly string[];
}

/** What one feature puts on a host. */
export interface NodeSetup {
  readonly files?: readonly NodeFile[];
  readonly preKubeadmCommands?: readonly string[];
  readonly postKubeadmCommands?: readonly string[];
  /** Whether containerd must be restarted to see it. */
  readonly restartsContainerd?: boolean;
  /** The folder of kubeadm patches that some of its files are in. */
  readonly patchFolder?: string;
  /** The phases that `kubeadm init` leaves out. */
  readonly skipPhases?: readonly string[];
  readonly problems?: readonly Clash[];
}

export function tooOldFor(feature: string, firstMinor: number, minor: number): PropProblem[] {
  if (minor >= firstMinor) return [];
  const message = `${feature} needs Kubernetes 1.${firstMinor} or later, and these nodes run 1.${minor}.`;
  return [{ rule: 'unsupported-prop', field: '', message, fix: 'Raise the Kubernetes version, or leave it out.' }];
}
