import type { IRule } from '../../rule';

export const addonsRules: readonly IRule[] = [];
