import type { IRule } from '../../rule';
import { dependencyCycle } from './dependency-cycle';

export const deliveryRules: readonly IRule[] = [dependencyCycle];
