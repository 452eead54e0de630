import { InputError } from '../../files/input-error';
import { compareText } from '../../support/json';
import { entryOf } from '../../support/maps';
import { MAX_GROUP_DEPTH, MAX_HOSTS, MAX_MENTIONS } from './limits';
import type { Skipped } from './skipped';
import { CONNECTION_VARIABLES, type Origin, type Variable, type Variables } from './variables';

/** A host as its file lists it. */
export interface ListedHost {
  readonly name: string;
  readonly origin: Origin;
  /** The groups that list it themselves. */
  readonly groups: Set<Group>;
  /** What each of its mentions assigns. The last one counts. */
  readonly assignments: Variables[];
  /** A file of its own variables that could not be read. */
  encryptedFile?: string;
  /** Set for a table's row whose address is missing, wrong, or another device's too. Its name is then its origin. */
  addressCell?: string;
}

export interface Group {
  readonly name: string;
  readonly hosts: Set<ListedHost>;
  readonly children: Set<Group>;
  /** Each parent, with the place that makes it one. */
  readonly parents: Map<Group, Origin>;
  readonly variables: Variables;
  /** From `group_vars/`, which outranks the inventory's own group variables. */
  readonly fileVariables: Variables;
  depth?: number;
}

const CONNECTION_NAMES = new Set<string>(Object.values(CONNECTION_VARIABLES).flat());

/** Hosts, groups and variables with Ansible's rules of membership and precedence. Every format is read into one. */
export class GroupTree {
  public readonly hosts = new Map<string, ListedHost>();
  public readonly groups = new Map<string, Group>();
  public readonly variableNames = new Set<string>();
  public readonly all: Group;
  public readonly ungrouped: Group;
  /** The files in `group_vars/` that could not be read. */
  public readonly encryptedFiles = new Map<string, Group>();
  /** What the program has chosen hosts by. */
  public readonly selectedBy = { group: false, variables: new Set<string>() };
  public skipped?: (isInPool: (address: string) => boolean) => Skipped[];
  private readonly inherited = new Map<Group, readonly Group[]>();
  private mentions = 0;

  /** @param fold gives one spelling to names and values that the format does not tell apart */
  constructor(
    public readonly path: string,
    public readonly fold: (text: string) => string = (text) => text,
  ) {
    this.all = this.addGroup('all');
    this.ungrouped = this.addGroup('ungrouped');
  }

  public addGroup(name: string): Group {
    return entryOf(this.groups, this.fold(name), () => ({
      name,
      hosts: new Set(),
      children: new Set(),
      parents: new Map(),
      variables: new Map(),
      fileVariables: new Map(),
    }));
  }

  public addChild(parent: Group, child: Group, origin: Origin): void {
    if (child === this.all) throw new InputError(origin(), 'the group all holds every group, so it cannot be a child.');
    parent.children.add(child);
    child.parents.set(parent, origin);
  }

  public addHost(name: string, group: Group, origin: Origin): ListedHost {
    const host = entryOf(this.hosts, name, () => ({ name, origin, groups: new Set<Group>(), assignments: [] }));
    if (this.hosts.size > MAX_HOSTS || ++this.mentions > MAX_MENTIONS) {
      const limit = `${MAX_HOSTS} hosts, named ${MAX_MENTIONS} times in all`;
      throw new InputError(origin(), `an inventory holds at most ${limit}. Split it.`);
    }
    if (group !== this.all && group !== this.ungrouped) {
      host.groups.add(group);
      group.hosts.add(host);
    }
    return host;
  }

  public assign(variables: Variables, name: string, variable: Variable): void {
    const key = this.fold(name);
    if (!CONNECTION_NAMES.has(key) && CONNECTION_NAMES.has(key.toLowerCase())) {
      throw new InputError(variable.origin(), `Ansible ignores ${name}. Write it as ${key.toLowerCase()}.`);
    }
    this.variableNames.add(key);
    variables.set(key, variable);
  }

  /** Call once every host and group is in. */
  public complete(): this {
    for (const host of this.hosts.values()) {
      this.all.hosts.add(host);
      if (host.groups.size > 0) continue;
      host.groups.add(this.ungrouped);
      this.ungrouped.hosts.add(host);
    }
    this.all.depth = 0;
    for (const group of this.groups.values()) this.depthOf(group, []);
    return this;
  }

  /** A group's own hosts, then those of its children, level by level. */
  public hostsOf(group: Group): ListedHost[] {
    const [groups, hosts] = [new Set([group]), new Set<ListedHost>()];
    for (const each of groups) {
      for (const host of each.hosts) hosts.add(host);
      for (const child of each.children) groups.add(child);
    }
    return [...hosts];
  }

  /** The variables that apply to a host, the strongest first. */
  public scopesOf(host: ListedHost): Variables[] {
    const lines = [...host.groups].map((group) => entryOf(this.inherited, group, () => this.lineOf(group)));
    const groups = lines.length === 1 ? lines[0] : [...new Set(lines.flat())].sort(strongestFirst);
    return [
      ...[...host.assignments].reverse(),
      ...groups.map(({ fileVariables }) => fileVariables),
      ...groups.map(({ variables }) => variables),
    ].filter(({ size }) => size > 0);
  }

  /** The files of a host and of its groups that could not be read. */
  public encryptedFilesOf(host: ListedHost): string[] {
    const files = host.encryptedFile ? [host.encryptedFile] : [];
    if (this.encryptedFiles.size === 0) return files;
    const groups = withAncestors([this.all, ...host.groups]);
    return files.concat([...this.encryptedFiles].flatMap(([file, group]) => (groups.has(group) ? file : [])));
  }

  /** Those of a group and its ancestors that have variables. */
  private lineOf(group: Group): Group[] {
    const line = withAncestors([this.all, group]);
    return [...line].filter(({ variables, fileVariables }) => variables.size + fileVariables.size).sort(strongestFirst);
  }

  private depthOf(group: Group, below: readonly Group[]): number {
    if (group.depth !== undefined) return group.depth;
    let depth = 1;
    for (const [parent, origin] of group.parents) {
      const path = [...below, group];
      if (path.includes(parent)) throw new InputError(origin(), `the group ${parent.name} would contain itself.`);
      depth = Math.max(depth, path.length > MAX_GROUP_DEPTH ? Infinity : this.depthOf(parent, path) + 1);
      if (depth > MAX_GROUP_DEPTH) throw new InputError(origin(), `groups nest at most ${MAX_GROUP_DEPTH} deep.`);
    }
    return (group.depth = depth);
  }
}

function withAncestors(groups: readonly Group[]): Set<Group> {
  const line = new Set(groups);
  for (const each of line) for (const parent of each.parents.keys()) line.add(parent);
  return line;
}

function priorityOf({ variables }: Group): number {
  const variable = variables.get('ansible_group_priority');
  const priority = Math.trunc(Number(String(variable?.value ?? 1)));
  if (variable && Number.isNaN(priority)) {
    throw new InputError(variable.origin(), 'ansible_group_priority must be a whole number.');
  }
  return priority;
}

function strongestFirst(a: Group, b: Group): number {
  return (b.depth ?? 0) - (a.depth ?? 0) || priorityOf(b) - priorityOf(a) || compareText(b.name, a.name);
}
