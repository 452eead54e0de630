// Finds the addons, patches and suppressions that several stacks or pools have alike.
import { groupBy } from '../../support/maps';
import { type Code, mapped, type Statement, Verbatim } from '../program/code';
import { methodOf, mostUsed, spelling, type Unit, usersOf, withNamesOut } from './units';

/** Statements that are the same for several subjects. */
export interface Repeat {
  /** The method that the first statement calls. */
  readonly method: string;
  /** They call their subject `cluster` or `pool`. */
  readonly body: readonly Statement[];
  /** Whether they need the cluster's name as `name`. */
  readonly usesName: boolean;
  /** The statements that the body stands for, by their subject. */
  readonly originals: Map<Unit, readonly Statement[]>;
}

export function repeatsIn(units: readonly Unit[]): Repeat[] {
  const runs = units.flatMap((unit) =>
    unit.role === 'addon' && unit.stack
      ? [runOf(unit.stack, [unit.statement, ...unit.followers])]
      : unit.followers.map((follower) => runOf(unit, [follower])),
  );
  const users = usersOf(runs.map(({ spellings }) => spellings));
  const chosen = runs.map((run) => ({ ...run, best: mostUsed(run.spellings, users) }));
  return [...groupBy(chosen, ({ best }) => best.text).values()].map((alike) => {
    const [{ statements, spellings, best }] = alike;
    return {
      method: methodOf(statements[0]),
      body: statements.map((statement, index) => ({ ...statement, code: best.code[index], opensParagraph: false })),
      usesName: best !== spellings[0],
      originals: new Map(alike.map((run) => [run.subject, run.statements])),
    };
  });
}

interface Run {
  readonly subject: Unit;
  readonly statements: readonly Statement[];
  readonly spellings: readonly { readonly code: Code[]; readonly text: string }[];
}

function runOf(subject: Unit, statements: readonly Statement[]): Run {
  const noun = new Verbatim(subject.stack ? 'pool' : 'cluster');
  const plain = statements.map(({ code }) =>
    mapped(code, (leaf) => (leaf === subject.statement.variable ? noun : leaf)),
  );
  const general = subject.stack ? [] : [plain.map((code) => withNamesOut(code, [subject.name, 'name']))];
  return { subject, statements, spellings: [plain, ...general].map((each) => spelling(each, statements[0].variable)) };
}
