// Rewrites a program that spells out each cluster into one that says once what they share. Every step replaces code
// only by code with the same value, so the program still writes what was verified.
import { entryOf } from '../../support/maps';
import { Block, call, type Code, Import, type Statement, statementOf, Verbatim } from '../program/code';
import type { SideFiles } from '../program/side-files';
import { familiesOf, type Family } from './families';
import { Functions, OWN_PROPS } from './functions';
import { fitsInventory, storeMachines } from './machines';
import { type Repeat, repeatsIn } from './repeats';
import { methodOf, spelling, type Unit, unitsOf } from './units';

/** Fewer clusters read better one after the other. */
const SMALLEST_FLEET = 3;

const CLUSTERS = new Verbatim('const clusters: PreprovisionedClusterStack[] = [];', [
  new Import('cdk8s-preprovisioned', 'PreprovisionedClusterStack'),
]);
const ALL_BUT =
  'const allBut = (others: PreprovisionedClusterStack[]) => clusters.filter((each) => !others.includes(each));';

export function asFleet(statements: readonly Statement[], app: Code, files: SideFiles): readonly Statement[] {
  const units = unitsOf(statements);
  const [stacks, pools] = ['stack', 'pool'].map((role) => units.filter((unit) => unit.role === role));
  if (stacks.filter(fitsInventory).length < SMALLEST_FLEET) return statements;

  const families = [stacks, pools].flatMap((each) => familiesOf(each.filter(fitsInventory)));
  const functions = new Functions(app, families);
  const replacements = new Map<Statement, readonly Statement[]>();
  for (const { statement } of stacks) {
    replacements.set(statement, [statement, statementOf(call(new Verbatim('clusters.push'), statement.variable))]);
  }
  for (const [{ statement }, code] of functions.calls) replacements.set(statement, [{ ...statement, code }]);

  const drop = (repeat: Repeat, subjects: readonly Unit[]): void => {
    for (const subject of subjects) {
      for (const original of repeat.originals.get(subject) ?? []) replacements.set(original, []);
      repeat.originals.delete(subject);
    }
  };
  const repeats = repeatsIn(units).filter(({ originals }) => originals.size > 1);
  const declarations = families.map((family) => {
    const patches = repeats.filter((repeat) => isPatchOfAll(repeat, family));
    for (const patch of patches) drop(patch, family.members);
    return functions.declarationOf(
      family,
      patches.flatMap(({ body }) => body),
    );
  });

  const loops = new Map<string, { readonly subjects: Code; readonly noun: string; readonly repeats: Repeat[] }>();
  for (const repeat of repeats.filter(({ originals }) => originals.size > 1)) {
    const subjects = subjectsOf(repeat, stacks);
    const members = [...repeat.originals.keys()];
    const noun = members[0].stack ? 'pool' : 'cluster';
    entryOf(loops, spelling(subjects).text, () => ({ subjects, noun, repeats: [] })).repeats.push(repeat);
    drop(repeat, members);
  }
  const blocks = [...loops.values()].map(({ subjects, noun, repeats: alike }) => {
    const name = alike.some(({ usesName }) => usesName)
      ? [statementOf(new Verbatim('cluster.clusterName'), 'const name = ')]
      : [];
    return new Block(`for (const ${noun} of `, subjects, new Verbatim(')'), [
      ...name,
      ...alike.flatMap(({ body }) => body),
    ]);
  });

  const machines = storeMachines(
    files,
    units.filter((unit) => functions.calls.has(unit)),
  );
  const hasAllBut = [...loops.keys()].some((text) => text.startsWith('allBut('));
  const top = [
    ...paragraph([CLUSTERS, ...(hasAllBut ? [new Verbatim(ALL_BUT)] : []), machines].map((each) => statementOf(each))),
    ...paragraph([...functions.constants.values()]),
    ...[OWN_PROPS, ...declarations].flatMap((code) => paragraph([statementOf(code)])),
  ];
  const bottom = blocks.flatMap((block) => paragraph([statementOf(block)]));
  const last = statements.indexOf(units[units.length - 1].statement);
  // The loops come before whatever reads a template's name, since a patch can change it.
  const end = statements.findIndex((each, index) => index > last && methodOf(each) !== 'addJsonPatch');
  return statements.flatMap((statement, index) => [
    ...(statement === units[0].statement ? top : []),
    ...(index === end ? bottom : []),
    ...(replacements.get(statement) ?? [statement]).map((each) =>
      methodOf(each) === 'addAddon' ? { ...each, opensParagraph: false } : each,
    ),
  ]);
}

/** A suppression never goes into a function, so that a new cluster with the same mistake still gets an error. */
function isPatchOfAll({ method, originals }: Repeat, { members }: Family): boolean {
  return method === 'addJsonPatch' && members.every((each) => originals.has(each));
}

/** What a loop runs over. A new cluster gets the addons that most have, but no patch or suppression. */
function subjectsOf({ method, originals }: Repeat, stacks: readonly Unit[]): Code {
  const variablesOf = (units: readonly Unit[]): Code[] => units.map(({ statement }) => statement.variable);
  if (method !== 'addAddon' || 2 * originals.size <= stacks.length) return variablesOf([...originals.keys()]);
  const others = stacks.filter((each) => !originals.has(each));
  return others.length > 0 ? call(new Verbatim('allBut'), variablesOf(others)) : new Verbatim('clusters');
}

function paragraph(statements: readonly Statement[]): Statement[] {
  return statements.map((statement, index) => ({ ...statement, opensParagraph: index === 0 }));
}
