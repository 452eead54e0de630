import { isObject } from '../../support/json';

/** A name that the program declares. It is printed only if something uses it. */
export class Variable {
  constructor(public readonly hint: string) {}
}

/** A name that the program imports. */
export class Import {
  constructor(
    public readonly module: 'cdk8s' | 'cdk8s-preprovisioned' | 'node:fs',
    public readonly name: string,
  ) {}
}

/** `owner.key`, or `owner[index]`. */
export class Member {
  constructor(
    public readonly owner: Code,
    public readonly key: string | number,
    /** Whether its type allows it to be absent, although here it is not. */
    public readonly asserted = false,
  ) {}
}

/** `callee(args)`, or `new callee(args)`. */
export class Call {
  constructor(
    public readonly callee: Code,
    public readonly args: readonly Code[],
    public readonly constructs = false,
  ) {}
}

/** The path of a file or folder beside the program. */
export class LocalPath {
  constructor(public readonly path: string) {}
}

/** A text that the program names once if it stands in several places. */
export class SharedText {
  constructor(
    public readonly text: string,
    public readonly hint: string,
  ) {}
}

/** A call that is printed as another, shorter one that means the same. */
export class Shorthand {
  constructor(
    public readonly meaning: Code,
    public readonly short: Code,
    /** The line that declares what the short form calls, and what that line uses. */
    public readonly definition: { readonly text: string; readonly uses: Import },
  ) {}
}

// The classes from here on are only printed. They stand in a program that was rewritten after it ran.

/** Source that we wrote ourselves, and never a user's text. As a statement it is printed as it stands. */
export class Verbatim {
  constructor(
    public readonly text: string,
    public readonly uses: readonly Import[] = [],
  ) {}
}

/** A template literal. */
export class Template {
  constructor(public readonly parts: readonly (string | Verbatim)[]) {}
}

/** `...code`, as the value of any key in an object literal. */
export class Spread {
  constructor(public readonly code: Code) {}
}

/** An object literal with as many props to a line as fit. */
export class Packed {
  constructor(public readonly props: Code) {}
}

/** A function or a loop: `before head after { body }`. */
export class Block {
  constructor(
    public readonly before: string,
    public readonly head: Code,
    public readonly after: Verbatim,
    public readonly body: readonly Statement[],
  ) {}
}

/** One statement, with the variable that takes its value. */
export interface Statement {
  readonly code: Code;
  readonly variable: Variable;
  /** Whether a blank line comes before it. */
  readonly opensParagraph: boolean;
  /** What stands before the code in place of the variable, such as `return `. */
  readonly before?: string;
}

export function statementOf(code: Code, before?: string): Statement {
  return { code, variable: new Variable(''), opensParagraph: false, before };
}

/** An expression: JSON, with the classes above in any place. A key whose value is undefined is not there. */
export type Code = unknown;

const CLASSES = [
  Variable,
  Import,
  Member,
  Call,
  LocalPath,
  SharedText,
  Shorthand,
  Verbatim,
  Template,
  Spread,
  Packed,
  Block,
];

/** The entries of an object literal, or nothing for any other expression. */
export function entriesOf(code: Code): [string, Code][] | undefined {
  if (!isObject(code) || CLASSES.some((each) => code instanceof each)) return undefined;
  return Object.entries(code).filter(([, value]) => value !== undefined);
}

/** A copy of an expression with each of its innermost parts replaced. */
export function mapped(code: Code, replace: (leaf: Code) => Code): Code {
  const map = (part: Code): Code => mapped(part, replace);
  if (code instanceof Member) return new Member(map(code.owner), code.key, code.asserted);
  if (code instanceof Call) return new Call(map(code.callee), code.args.map(map), code.constructs);
  if (Array.isArray(code)) return code.map(map);
  const entries = entriesOf(code);
  return entries ? Object.fromEntries(entries.map(([key, value]) => [key, map(value)])) : replace(code);
}

/** The innermost parts of an expression. */
export function leavesOf(code: Code): Code[] {
  const leaves: Code[] = [];
  mapped(code, (leaf) => leaves.push(leaf));
  return leaves;
}

export function member(owner: Code, ...keys: readonly (string | number)[]): Code {
  return keys.reduce<Code>((code, key) => new Member(code, key), owner);
}

/** A member that is optional by its type, and known to be there. */
export function present(owner: Code, key: string): Code {
  return new Member(owner, key, true);
}

/** An export of this library, such as `Hosts.of`. */
export function library(path: string): Code {
  return imported('cdk8s-preprovisioned', path);
}

/** An export of cdk8s, such as `JsonPatch.add`. */
export function cdk8s(path: string): Code {
  return imported('cdk8s', path);
}

function imported(module: Import['module'], path: string): Code {
  const [name, ...keys] = path.split('.');
  return member(new Import(module, name), ...keys);
}

export function call(callee: Code, ...args: Code[]): Call {
  return new Call(callee, withoutTrailingGaps(args));
}

export function construct(callee: Code, ...args: Code[]): Call {
  return new Call(callee, withoutTrailingGaps(args), true);
}

function withoutTrailingGaps(args: Code[]): Code[] {
  return args.length > 0 && args.at(-1) === undefined ? withoutTrailingGaps(args.slice(0, -1)) : args;
}
