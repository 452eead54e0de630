// Finds the stacks, or the pools, that one function can make, and what each must then say for itself.
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { STACK_DEFAULTS } from '../constructs/stack';
import { type Code, entriesOf, Verbatim } from '../program/code';
import { MACHINE_PROPS } from './machines';
import { mostUsed, type Spelling, spelling, type Unit, usersOf, withNamesOut } from './units';

/** Props by their path, such as `controlPlane.files`. */
export type Props = Map<string, Spelling>;

export interface Family {
  readonly members: Unit[];
  /** What the function gives every member that does not say otherwise. */
  readonly usual: Props;
}

export const CONTROL_PLANE = 'controlPlane.';
const FILES = ['files', `${CONTROL_PLANE}files`];

/** A new cluster or pool must not inherit these, however many have the same. */
const ALWAYS_OWN = /^(controlPlane\.)?(allowPrune|endpoint|management|paused|replicas|selfManaged|spares)$/;
/** About how many characters a function takes beside its props, and a prop whose value is a constant. */
const [FUNCTION_SIZE, REFERENCE_SIZE] = [400, 25];
/** A group is compared only with the largest families, so that the time stays linear. */
const MOST_COMPARED = 8;
const UNSET = spelling(new Verbatim('undefined /* the default */'));
const DEFAULTS: Props = new Map(Object.entries(STACK_DEFAULTS).map(([path, value]) => [path, spelling(value)]));

/** Each prop as it is, and with the names of its cluster and pool taken from the function's parameters. */
const spellingsOf = derived(({ name, options: { controlPlane, ...options }, stack }: Unit) => {
  const general = (code: Code): Code =>
    stack
      ? withNamesOut(code, [stack.name, 'cluster.clusterName'], [name, 'name'])
      : withNamesOut(code, [name, 'name']);
  const entries = (props: Code, prefix: string): [string, Spelling[]][] =>
    (entriesOf(props) ?? [])
      .filter(([key]) => !MACHINE_PROPS.includes(key))
      .map(([key, code]) => [prefix + key, [spelling(code), spelling(general(code))]]);
  return new Map([...entries(options, ''), ...entries(controlPlane, CONTROL_PLANE)]);
});

function usualOf(members: readonly Unit[]): Props {
  const usual: Props = new Map();
  const stated = members.flatMap((member) => [...spellingsOf(member)]);
  for (const [path, entries] of groupBy(stated, ([each]) => each)) {
    const choices = entries.map(([, spellings]) => spellings);
    const users = usersOf(choices);
    const best = mostUsed(choices.flat(), users);
    const isOfMost = 2 * (users.get(best.text) ?? 0) > members.length && !ALWAYS_OWN.test(path);
    // A stack needs a version, and a pool's own one only holds it back.
    if (path === 'kubernetesVersion' ? !members[0].stack : isOfMost) usual.set(path, best);
  }
  return usual;
}

/** The props in which a member differs from its family. */
export function ownProps(member: Unit, usual: Props): Props {
  const own: Props = new Map();
  for (const [path, spellings] of spellingsOf(member)) {
    if (!spellings.some(({ text }) => text === usual.get(path)?.text)) own.set(path, spellings[0]);
  }
  // Nobody creates the namespace `default`, and a spare host makes a surge of one the default.
  const isMoot = (path: string): boolean =>
    (path === 'createNamespace' && !spellingsOf(member).has('namespace')) ||
    (path === 'maxSurge' && usual.get(path)?.code === 1 && spellingsOf(member).has('spares'));
  for (const path of usual.keys()) {
    if (!spellingsOf(member).has(path) && !isMoot(path)) own.set(path, DEFAULTS.get(path) ?? UNSET);
  }
  return own;
}

/** About how long some props are when printed, where a repeated value is a constant. */
function sizeOf(all: readonly Props[]): number {
  const texts = all.flatMap((props) => [...props.values()].map(({ text }) => text));
  return texts.length * REFERENCE_SIZE + [...new Set(texts)].reduce((sum, { length }) => sum + length, 0);
}

/** Units with the same files form a family, unless it is shorter for them to join another. Some may be in none. */
export function familiesOf(units: readonly Unit[]): Family[] {
  const filesOf = (unit: Unit): string => FILES.map((path) => spellingsOf(unit).get(path)?.[1].text).join();
  const families: Family[] = [];
  const strays: Unit[] = [];
  for (const members of [...groupBy(units, filesOf).values()].sort((a, b) => b.length - a.length)) {
    const sizeUnder = (usual: Props): number => sizeOf(members.map((member) => ownProps(member, usual)));
    const usual = usualOf(members);
    // Many calls that each take back the function's files are short, but hard to read.
    const takesBackFiles = (family: Family): boolean =>
      members.length > 2 && FILES.some((path) => family.usual.has(path) && !spellingsOf(members[0]).has(path));
    const [nearest] = families
      .slice(0, MOST_COMPARED)
      .filter((family) => !takesBackFiles(family))
      .map((family) => ({ family, size: sizeUnder(family.usual) }))
      .sort((a, b) => a.size - b.size);
    if (nearest?.size < FUNCTION_SIZE + sizeOf([usual]) + sizeUnder(usual)) nearest.family.members.push(...members);
    else if (members.length > 1) families.push({ members, usual });
    else strays.push(...members);
  }
  return strays.length > 1 ? [...families, { members: strays, usual: usualOf(strays) }] : families;
}
