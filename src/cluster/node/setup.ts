import type { NodeFile } from './node-file';

/** Where the scripts of this library go on a host. */
export const SCRIPT_FOLDER = '/etc/cdk8s-preprovisioned';

/** What one feature puts on a host. */
export interface NodeSetup {
  readonly files?: readonly NodeFile[];
  readonly preKubeadmCommands?: readonly string[];
  readonly postKubeadmCommands?: readonly string[];
  /** Whether containerd must be restarted to see it. */
  readonly restartsContainerd?: boolean;
}
