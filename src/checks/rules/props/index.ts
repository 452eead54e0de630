import type { IRule } from '../../rule';
import { emptyPool } from './empty-pool';
import { notedRules } from './noted';
import { skippedInInventory } from './skipped-in-inventory';
import { unknownProp } from './unknown-prop';
import { windowsLineEnds } from './windows-line-ends';

export const propsRules: readonly IRule[] = [
  ...notedRules,
  unknownProp,
  emptyPool,
  skippedInInventory,
  windowsLineEnds,
];
