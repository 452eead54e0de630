// Rewrites a program that spells out each cluster into one that says once what they share. Every step replaces code
// only by code with the same value, so the program still writes what was verified.
import { entryOf } from '../../support/maps';
import { Block, call, type Code, type Statement, statementOf, Verbatim } from '../program/code';
import type { SideFiles } from '../program/side-files';
import { familiesOf } from './families';
import { Functions, OWN_PROPS } from './functions';
import { fitsInventory, storeMachines } from './machines';
import { DECLARE_NAME, type Repeat, repeatsIn } from './repeats';
import { methodOf, spelling, type Unit, unitsOf } from './units';

/** Fewer clusters read better one after the other. */
const SMALLEST_FLEET = 3;

const CLUSTERS = new Verbatim('const clusters: PreprovisionedClusterStack[] = [];');
const ALL_BUT = new Verbatim(
  'const allBut = (others: PreprovisionedClusterStack[]) => clusters.filter((each) => !others.includes(each));',
);

/** What stands in place of some of a program's statements. */
type Replacements = Map<Statement, readonly Statement[]>;

export function asFleet(statements: readonly Statement[], app: Code, files: SideFiles): readonly Statement[] {
  const units = unitsOf(statements);
  const [stacks, pools] = ['stack', 'pool'].map((role) => units.filter((unit) => unit.role === role));
  if (stacks.filter(fitsInventory).length < SMALLEST_FLEET) return statements;

  const families = [stacks, pools].flatMap((each) => familiesOf(each.filter(fitsInventory)));
  const functions = new Functions(app, families);
  const replacements: Replacements = new Map();
  for (const { statement } of stacks) {
    replacements.set(statement, [statement, statementOf(call(new Verbatim('clusters.push'), statement.variable))]);
  }
  for (const [{ statement }, code] of functions.calls) replacements.set(statement, [{ ...statement, code }]);

  const { repeats, functions: ofAddons } = repeatsIn(units);
  // A suppression never goes into these functions, so that a new cluster with the same mistake still gets an error.
  const patches = repeats.filter(({ method, runs }) => method === 'addJsonPatch' && runs.size > 1);
  const declarations = families.map((family) => {
    const ofAll = patches.filter(({ runs }) => family.members.every((each) => runs.has(each)));
    for (const patch of ofAll) takeOut(patch, family.members, replacements);
    return functions.declarationOf(
      family,
      ofAll.flatMap(({ body }) => body),
    );
  });
  const loops = loopsOf(repeats, stacks, replacements);

  const machines = storeMachines(
    files,
    units.filter((unit) => functions.calls.has(unit)),
  );
  const needsAllBut = loops.some(({ head }) => spelling(head).text.startsWith('allBut('));
  const top = [
    ...paragraph([CLUSTERS, ...(needsAllBut ? [ALL_BUT] : []), machines].map((each) => statementOf(each))),
    ...paragraph([...functions.constants.values()]),
    ...[OWN_PROPS, ...declarations, ...ofAddons].flatMap((code) => paragraph([statementOf(code)])),
  ];
  const [first, last] = [units[0], units[units.length - 1]].map(({ statement }) => statements.indexOf(statement));
  // The loops come before whatever reads a template's name, since a patch can change it.
  const end = statements.findIndex((each, index) => index > last && methodOf(each) !== 'addJsonPatch');
  const rewritten = (from: number, to?: number): Statement[] =>
    statements.slice(from, to).flatMap((each) => replacements.get(each) ?? each);
  return [
    ...statements.slice(0, first),
    ...top,
    ...paragraph(rewritten(first, end)),
    ...paragraph(loops.map((loop) => statementOf(loop))),
    ...paragraph(rewritten(end, -1)),
    ...statements.slice(-1),
  ];
}

/** Removes the statements of some subjects from the program, since a function or a loop has them. */
function takeOut({ runs }: Repeat, subjects: readonly Unit[], replacements: Replacements): void {
  for (const subject of subjects) {
    for (const original of runs.get(subject)?.originals ?? []) replacements.set(original, []);
    runs.delete(subject);
  }
}

/** One loop for each set of subjects. What only one subject has stays in its place. */
function loopsOf(repeats: readonly Repeat[], stacks: readonly Unit[], replacements: Replacements): Block[] {
  const loops = new Map<string, { readonly subjects: Code; readonly noun: string; readonly parts: Repeat[] }>();
  for (const repeat of repeats.filter(({ runs }) => runs.size > 0)) {
    const [members, [{ originals, statements, subject }]] = [[...repeat.runs.keys()], repeat.runs.values()];
    if (members.length > 1) {
      const [subjects, noun] = [subjectsOf(repeat, stacks), subject.stack ? 'pool' : 'cluster'];
      entryOf(loops, spelling(subjects).text, () => ({ subjects, noun, parts: [] })).parts.push(repeat);
      takeOut(repeat, members, replacements);
    } else if (statements[0] !== originals[0]) {
      takeOut(repeat, members, replacements);
      replacements.set(originals[0], statements);
    }
  }
  return [...loops.values()].map(({ subjects, noun, parts }) => {
    const body = [
      ...(parts.some(({ usesName }) => usesName) ? [DECLARE_NAME] : []),
      ...parts.flatMap((each) => each.body),
    ];
    return new Block(`for (const ${noun} of `, subjects, new Verbatim(')'), body);
  });
}

/** What a loop runs over. A new cluster gets the addons that most have, but no patch or suppression. */
function subjectsOf({ method, runs }: Repeat, stacks: readonly Unit[]): Code {
  const variablesOf = (units: readonly Unit[]): Code[] => units.map(({ statement }) => statement.variable);
  if (method !== 'addAddon' || 2 * runs.size <= stacks.length) return variablesOf([...runs.keys()]);
  const others = stacks.filter((each) => !runs.has(each));
  return others.length > 0 ? call(new Verbatim('allBut'), variablesOf(others)) : new Verbatim('clusters');
}

function paragraph(statements: readonly Statement[]): Statement[] {
  return statements.map((statement, index) => ({ ...statement, opensParagraph: index === 0 }));
}
