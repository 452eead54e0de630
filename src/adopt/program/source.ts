import { compareText } from '../../support/json';
import { entryOf, groupBy } from '../../support/maps';
import {
  Block,
  Call,
  type Code,
  entriesOf,
  Import,
  Member,
  Packed,
  SharedText,
  Shorthand,
  Spread,
  type Statement,
  Variable,
  Verbatim,
} from './code';
import { packed, Printer } from './print';

const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  exports extends false finally for function hostFile if implements import in instanceof interface let module new null
  package private protected public readFileSync require return static super switch this throw true try typeof undefined
  var void while with yield allBut cluster clusters configMaps controlPlane inventory machinesOf manifests name pins pool props`.split(
  /\s+/,
);

/** What the statements use. */
interface Uses {
  readonly imports: Import[];
  readonly variables: Set<Variable>;
  readonly definitions: Set<string>;
  readonly texts: SharedText[];
}

/** The text of a program. */
export function sourceOf(statements: readonly Statement[]): string {
  const uses: Uses = { imports: [], variables: new Set(), definitions: new Set(), texts: [] };
  for (const { code } of statements) noteUses(code, uses);

  const taken = new Map(RESERVED.map((name) => [name, 2]));
  const names = new Map<Variable, string>();
  const nameOf = (variable: Variable): string => entryOf(names, variable, () => freeName(variable.hint, taken));
  const constants = constantsOf(uses.texts);
  const printer = new Printer(nameOf, constants);
  const linesOf = ({ code, variable, before }: Statement, indent = ''): string[] => {
    if (code instanceof Verbatim && before === undefined) return [code.text];
    if (code instanceof Block) {
      const head = printer.lines(code.head, code.before, `${code.after.text} {`);
      return [...head, ...code.body.flatMap((each) => linesOf(each, '  ')), '}'];
    }
    const declaration = uses.variables.has(variable) ? `const ${nameOf(variable)} = ` : '';
    return printer.lines(code, before ?? declaration, ';', indent);
  };
  const body = statements.flatMap((each) => [...(each.opensParagraph ? [''] : []), ...linesOf(each)]);
  const declarations = [...constants].flatMap(([text, each]) => printer.lines(text, `const ${nameOf(each)} = `, ';'));
  return [...importLines(uses.imports), '', ...uses.definitions, ...declarations, ...body, ''].join('\n');
}

function constantsOf(texts: readonly SharedText[]): Map<string, Variable> {
  const repeated = [...groupBy(texts, ({ text }) => text)].filter(([, places]) => places.length > 1);
  return new Map(repeated.map(([text, [{ hint }]]) => [text, new Variable(hint)]));
}

function noteUses(code: Code, uses: Uses): void {
  if (code instanceof Variable) uses.variables.add(code);
  if (code instanceof Import) uses.imports.push(code);
  if (code instanceof SharedText) uses.texts.push(code);
  if (code instanceof Shorthand) {
    uses.definitions.add(code.definition.text);
    uses.imports.push(code.definition.uses);
  }
  for (const part of partsOf(code)) noteUses(part, uses);
}

function partsOf(code: Code): readonly Code[] {
  if (code instanceof Member) return [code.owner];
  if (code instanceof Verbatim) return code.uses;
  if (code instanceof Spread) return [code.code];
  if (code instanceof Packed) return [code.props];
  if (code instanceof Block) return [code.head, code.after, ...code.body.map((each) => each.code)];
  if (code instanceof Call) return [code.callee, ...code.args];
  return Array.isArray(code) ? code : (entriesOf(code)?.map(([, value]) => value) ?? []);
}

function importLines(imports: readonly Import[]): string[] {
  const rank = (module: string): string => (module.startsWith('node:') ? '' : module);
  const sortKey = (name: string): string => name.replace('type ', '').toLowerCase();
  return [...groupBy(imports, ({ module }) => module)]
    .sort(([a], [b]) => compareText(rank(a), rank(b)))
    .flatMap(([module, used]) => {
      const names = [...new Set(used.map(({ name }) => name))].sort((a, b) => compareText(sortKey(a), sortKey(b)));
      const line = `import { ${names.join(', ')} } from '${module}';`;
      return line.length <= 120 ? [line] : ['import {', ...packed(names, '  '), `} from '${module}';`];
    });
}

/** `gpu-pool` gives `gpuPool`, and then `gpuPool2`. `taken` has the next number to try after each name. */
function freeName(hint: string, taken: Map<string, number>): string {
  const words = hint.match(/[A-Za-z0-9]+/g) ?? [];
  const joined = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
  const stem = /^[A-Z]/.test(joined) ? joined[0].toLowerCase() + joined.slice(1) : `the${joined}`;
  let name = stem;
  for (let number = taken.get(stem) ?? 2; taken.has(name); taken.set(stem, ++number)) {
    name = `${stem}${/\d$/.test(stem) ? '_' : ''}${number}`;
  }
  taken.set(name, 2);
  return name;
}
