import { cel, type Expr } from '../../kubernetes/cel';

/** The method that stands for `.?field`, which the parser lacks. */
export const OPTIONAL_FIELD = 'optionalField';

/** Strings and comments come first, so that nothing inside them is taken for syntax. */
const TOKEN =
  /\b[rR](?:"[^"\n]*"|'[^'\n]*')(?!["'])|"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\.\?\s*(\w+)|([[{,]\s*\?|`)/g;

/** A selector's tree, or its syntax error, or neither where it uses syntax that only the server can judge. */
export interface ParsedSelector {
  readonly tree?: Expr;
  readonly syntaxError?: string;
}

export function parseSelector(expression: string): ParsedSelector {
  let readable = true;
  const source = expression.replace(TOKEN, (token, optionalField, unsupported) => {
    if (unsupported) readable = false;
    if (token.startsWith('//')) return '';
    return optionalField ? `.${OPTIONAL_FIELD}("${optionalField}")` : token;
  });
  if (!readable) return {};
  try {
    return { tree: cel().parse(source).expr };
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

/** Turns `cel.bind(name, value, body)`, in place, into the loop that the macro stands for. */
export function expandBind(expr: Expr): void {
  if (expr.exprKind.case !== 'callExpr') return;
  const { function: name, target, args } = expr.exprKind.value;
  const variable = nameOf(args[0]);
  if (name !== 'bind' || nameOf(target) !== 'cel' || args.length !== 3 || variable === undefined) return;
  const { exprKind } = cel().parse('[].all(unused, true)').expr;
  if (exprKind.case !== 'comprehensionExpr') return;
  const unused = cel().parse('false').expr;
  const loop = { accuVar: variable, accuInit: args[1], loopCondition: unused, loopStep: unused, result: args[2] };
  expr.exprKind = { case: exprKind.case, value: { ...exprKind.value, ...loop } };
}
