import type { IRule } from '../../rule';

export const operatorsRules: readonly IRule[] = [];
