import type { IRule } from '../../rule';
import { addonDuplicate } from './addon-duplicate';
import { addonHelmHook } from './addon-helm-hook';
import { addonPayload } from './addon-payload';
import { addonSecretType } from './addon-secret-type';
import { addonSize } from './addon-size';
import { cniPool } from './cni-pool';
import { encryptedFileNeedsFleet } from './encrypted-file-needs-fleet';
import { metalLbOverlap } from './metallb-overlap';
import { metalLbRange } from './metallb-range';
import { noCni } from './no-cni';
import { sshKeySource } from './ssh-key-source';

export const addonsRules: readonly IRule[] = [
  addonSecretType,
  addonSize,
  cniPool,
  metalLbRange,
  metalLbOverlap,
  addonPayload,
  addonDuplicate,
  addonHelmHook,
  noCni,
  encryptedFileNeedsFleet,
  sshKeySource,
];
