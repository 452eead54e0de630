import { cel, type Expr } from '../../kubernetes/cel';
import { expandBind, nameOf, OPTIONAL_FIELD, parseCel, stringOf } from '../../kubernetes/cel/syntax';
import { parseQuantity } from '../../kubernetes/quantity';
import { parseVersion } from '../../kubernetes/semver';
import { entryOf } from '../../support/maps';
import { nearest } from '../../support/nearest';

export type Table = 'attributes' | 'capacity';

/** An attribute or capacity that a selector reads. */
export interface Read {
  readonly table: Table;
  /** `domain/id`. */
  readonly name: string;
}

/** Why the server or the scheduler refuses a selector. */
export interface SelectorFault {
  readonly message: string;
  readonly fix: string;
}

/** As much of a value's type as can be told. `dyn` is any type. */
interface Type {
  readonly name: string;
  readonly table?: Table;
  readonly domain?: string;
}

type Scope = ReadonlyMap<string, Type>;

/** A deeper tree is left to the server, so that reading it cannot overflow the stack. */
const MAX_DEPTH = 250;

const DYN: Type = { name: 'dyn' };
const BOOL: Type = { name: 'bool' };
const DEVICE_FIELDS: Scope = new Map([
  ['allowMultipleAllocations', BOOL],
  ['attributes', { name: 'map of domains', table: 'attributes' }],
  ['capacity', { name: 'map of domains', table: 'capacity' }],
  ['driver', { name: 'string' }],
]);
const CONSTANTS: Readonly<Record<string, string>> = { boolValue: 'bool', int64Value: 'int', stringValue: 'string' };
const RESULTS: ReadonlyMap<string, string> = new Map([
  ['compareTo', 'int'],
  ['lowerAscii', 'string'],
  ['quantity', 'quantity'],
  ['semver', 'version'],
]);
const GLOBAL_NAME =
  /^(bool|bytes|double|int|list|map|null_type|optional_type|string|type|uint|base64|cel|format|google|ip|kubernetes|lists|math|net|optional|sets|strings)$/;
const USUAL_FUNCTIONS = ['compareTo', 'isGreaterThan', 'isLessThan', 'lowerAscii', 'matches', 'quantity', 'semver'];
const LOOKALIKES = ['isQuantity', 'isSemver', 'upperAscii'];
const LOOK_UP = 'Write device.attributes["gpu.example.com"].model, with the domain in brackets and the id after it.';

/** What can be told about a selector without a device: the part of the server's type check that people trip over. */
export class SelectorAnalysis {
  /** Absent where the expression could not be read. */
  public tree?: Expr;
  public readonly reads: Read[] = [];
  public fault?: SelectorFault;
  public callsIncludes = false;
  /** Whether it calls `semver(text, true)`. */
  public normalizesVersions = false;
  private depth = 0;

  /** The one variable is `device`, and in v1alpha2 `attributes`, whose fields are not checked. */
  constructor(expression: string, variable: 'attributes' | 'device' = 'device') {
    const { tree, syntaxError } = parseCel(expression);
    this.tree = tree;
    if (syntaxError) this.refuse(`It is not valid CEL (${syntaxError}).`, 'Mend it, or build it with DeviceSelector.');
    const { name } = this.typeOf(tree, new Map([[variable, { name: variable }]]));
    if (name !== 'bool' && name !== 'dyn') this.refuse(`It gives a ${name}, not true or false.`, 'Compare the value.');
  }

  private refuse(message: string, fix: string): Type {
    this.fault ??= { message, fix };
    return DYN;
  }

  private typeOf(expr: Expr | undefined, scope: Scope): Type {
    if (this.depth > MAX_DEPTH) this.tree = undefined;
    if (!expr || !this.tree) return DYN;
    expandBind(expr);
    this.depth++;
    const type = this.typeOfKind(expr.exprKind, scope);
    this.depth--;
    return type;
  }

  private typeOfKind(kind: Expr['exprKind'], scope: Scope): Type {
    switch (kind.case) {
      case 'constExpr':
        return { name: CONSTANTS[kind.value.constantKind.case ?? ''] ?? 'dyn' };
      case 'identExpr':
        if (GLOBAL_NAME.test(kind.value.name)) return DYN;
        return (
          scope.get(kind.value.name) ?? this.refuse(`${kind.value.name} is not defined.`, `${LOOK_UP} Quote text.`)
        );
      case 'selectExpr': {
        const member = this.memberOf(this.typeOf(kind.value.operand, scope), kind.value.field);
        return kind.value.testOnly ? BOOL : member;
      }
      case 'callExpr':
        return this.callOf(kind.value.function, kind.value.target, kind.value.args, scope);
      case 'listExpr':
        for (const element of kind.value.elements) this.typeOf(element, scope);
        return DYN;
      case 'comprehensionExpr': {
        const { accuVar, accuInit, iterVar, iterRange, loopStep, result } = kind.value;
        this.typeOf(iterRange, scope);
        const inner = new Map([...scope, [iterVar, DYN], [accuVar, this.typeOf(accuInit, scope)]]);
        this.typeOf(loopStep, inner);
        return this.typeOf(result, inner);
      }
      default:
        return DYN;
    }
  }

  private memberOf({ name, table, domain }: Type, key: string | undefined): Type {
    if (key === undefined) return DYN;
    if (name === 'device') {
      const fix = `Use device.${nearest(key, DEVICE_FIELDS.keys()) ?? 'driver, device.attributes or device.capacity'}.`;
      return DEVICE_FIELDS.get(key) ?? this.refuse(`A device has no field ${key}.`, fix);
    }
    if (!table) return DYN;
    if (domain === undefined) {
      if (key.includes('/')) return this.refuse(`${key} is looked up as a domain, which no device has.`, LOOK_UP);
      return { name: 'map', table, domain: key };
    }
    this.reads.push({ table, name: `${domain}/${key}` });
    return table === 'capacity' ? { name: 'quantity' } : DYN;
  }

  private callOf(name: string, target: Expr | undefined, args: Expr[], outer: Scope): Type {
    const receiver = this.typeOf(target, outer);
    // Macros that the parser does not know, such as optMap, declare their variables in their leading arguments.
    const declared = target && args.length > 1 ? args.slice(0, -1).flatMap((each) => nameOf(each) ?? []) : [];
    const scope = new Map([...outer, ...declared.map((variable) => [variable, DYN] as const)]);
    const [left, right] = args.map((each) => this.typeOf(each, scope));
    if (name === '_[_]') return this.memberOf(left, stringOf(args[1]));
    if (/^_[<>=!]=?_$/.test(name)) return this.comparisonOf(name.slice(1, -1), left, right);
    if (name === OPTIONAL_FIELD) this.memberOf(receiver, stringOf(args[0]));
    if (name === 'includes') this.callsIncludes = true;
    if (name === 'semver' && args.length === 2) this.normalizesVersions = true;
    else this.checkCall(name, args.length === 1 ? stringOf(args[0]) : undefined);
    return { name: RESULTS.get(name) ?? 'dyn' };
  }

  private comparisonOf(operator: string, ...operands: Type[]): Type {
    const [left, right] = operands.map(({ name }) => name);
    const special = [left, right].find((name) => name === 'quantity' || name === 'version');
    const mismatched = left !== right && left !== 'dyn' && right !== 'dyn';
    if (special && (mismatched || /[<>]/.test(operator))) {
      const other = special === 'quantity' ? 'quantity("10Gi")' : 'semver("1.0.0")';
      const against = mismatched ? ` and a ${left === special ? right : left}` : '';
      this.refuse(`${operator} cannot compare a ${special}${against}.`, `Write .compareTo(${other}) ${operator} 0.`);
    } else if (mismatched) {
      const fix = operands.some(({ table }) => table) ? LOOK_UP : 'Compare values of one type.';
      this.refuse(`${operator} cannot compare a ${left} and a ${right}.`, fix);
    }
    return BOOL;
  }

  private checkCall(name: string, literal: string | undefined): void {
    const meant = [...USUAL_FUNCTIONS, ...LOOKALIKES].includes(name) ? undefined : nearest(name, USUAL_FUNCTIONS);
    if (meant) this.refuse(`There is no function ${name}.`, `Write ${meant}.`);
    if (literal === undefined) return;
    const shown = JSON.stringify(literal);
    if (name === 'quantity' && parseQuantity(literal) === undefined) {
      this.refuse(`${shown} is not a quantity, so the scheduler fails the Pod.`, 'Write it like 10Gi or 10G.');
    } else if (name === 'semver' && !parseVersion(literal)) {
      this.refuse(`${shown} is not a full version, so the scheduler fails the Pod.`, 'Write it like 8.0.0.');
    } else if (name === 'matches' && cel().isCelError(cel().run('"".matches(literal)', { literal }))) {
      this.refuse(`${shown} is not a regular expression.`, 'Write it in RE2 syntax.');
    }
  }
}

const analyses = new Map<string, SelectorAnalysis>();

/** The clusters of a fleet repeat their selectors, so each is read once. */
export function analysisOf(expression: string): SelectorAnalysis {
  return entryOf(analyses, expression, () => new SelectorAnalysis(expression));
}
