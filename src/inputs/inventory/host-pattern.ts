import { InputError } from '../../files/input-error';
import type { Group, GroupTree } from './group-tree';
import { MAX_HOSTS } from './limits';
import type { Origin, Variables } from './variables';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const MAX_PATTERN_LENGTH = 512;
const BRACKETED_WITH_PORT = /^\[(.+)\]:(\d+)$/;
const WITH_PORT = /^((?:[^:[\]]|\[[^\]]*\])+):(\d+)$/;
const BOUNDS = /^(?:(\d*):(\d+)|([a-z]):([a-z]))(?::0*([1-9]\d*))?$/i;

/** The texts that one part of a pattern stands for. They are counted before any is made. */
interface Sequence {
  readonly length: number;
  at(index: number): string;
}

function sequenceOf(bounds: string, origin: Origin): Sequence {
  const [matched, from, to, fromLetter, toLetter, stride = '1'] = BOUNDS.exec(bounds) ?? [];
  if (!matched) throw new InputError(origin(), 'a range is written as [1:20], [01:20], [a:f] or [1:20:2].');
  const [first, last] = fromLetter ? [LETTERS.indexOf(fromLetter), LETTERS.indexOf(toLetter)] : [+from, +to];
  if (first > last) throw new InputError(origin(), `the range [${bounds}] ends before it begins.`);
  if (!Number.isSafeInteger(last)) throw new InputError(origin(), `the range [${bounds}] has too many digits.`);
  const width = /^0\d/.test(from ?? '') ? from.length : 0;
  if (width && to.length !== width) {
    throw new InputError(origin(), `the range [${bounds}] has leading zeros, so both ends need ${width} digits.`);
  }
  const spell = (value: number): string => (fromLetter ? LETTERS[value] : String(value).padStart(width, '0'));
  return { length: Math.floor((last - first) / +stride) + 1, at: (index) => spell(first + index * +stride) };
}

/** Writes out Ansible's ranges, as in `rack[a:c]-node[01:20]`. */
function expand(pattern: string, origin: Origin): string[] {
  if (!pattern.includes('[')) return [pattern];
  const parts = pattern
    .split(/\[([^\]]*)\]/)
    .map((part, index): Sequence => (index % 2 ? sequenceOf(part, origin) : { length: 1, at: () => part }));
  const count = parts.reduce((product, { length }) => product * length, 1);
  if (count > MAX_HOSTS) {
    throw new InputError(origin(), `this range holds ${count} hosts, and the limit is ${MAX_HOSTS}.`);
  }
  return parts.reduce(
    (heads, { length, at }) => heads.flatMap((head) => Array.from({ length }, (_, index) => head + at(index))),
    [''],
  );
}

/** One place where an Ansible inventory names hosts. */
export interface Mention {
  /** A name or an address, with optional ranges and port. */
  readonly pattern: string;
  readonly group: Group;
  readonly variables: Variables;
  readonly origin: Origin;
}

export function addMention(tree: GroupTree, { pattern, group, variables, origin }: Mention): void {
  if (pattern === '' || pattern.length > MAX_PATTERN_LENGTH) {
    throw new InputError(origin(), `a host name has 1 to ${MAX_PATTERN_LENGTH} characters.`);
  }
  const [, names = pattern, port] = BRACKETED_WITH_PORT.exec(pattern) ?? WITH_PORT.exec(pattern) ?? [];
  const portVariable: Variables = new Map();
  if (port) tree.assign(portVariable, 'ansible_port', { value: Number(port), origin });

  for (const name of expand(names, origin)) {
    // Ansible takes `name:port` only from a host's first mention.
    const isNew = !tree.hosts.has(name);
    const { assignments } = tree.addHost(name, group, origin);
    if (port && isNew) assignments.push(portVariable);
    // And it gives a host's variables to the group of the same name, if there is one by now.
    const namesake = tree.groups.get(name);
    if (namesake) variables.forEach((variable, key) => namesake.variables.set(key, variable));
    else if (variables.size > 0) assignments.push(variables);
  }
}
