import type { IRule } from '../../rule';
import { dependencyCycle } from './dependency-cycle';
import { helmHook } from './helm-hook';

export const deliveryRules: readonly IRule[] = [dependencyCycle, helmHook];
