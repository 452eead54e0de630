import { compareText } from '../../support/json';
import { entryOf, groupBy } from '../../support/maps';
import { Call, type Code, entriesOf, Import, Member, SharedText, Shorthand, Variable } from './code';
import { packed, Printer } from './print';

/** One statement, with the variable that takes its value. */
export interface Statement {
  readonly code: Code;
  readonly variable: Variable;
  /** Whether a blank line comes before it. */
  readonly opensParagraph: boolean;
}

const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  exports extends false finally for function hostFile if implements import in instanceof interface let module new null
  package private protected public readFileSync require return static super switch this throw true try typeof undefined
  var void while with yield`.split(/\s+/);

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

  const taken = new Set(RESERVED);
  const names = new Map<Variable, string>();
  const nameOf = (variable: Variable): string => entryOf(names, variable, () => freeName(variable.hint, taken));
  const constants = constantsOf(uses.texts);
  const printer = new Printer(nameOf, constants);
  const body = statements.flatMap(({ code, variable, opensParagraph }) => [
    ...(opensParagraph ? [''] : []),
    ...printer.lines(code, uses.variables.has(variable) ? `const ${nameOf(variable)} = ` : '', ';'),
  ]);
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
  if (code instanceof Call) return [code.callee, ...code.args];
  return Array.isArray(code) ? code : (entriesOf(code)?.map(([, value]) => value) ?? []);
}

function importLines(imports: readonly Import[]): string[] {
  const rank = (module: string): string => (module.startsWith('node:') ? '' : module);
  return [...groupBy(imports, ({ module }) => module)]
    .sort(([a], [b]) => compareText(rank(a), rank(b)))
    .flatMap(([module, used]) => {
      const names = [...new Set(used.map(({ name }) => name))].sort((a, b) =>
        compareText(a.toLowerCase(), b.toLowerCase()),
      );
      const line = `import { ${names.join(', ')} } from '${module}';`;
      return line.length <= 120 ? [line] : ['import {', ...packed(names, '  '), `} from '${module}';`];
    });
}

/** `gpu-pool` gives `gpuPool`, and then `gpuPool2`. */
function freeName(hint: string, taken: Set<string>): string {
  const words = hint.match(/[A-Za-z0-9]+/g) ?? [];
  const joined = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
  const stem = /^[A-Z]/.test(joined) ? joined[0].toLowerCase() + joined.slice(1) : `the${joined}`;
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}${/\d$/.test(stem) ? '_' : ''}${number}`;
  taken.add(name);
  return name;
}
