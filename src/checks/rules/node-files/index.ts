import type { IRule } from '../../rule';
import { containerdMirrors } from './containerd-mirrors';
import { invalidFile } from './invalid-file';
import { invalidPatch } from './invalid-patch';
import { invalidVolume } from './invalid-volume';
import { unmountedFile } from './unmounted-file';
import { unwrittenFile } from './unwritten-file';

export const nodeFileRules: readonly IRule[] = [
  invalidVolume,
  unmountedFile,
  unwrittenFile,
  invalidFile,
  invalidPatch,
  containerdMirrors,
];
