// What Kubernetes adds to CEL's syntax, spelt in what the library's parser knows.
import { remembered } from '../../support/on-first-use';
import { cel, type Expr } from './library';

/** The method that stands for `.?field` and `[?key]`. */
export const OPTIONAL_FIELD = 'optionalField';

/** `?x` in brackets is parsed as `MARK ? 0 : x`, since that reaches as far as the `?` does. */
const MARK = '__optional';

/** Strings and comments come first, so that nothing inside them is taken for syntax. */
const TOKEN =
  /\b[rR](?:"[^"\n]*"|'[^'\n]*')(?!["'])|"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\.\?\s*(\w+)|([[{,]\s*)\?|`/g;

/** An expression's tree, or its syntax error, or neither where only the server can judge it. */
export interface Parsed {
  readonly tree?: Expr;
  readonly syntaxError?: string;
}

export function parseCel(expression: string): Parsed {
  let readable = true;
  const source = expression.replace(TOKEN, (token, field, bracket) => {
    if (token === '`') readable = false;
    if (token.startsWith('//')) return '';
    return field ? `.${OPTIONAL_FIELD}("${field}")` : bracket ? `${bracket}${MARK} ? 0 : ` : token;
  });
  if (!readable) return {};
  try {
    const tree = cel().parse(source).expr;
    if (source.includes(MARK)) visit(tree, expandMarks);
    return { tree };
  } catch (error) {
    return error instanceof RangeError ? {} : { syntaxError: (error as Error).message.replace(/^<input>:/, '') };
  }
}

export function stringOf(expr: Expr | undefined): string | undefined {
  const constant = expr?.exprKind.case === 'constExpr' ? expr.exprKind.value.constantKind : undefined;
  return constant?.case === 'stringValue' ? constant.value : undefined;
}

export function nameOf(expr: Expr | undefined): string | undefined {
  return expr?.exprKind.case === 'identExpr' ? expr.exprKind.value.name : undefined;
}

export function partsOf({ exprKind: kind }: Expr): Expr[] {
  const parts = (): (Expr | undefined)[] => {
    switch (kind.case) {
      case 'selectExpr':
        return [kind.value.operand];
      case 'listExpr':
        return kind.value.elements;
      case 'structExpr':
        return kind.value.entries.flatMap(({ keyKind: key, value }) =>
          key.case === 'mapKey' ? [key.value, value] : value,
        );
      case 'callExpr':
        return [kind.value.target, ...kind.value.args];
      case 'comprehensionExpr': {
        const { iterRange, accuInit, loopCondition, loopStep, result } = kind.value;
        return [iterRange, accuInit, loopCondition, loopStep, result];
      }
      default:
        return [];
    }
  };
  return parts().filter((part) => part !== undefined);
}

/** Calls `change` on each node, the inner ones first. */
export function visit(expr: Expr, change: (expr: Expr) => void): void {
  for (const part of partsOf(expr)) visit(part, change);
  change(expr);
}

const templates = remembered((text) => cel().parse(text).expr);

/** A template's tree, in which `_0`, `_1` and so on stand for the given parts. */
function filled(template: string, parts: readonly (Expr | undefined)[]): Expr {
  const tree = structuredClone(templates(template));
  const partFor = (name = ''): Expr | undefined => (/^_\d$/.test(name) ? parts[Number(name[1])] : undefined);
  visit(tree, (expr) => {
    const kind = expr.exprKind;
    if (kind.case === 'comprehensionExpr')
      kind.value.iterVar = nameOf(partFor(kind.value.iterVar)) ?? kind.value.iterVar;
    expr.exprKind = partFor(nameOf(expr))?.exprKind ?? kind;
  });
  return tree;
}

function marked(expr: Expr | undefined): Expr | undefined {
  const call = expr?.exprKind.case === 'callExpr' ? expr.exprKind.value : undefined;
  return nameOf(call?.args[0]) === MARK ? call?.args[2] : undefined;
}

function expandMarks(expr: Expr): void {
  const kind = expr.exprKind;
  const present = (part: Expr | undefined): Expr => filled('optional.of(_0)', [part]);
  if (kind.case === 'callExpr' && kind.value.function === '_[_]' && marked(kind.value.args[1])) {
    expr.exprKind = filled(`_0.${OPTIONAL_FIELD}(_1)`, [kind.value.args[0], marked(kind.value.args[1])]).exprKind;
  } else if (kind.case === 'listExpr' && kind.value.elements.some(marked)) {
    kind.value.elements = kind.value.elements.map((each) => marked(each) ?? present(each));
    expr.exprKind = filled('_0.unwrapOpt()', [expr]).exprKind;
  } else if (kind.case === 'structExpr' && partsOf(expr).some(marked)) {
    for (const entry of kind.value.entries) {
      const key = entry.keyKind.case === 'mapKey' ? marked(entry.keyKind.value) : undefined;
      if (key) entry.keyKind = { case: 'mapKey', value: key };
      else entry.value = present(entry.value);
    }
    expr.exprKind = filled('_0.unwrapOpt()', [expr]).exprKind;
  }
}

/** Turns `cel.bind(name, value, body)`, in place, into the loop that the macro stands for. */
export function expandBind(expr: Expr): void {
  if (expr.exprKind.case !== 'callExpr') return;
  const { function: name, target, args } = expr.exprKind.value;
  const variable = nameOf(args[0]);
  if (name !== 'bind' || nameOf(target) !== 'cel' || args.length !== 3 || variable === undefined) return;
  const { exprKind } = filled('[].all(unused, true)', []);
  if (exprKind.case !== 'comprehensionExpr') return;
  const [loopCondition, loopStep] = [filled('false', []), filled('false', [])];
  Object.assign(exprKind.value, { accuVar: variable, accuInit: args[1], loopCondition, loopStep, result: args[2] });
  expr.exprKind = exprKind;
}

/** Gives `body` the key and the value of the pair `__p`, under the names of the macro's two variables. */
const paired = (body: string): string => `cel.bind(_1, __p[0], cel.bind(_2, __p[1], ${body}))`;
const PAIRS = '_0.__pairs()';

/** Macros by their name and number of arguments. `_0` is the receiver. */
const MACROS: ReadonlyMap<string, string> = new Map([
  ['or 1', 'cel.bind(__o, _0, __o.hasValue() ? __o : _1)'],
  ['orValue 1', 'cel.bind(__o, _0, __o.hasValue() ? __o.value() : _1)'],
  ['optMap 2', 'cel.bind(__o, _0, __o.hasValue() ? optional.of(cel.bind(_1, __o.value(), _2)) : __o)'],
  ['optFlatMap 2', 'cel.bind(__o, _0, __o.hasValue() ? cel.bind(_1, __o.value(), _2) : __o)'],
  ['sortBy 2', 'cel.bind(__l, _0, __l.__sortedBy(__l.map(__p, cel.bind(_1, __p, _2))))'],
  ['all 3', `${PAIRS}.all(__p, ${paired('_3')})`],
  ['exists 3', `${PAIRS}.exists(__p, ${paired('_3')})`],
  ['existsOne 3', `${PAIRS}.exists_one(__p, ${paired('_3')})`],
  ['exists_one 3', `${PAIRS}.exists_one(__p, ${paired('_3')})`],
  ['transformList 3', `${PAIRS}.map(__p, ${paired('_3')})`],
  ['transformList 4', `${PAIRS}.map(__p, ${paired('_3')}, ${paired('_4')})`],
  ['transformMap 3', `${PAIRS}.map(__p, {__p[0]: ${paired('_3')}}).__merged()`],
  ['transformMap 4', `${PAIRS}.map(__p, ${paired('_3')}, {__p[0]: ${paired('_4')}}).__merged()`],
  ['transformMapEntry 3', `${PAIRS}.map(__p, ${paired('_3')}).__merged()`],
  ['transformMapEntry 4', `${PAIRS}.map(__p, ${paired('_3')}, ${paired('_4')}).__merged()`],
]);

export function expandMacros(tree: Expr): void {
  visit(tree, (expr) => {
    const call = expr.exprKind.case === 'callExpr' ? expr.exprKind.value : undefined;
    const template = call?.target && MACROS.get(`${call.function} ${call.args.length}`);
    if (template) expr.exprKind = filled(template, [call.target, ...call.args]).exprKind;
  });
  visit(tree, expandBind);
}
