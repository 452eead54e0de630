import type { IRule } from '../../rule';
import { dependencyCycle } from './dependency-cycle';
import { helmHook } from './helm-hook';
import { sopsUnderArgoCd } from './sops-under-argo-cd';

export const deliveryRules: readonly IRule[] = [dependencyCycle, helmHook, sopsUnderArgoCd];
