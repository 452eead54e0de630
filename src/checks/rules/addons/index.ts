import type { IRule } from '../../rule';
import { addonDuplicate } from './addon-duplicate';
import { addonEndpoint } from './addon-endpoint';
import { addonHelmHook } from './addon-helm-hook';
import { addonInterface } from './addon-interface';
import { addonPayload } from './addon-payload';
import { addonSecretType } from './addon-secret-type';
import { addonSize } from './addon-size';
import { cniPool } from './cni-pool';
import { encryptedFileNeedsFleet } from './encrypted-file-needs-fleet';
import { metalLbOverlap } from './metallb-overlap';
import { metalLbRange } from './metallb-range';
import { metalLbUnadvertised } from './metallb-unadvertised';
import { noCni } from './no-cni';
import { noKubeProxy } from './no-kube-proxy';
import { sharedAddonSkipsWave } from './shared-addon-skips-wave';
import { sshKeySource } from './ssh-key-source';
import { tooManyPods } from './too-many-pods';
import { twoCnis } from './two-cnis';

export const addonsRules: readonly IRule[] = [
  addonSecretType,
  addonSize,
  cniPool,
  tooManyPods,
  addonEndpoint,
  addonInterface,
  metalLbRange,
  metalLbOverlap,
  metalLbUnadvertised,
  addonPayload,
  addonDuplicate,
  sharedAddonSkipsWave,
  addonHelmHook,
  noCni,
  twoCnis,
  noKubeProxy,
  encryptedFileNeedsFleet,
  sshKeySource,
];
