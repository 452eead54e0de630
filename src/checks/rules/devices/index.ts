import type { IRule } from '../../rule';

export const devicesRules: readonly IRule[] = [];
