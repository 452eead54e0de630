import type { IRule } from '../../rule';

export const schemaRules: readonly IRule[] = [];
