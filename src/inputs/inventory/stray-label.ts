import { InputError } from '../../files/input-error';
import type { ListedHost } from './group-tree';

/** A heading such as `Servers`, or a closing `Total`, is also a valid host name. Among full addresses it is suspect. */
export function refuseStrayLabel(hosts: readonly ListedHost[], otherwise: string): void {
  const words = hosts.filter(({ name }) => !/[.:\d]/.test(name));
  if (words.length === 0 || !hosts.some(({ name }) => /[.:]/.test(name))) return;
  const label = words.find(({ groups }) => groups.size === 0);
  if (label) {
    const problem = 'this single word among addresses looks like a heading. Remove it, or start it with #.';
    throw new InputError(label.origin(), `${problem} ${otherwise}`);
  }
}
