import type { IRule } from '../../rule';

export const clusterRules: readonly IRule[] = [];
