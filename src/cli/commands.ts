import type { Command } from './command';

/** Each command loads only its own code, which for `plan` is a fraction of the whole. */
export const COMMANDS: Readonly<Record<string, () => Command>> = {
  check: () => require('./check').check,
  plan: () => require('./plan').plan,
  graph: () => require('./graph').graph,
  images: () => require('./images').images,
  adopt: () => require('./adopt').adopt,
};
