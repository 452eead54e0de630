import type { IRule } from '../../rule';
import { dependencyCycle } from './dependency-cycle';
import { helmHook } from './helm-hook';
import { patchDropsOrder } from './patch-drops-order';
import { sopsUnderArgoCd } from './sops-under-argo-cd';
import { unheldPromotion } from './unheld-promotion';

export const deliveryRules: readonly IRule[] = [
  dependencyCycle,
  helmHook,
  patchDropsOrder,
  sopsUnderArgoCd,
  unheldPromotion,
];
