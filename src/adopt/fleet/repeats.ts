// Finds the addons, patches and suppressions that several stacks or pools have alike.
import { groupBy } from '../../support/maps';
import {
  Block,
  type Call,
  call,
  type Code,
  mapped,
  type Statement,
  statementOf,
  Variable,
  Verbatim,
} from '../program/code';
import { methodOf, mostUsed, type Spelling, spelling, type Unit, usersOf, withNamesOut } from './units';

/** Statements that are the same for several subjects. */
export interface Repeat {
  /** The method that the first of the original statements calls. */
  readonly method: string;
  /** They call their subject `cluster` or `pool`. */
  readonly body: readonly Statement[];
  /** Whether they need the cluster's name as `name`. */
  readonly usesName: boolean;
  /** What the body stands for, by subject. */
  readonly runs: Map<Unit, Run>;
}

/** An addon with its patches and suppressions, or one patch or suppression of a stack or a pool. */
export interface Run {
  readonly subject: Unit;
  readonly originals: readonly Statement[];
  /** What takes their place, unless a loop or a function does. */
  readonly statements: readonly Statement[];
}

export const DECLARE_NAME = statementOf(new Verbatim('cluster.clusterName'), 'const name = ');

/** Returns the repeats, and the functions of the addons whose files differ between clusters. */
export function repeatsIn(units: readonly Unit[]): { readonly repeats: Repeat[]; readonly functions: Code[] } {
  const addons = new Map(units.flatMap((unit) => (unit.role === 'addon' ? [[unit, runOfAddon(unit)]] : [])));
  const functions = ['configMaps', 'manifests'].flatMap((prop) => intoFunctions(addons, prop));
  const runs = units.flatMap(
    (unit) =>
      addons.get(unit) ?? unit.followers.map((each) => ({ subject: unit, originals: [each], statements: [each] })),
  );
  return { repeats: repeatsOf(runs), functions };
}

function runOfAddon(addon: Unit, statements = [addon.statement, ...addon.followers]): Run {
  return { subject: addon.stack ?? addon, originals: [addon.statement, ...addon.followers], statements };
}

/** Where addons differ only in one prop, makes them calls of a function that takes it. Returns those functions. */
function intoFunctions(addons: Map<Unit, Run>, prop: string): Code[] {
  const masked = new Map<Run, Unit>();
  for (const addon of [...addons.keys()].filter(({ options }) => options[prop])) {
    const code = call((addon.statement.code as Call).callee, addon.name, {
      ...addon.options,
      [prop]: new Verbatim(prop),
    });
    masked.set(runOfAddon(addon, [{ ...addon.statement, code }, ...addon.followers]), addon);
  }
  return repeatsOf([...masked.keys()]).flatMap(({ body, usesName, runs }) => {
    const members = [...runs.values()].flatMap((run) => masked.get(run) ?? []);
    if (repeatsOf(members.map((each) => runOfAddon(each))).length === 1) return [];
    const name = new Variable(`add ${members[0].name}`);
    for (const addon of members) {
      addons.set(
        addon,
        runOfAddon(addon, [statementOf(call(name, addon.stack?.statement.variable, addon.options[prop]))]),
      );
    }
    const parameters = new Verbatim(`(cluster: PreprovisionedClusterStack, ${prop}: string[])`);
    return new Block('function ', name, parameters, [...(usesName ? [DECLARE_NAME] : []), ...body]);
  });
}

function repeatsOf(runs: readonly Run[]): Repeat[] {
  const choices = runs.map(spellingsOf);
  const users = usersOf(choices);
  const chosen = runs.map((run, index) => ({ run, plain: choices[index][0], best: mostUsed(choices[index], users) }));
  return [...groupBy(chosen, ({ best }) => best.text).values()].map((alike) => {
    const [{ run, plain, best }] = alike;
    return {
      method: methodOf(run.originals[0]),
      body: run.statements.map((statement, index) => ({ ...statement, code: best.code[index], opensParagraph: false })),
      usesName: best !== plain,
      runs: new Map(alike.map((each) => [each.run.subject, each.run])),
    };
  });
}

/** The statements of a run as they are, and for a cluster also with its name taken out. */
function spellingsOf({ subject, statements }: Run): Spelling<Code[]>[] {
  const noun = new Verbatim(subject.stack ? 'pool' : 'cluster');
  const plain = statements.map(({ code }) =>
    mapped(code, (leaf) => (leaf === subject.statement.variable ? noun : leaf)),
  );
  const general = subject.stack ? [] : [plain.map((code) => withNamesOut(code, [subject.name, 'name']))];
  return [plain, ...general].map((each) => spelling(each, statements[0].variable));
}
