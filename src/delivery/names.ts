import { createHash } from 'node:crypto';

const MAX_LABEL_LENGTH = 63;

export function isDnsLabel(name: string): boolean {
  return name.length <= MAX_LABEL_LENGTH && /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(name);
}

/** The name of a Flux or Argo CD object. Both put it in a label's value, so a longer one ends in a hash. */
export function controllerObjectName(...words: readonly string[]): string {
  const name = words.join('-');
  if (name.length <= MAX_LABEL_LENGTH) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${name.slice(0, MAX_LABEL_LENGTH - hash.length - 1).replace(/[.-]+$/, '')}-${hash}`;
}
