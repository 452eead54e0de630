import { posix } from 'node:path';
import { textAt } from '../../support/fields';
import { compareText } from '../../support/json';
import type { Bootstrap } from './bootstrap';
import { type HostFile, hostFilesOf, hostPath } from './host-files';

/** A file in kubeadm's folder of patches. */
export interface Patch {
  readonly file: HostFile;
  /** Absent where kubeadm ignores the file, for its name. */
  readonly target?: string;
  /** Absent where the name has a `+` and then no type that kubeadm knows. */
  readonly type?: 'json' | 'merge' | 'strategic';
}

/** The patches of the first control plane host, or of the hosts that join. */
export interface PatchFolder {
  readonly field: string;
  readonly path?: string;
  /** In the order in which kubeadm applies them. */
  readonly patches: readonly Patch[];
}

export const KUBELET_TARGET = 'kubeletconfiguration';
export const PATCH_TARGETS = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  KUBELET_TARGET,
  'corednsdeployment',
];

const NAME = new RegExp(`^(?=.+\\.(?:json|yaml)$)(${PATCH_TARGETS.join('|')})[^.+]*(\\+)?(json|merge|strategic)?`);

export function patchIn(file: HostFile): Patch {
  const [, target, plus, type] = NAME.exec(posix.basename(file.path)) ?? [];
  return { file, target, type: (type ?? (plus ? undefined : 'strategic')) as Patch['type'] };
}

/** The files at any depth below a folder, in the order of their paths. */
export function filesUnder(bootstrap: Bootstrap, folder: string): HostFile[] {
  return [...hostFilesOf(bootstrap).values()]
    .filter(({ path }) => path.startsWith(posix.join(folder, '/')))
    .sort((a, b) => compareText(a.path, b.path));
}

export function patchFoldersOf(bootstrap: Bootstrap): PatchFolder[] {
  return [...(bootstrap.isControlPlane ? ['init'] : []), 'join'].map((phase) => {
    const field = `${phase}Configuration.patches.directory`;
    const written = textAt(bootstrap.spec, field);
    const path = written ? hostPath(written) : undefined;
    return { field, path, patches: path ? filesUnder(bootstrap, path).map(patchIn) : [] };
  });
}
