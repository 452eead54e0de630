import type { IRule } from '../../rule';

export const referencesRules: readonly IRule[] = [];
