import * as cdk8s from 'cdk8s';
import * as fs from 'node:fs';
import * as l1 from '../../../imports';
import * as checks from '../../checks';
import * as cluster from '../../cluster';
import * as delivery from '../../delivery';
import * as devices from '../../devices';
import * as inventory from '../../inputs/inventory';
import * as operators from '../../operators';
import { type JsonObject, setKey } from '../../support/json';
import {
  Call,
  type Code,
  entriesOf,
  Import,
  LocalPath,
  Member,
  SharedText,
  Shorthand,
  type Statement,
  Variable,
} from './code';
import type { SideFiles } from './side-files';
import { sourceOf } from './source';

const MODULES: Readonly<Record<Import['module'], object>> = {
  'node:fs': fs,
  cdk8s,
  'cdk8s-preprovisioned': { ...l1, ...checks, ...cluster, ...delivery, ...devices, ...inventory, ...operators },
};

/** A program that runs each statement as it is added, so the printed source is known to work. */
export class Program {
  private statements: Statement[] = [];
  private readonly values = new Map<Variable, unknown>();
  private opensParagraph = false;

  constructor(public readonly files: SideFiles) {}

  /** Runs a statement and adds it. `hint` names the variable, should a later statement need one. */
  public add(code: Code, hint = ''): Variable {
    const value = this.valueOf(code);
    const variable = this.addUnrun(code, hint);
    this.values.set(variable, value);
    return variable;
  }

  public addUnrun(code: Code, hint = ''): Variable {
    const variable = new Variable(hint);
    this.statements.push({ code, variable, opensParagraph: this.opensParagraph });
    this.opensParagraph = false;
    return variable;
  }

  public startParagraph(): void {
    this.opensParagraph = true;
  }

  /** Replaces the statements by others that do the same. They do not run. */
  public rewrite(how: (statements: readonly Statement[]) => readonly Statement[]): void {
    this.statements = [...how(this.statements)];
  }

  public get source(): string {
    return sourceOf(this.statements);
  }

  public valueOf<T = unknown>(code: Code): T {
    return this.evaluate(code) as T;
  }

  private evaluate(code: Code): unknown {
    if (code instanceof Variable) return this.values.get(code);
    if (code instanceof Import) return Reflect.get(MODULES[code.module], code.name);
    if (code instanceof Member) return Reflect.get(this.valueOf<object>(code.owner), code.key);
    if (code instanceof LocalPath) return this.files.placeOf(code);
    if (code instanceof SharedText) return code.text;
    if (code instanceof Shorthand) return this.evaluate(code.meaning);
    if (code instanceof Call) return this.invoke(code);
    if (Array.isArray(code)) return code.map((item) => this.evaluate(item));
    const entries = entriesOf(code);
    if (!entries) return code;
    const object: JsonObject = {};
    for (const [key, value] of entries) setKey(object, key, this.evaluate(value));
    return object;
  }

  private invoke({ callee, args, constructs }: Call): unknown {
    const values = this.valueOf<unknown[]>(args);
    if (constructs) return Reflect.construct(this.valueOf<new () => unknown>(callee), values);
    if (!(callee instanceof Member)) return Reflect.apply(this.valueOf<() => unknown>(callee), undefined, values);
    const owner = this.valueOf<object>(callee.owner);
    return Reflect.apply(Reflect.get(owner, callee.key), owner, values);
  }
}
