import { isIP } from 'node:net';
import { InputError } from '../../files/input-error';
import { booleanIn, dialect, numberIn } from '../../files/yaml-dialect';
import type { YamlDocument } from '../../files/yaml-reader';
import { childField } from '../../support/fields';
import { isObject } from '../../support/json';
import { onFirstUse } from '../../support/on-first-use';
import { type Group, GroupTree } from './group-tree';
import { addMention } from './host-pattern';
import { CONNECTION_VARIABLES, ENCRYPTED, type Origin, type Variables } from './variables';

const INTEGER = /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/;
const FLOAT = /^[-+]?((\d[\d_]*)?\.[\d_]*([eE][-+]\d+)?|\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/;

/** Reads a number that matches `syntax`. With colons it is in base 60, so `1:20` is 80. */
function numberLike(syntax: RegExp, source: string): number | undefined {
  if (!syntax.test(source)) return undefined;
  if (!source.includes(':')) return numberIn(source);
  const parts = source.replace(/[-+_]/g, '').split(':');
  return (source.startsWith('-') ? -1 : 1) * parts.reduce((sum, part) => sum * 60 + Number(part), 0);
}

function floatIn(source: string): number | undefined {
  if (/^[-+]?\.(inf|Inf|INF)$/.test(source)) return source.startsWith('-') ? -Infinity : Infinity;
  return /^\.(nan|NaN|NAN)$/.test(source) ? NaN : numberLike(FLOAT, source);
}

/** YAML 1.1 as Ansible reads it: `y` and `n` are text, and there are two tags of its own. Dates stay text. */
export const ansibleDialect = onFirstUse(() =>
  dialect(
    {
      bool: (source) => (source.length > 1 ? booleanIn(source) : undefined),
      int: (source) => numberLike(INTEGER, source),
      float: floatIn,
    },
    { '!vault': () => ENCRYPTED, '!unsafe': (source) => source },
  ),
);

/** A value in a YAML document. */
export class YamlNode {
  constructor(
    private readonly document: YamlDocument,
    public readonly value: unknown = document.value,
    private readonly field: () => string = () => '',
  ) {}

  public readonly origin = (): string => this.document.originOf(this.field());

  /** The entries of a map, where nothing at all counts as an empty one. */
  public entries(expected: string): [string, YamlNode][] {
    if (this.value === null) return [];
    if (!isObject(this.value)) throw new InputError(this.origin(), `expected ${expected}.`);
    return Object.entries(this.value).map(([key, value]) => [
      key,
      new YamlNode(this.document, value, () => childField(this.field(), key)),
    ]);
  }

  /** The same, where a lone name stands for a map of that one key. */
  public names(expected: string): [string, YamlNode][] {
    if (typeof this.value !== 'string') return this.entries(expected);
    return [[this.value, new YamlNode(this.document, null, this.field)]];
  }
}

export function readVariables(tree: GroupTree, node: YamlNode, into: Variables = new Map()): Variables {
  for (const [name, variable] of node.entries('variables, each as "name: value"')) tree.assign(into, name, variable);
  return into;
}

/** Ansible takes a host that is indented too far for a variable of the host above it, and says nothing. */
function refuseHostAmong(variables: Variables, neighbour?: string): Variables {
  const stem = (name?: string): string | undefined => name?.replace(/\d+/g, '0');
  for (const [name, { value, origin }] of variables) {
    if (value !== null && !isObject(value)) continue;
    const hasAddress = value !== null && CONNECTION_VARIABLES.address.some((each) => each in value);
    const isHost =
      isIP(name) !== 0 ||
      (/\d/.test(name) && stem(name) === stem(neighbour)) ||
      (value === null ? /\W/.test(name) : hasAddress && /[\W\d]/.test(name));
    if (isHost) throw misplacedHost(origin, 'variable');
  }
  return variables;
}

function misplacedHost(origin: Origin, readAs: string): InputError {
  const advice = `Put it directly below "hosts:". If it is a ${readAs}, rename it.`;
  return new InputError(origin(), `this looks like a host, but its place makes it a ${readAs}. ${advice}`);
}

function readGroup(tree: GroupTree, name: string, node: YamlNode): Group {
  if (node.value === null && isIP(name)) throw misplacedHost(node.origin, 'group');
  const group = tree.addGroup(name);
  for (const [key, section] of node.entries('a group, with the keys hosts, children or vars')) {
    if (key === 'vars') refuseHostAmong(readVariables(tree, section, group.variables));
    else if (key === 'children') {
      for (const [childName, child] of section.names('groups as keys, each ending in a colon')) {
        tree.addChild(group, readGroup(tree, childName, child), child.origin);
      }
    } else if (key === 'hosts') {
      for (const [pattern, host] of section.names('hosts as keys, each ending in a colon and with no dash before it')) {
        const variables = refuseHostAmong(readVariables(tree, host), pattern);
        addMention(tree, { pattern, group, variables, origin: host.origin });
      }
    } else {
      // Ansible warns and goes on without whatever is below the key.
      throw new InputError(section.origin(), `the group ${name} can hold only the keys hosts, children and vars.`);
    }
  }
  return group;
}

export function readAnsibleYaml([document, second]: readonly YamlDocument[], path: string): GroupTree {
  if (second) throw new InputError(second.originOf(), 'an Ansible inventory is one YAML document.');
  const tree = new GroupTree(path);
  const groups = document ? new YamlNode(document).entries('groups as keys, as in an Ansible inventory') : [];
  for (const [name, node] of groups) {
    if ((name === 'plugin' && typeof node.value === 'string') || name === '_meta') {
      const advice = 'Save its hosts with "ansible-inventory --list --yaml", and read that file.';
      throw new InputError(node.origin(), `this belongs to a dynamic inventory. ${advice}`);
    }
    readGroup(tree, name, node);
  }
  return tree;
}
