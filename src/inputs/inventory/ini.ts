import { InputError } from '../../files/input-error';
import { type Group, GroupTree } from './group-tree';
import { addMention } from './host-pattern';
import { valueOf, wordsOf } from './ini-values';
import { refuseStrayLabel } from './stray-label';
import type { Origin, Variables } from './variables';

const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/;
const GROUP_NAME = /^([^:\]\s]+)\s*(?:#.*)?$/;

/** Reads Ansible's INI dialect, of which a plain list of addresses is the simplest case. */
export function parseIni(source: string, path: string): GroupTree {
  return new IniReader(new GroupTree(path)).read(source);
}

// No message quotes a line, since any part of one can be a password.
class IniReader {
  private readonly declared = new Set(['all', 'ungrouped']);
  /** Ansible adds a child to its parent only once the child has a section. */
  private readonly children: { parent: Group; name: string; origin: Origin }[] = [];
  private readonly withVariables = new Map<string, Origin>();
  private section?: { readonly group: Group; readonly holds: string };

  constructor(private readonly tree: GroupTree) {}

  public read(source: string): GroupTree {
    const { tree } = this;
    source.split(/\r\n?|\n/).forEach((line, index) => this.readLine(line.trim(), () => `${tree.path}:${index + 1}`));
    for (const [name, origin] of this.withVariables) this.declaredGroup(name, origin);
    for (const { parent, name, origin } of this.children) {
      tree.addChild(parent, this.declaredGroup(name, origin), origin);
    }
    if (!this.section && tree.variableNames.size === 0) {
      refuseStrayLabel([...tree.hosts.values()], 'If it is a host, put the line [all] at the top.');
    }
    return tree;
  }

  private declaredGroup(name: string, origin: Origin): Group {
    if (this.declared.has(name)) return this.tree.addGroup(name);
    throw new InputError(origin(), `this names a group that has no section of hosts or of children.`);
  }

  private readLine(line: string, origin: Origin): void {
    if (line === '' || line.startsWith('#') || line.startsWith(';')) return;
    const [, name, holds = 'hosts'] = SECTION.exec(line) ?? [];
    if (name) this.startSection(name, holds, origin);
    else if (line.startsWith('[') && line.endsWith(']')) {
      throw new InputError(origin(), 'a section is written as [name], with no spaces in it.');
    } else if (this.section?.holds === 'vars') this.readAssignment(line, this.section.group.variables, origin);
    else if (this.section?.holds === 'children') this.readChild(line, this.section.group, origin);
    else this.readHost(line, this.section?.group ?? this.tree.ungrouped, origin);
  }

  private startSection(name: string, holds: string, origin: Origin): void {
    if (!['hosts', 'children', 'vars'].includes(holds)) {
      throw new InputError(origin(), `a section is [${name}], [${name}:children] or [${name}:vars].`);
    }
    if (holds === 'vars') this.withVariables.set(name, origin);
    else this.declared.add(name);
    this.section = { group: this.tree.addGroup(name), holds };
  }

  private readChild(line: string, parent: Group, origin: Origin): void {
    const [, name] = GROUP_NAME.exec(line) ?? [];
    if (!name) throw new InputError(origin(), `expected the name of one group under [${parent.name}:children].`);
    this.children.push({ parent, name, origin });
  }

  private readHost(line: string, group: Group, origin: Origin): void {
    const [pattern, ...assignments] = wordsOf(line) ?? [];
    if (pattern === undefined) throw new InputError(origin(), 'a quote is not closed, or the line ends in \\.');
    if (pattern === '---' || /[^:]:$/.test(pattern)) {
      throw new InputError(origin(), 'this looks like YAML, or a title. Name a YAML inventory .yaml.');
    }
    if (/[,;=]/.test(pattern)) {
      const advice = 'Name a table .csv, and put variables after a host or under [name:vars].';
      throw new InputError(origin(), `expected one host at the start of the line. ${advice}`);
    }
    const variables: Variables = new Map();
    for (const assignment of assignments) this.readAssignment(assignment, variables, origin);
    addMention(this.tree, { pattern, group, variables, origin });
  }

  private readAssignment(text: string, variables: Variables, origin: Origin): void {
    const split = text.indexOf('=');
    if (split < 1) {
      const advice = 'Quote a value that has spaces, and start a title or a comment with #.';
      throw new InputError(origin(), `expected a variable as name=value. ${advice}`);
    }
    const value = valueOf(this.section?.holds === 'vars' ? text.slice(split + 1).trim() : text.slice(split + 1));
    this.tree.assign(variables, text.slice(0, split).trim(), { value, origin });
  }
}
