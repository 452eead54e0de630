import { entryOf } from '../../support/maps';
import {
  Call,
  type Code,
  Import,
  leavesOf,
  LocalPath,
  mapped,
  Member,
  type Statement,
  Template,
  Variable,
  Verbatim,
} from '../program/code';
import { Printer } from '../program/print';

/** A statement that makes a stack, a pool or an addon, with the later ones that patch it or suppress a rule on it. */
export interface Unit {
  readonly role: 'addon' | 'pool' | 'stack';
  readonly statement: Statement;
  readonly name: string;
  readonly options: Readonly<Record<string, Code>>;
  /** Absent for a stack itself. */
  readonly stack?: Unit;
  readonly followers: Statement[];
}

const ROLES: Readonly<Record<string, Unit['role']>> = { addAddon: 'addon', addWorkerPool: 'pool' };

/** The name of the method that a statement calls. */
export function methodOf({ code }: Statement): string {
  return code instanceof Call && code.callee instanceof Member ? String(code.callee.key) : '';
}

export function unitsOf(statements: readonly Statement[]): Unit[] {
  const units = new Map<Code, Unit>();
  for (const statement of statements) {
    const { code, variable } = statement;
    if (!(code instanceof Call)) continue;
    const { callee, args } = code;
    const method = methodOf(statement);
    if (method === 'addJsonPatch' || method === 'suppress') {
      const [subject, ...others] = leavesOf(code).filter((leaf) => leaf instanceof Variable);
      if (others.length === 0) units.get(subject)?.followers.push(statement);
      continue;
    }
    const isStack = callee instanceof Import && callee.name === 'PreprovisionedClusterStack';
    const stack = callee instanceof Member ? units.get(callee.owner) : undefined;
    const role = isStack ? 'stack' : stack && ROLES[method];
    if (!role) continue;
    const [id, options] = args.slice(-2) as [string, Unit['options']];
    units.set(variable, { role, statement, name: String(options.clusterName ?? id), options, stack, followers: [] });
  }
  return [...units.values()];
}

/** One way to write some code. Two with the same text mean the same. */
export interface Spelling<T = Code> {
  readonly code: T;
  readonly text: string;
}

const ids = new WeakMap<Variable, number>();
let lastId = 0;

/** @param own a variable that the code declares itself, so that its name plays no part */
export function spelling<T>(code: T, own?: Variable): Spelling<T> {
  const nameOf = (variable: Variable): string =>
    variable === own ? '#' : `#${entryOf(ids, variable, () => lastId++)}`;
  return { code, text: new Printer(nameOf).flat(code) };
}

/** A text cut at each place where a name stands as a word of its own. */
export function splitAtName(text: string, name: string): string[] {
  if (!text.includes(name)) return [text];
  return text.split(new RegExp(`(?<![A-Za-z\\d])${name.replace(/[^\w-]/g, '\\$&')}(?![A-Za-z\\d])`));
}

/**
 * Returns code that gets a name from an expression, wherever a text has it.
 *
 * @param names each name, with the expression that gives it
 */
export function withNamesOut(code: Code, ...names: (readonly [name: string, expression: string])[]): Code {
  return mapped(code, (leaf) => {
    const text = leaf instanceof LocalPath ? leaf.path : leaf;
    if (typeof text !== 'string') return leaf;
    let parts: (string | Verbatim)[] = [text];
    for (const [name, expression] of names) {
      const split = (part: string): (string | Verbatim)[] =>
        splitAtName(part, name).flatMap((piece, index) => (index > 0 ? [new Verbatim(expression), piece] : piece));
      parts = parts.flatMap((part) => (typeof part === 'string' ? split(part) : part)).filter(Boolean);
    }
    return parts.length > 1 ? new Template(parts) : (parts[0] ?? leaf);
  });
}

/** Counts how many owners can use each spelling, given the spellings of each. */
export function usersOf(choices: readonly (readonly Pick<Spelling, 'text'>[])[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const choice of choices) {
    for (const text of new Set(choice.map((each) => each.text))) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return counts;
}

/** The first of the spellings that most owners can use. */
export function mostUsed<T extends Pick<Spelling, 'text'>>(spellings: readonly T[], users: Map<string, number>): T {
  return spellings.reduce((best, each) => ((users.get(each.text) ?? 0) > (users.get(best.text) ?? 0) ? each : best));
}
