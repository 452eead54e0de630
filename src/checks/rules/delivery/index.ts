import type { IRule } from '../../rule';

export const deliveryRules: readonly IRule[] = [];
