import { compareText } from '../../support/json';
import { entryOf, groupBy } from '../../support/maps';
import type { Need } from './installer-needs';
import { PermissionSet } from './permissions';

/**
 * One rule of a role.
 */
export interface PolicyRule {
  /**
   * The actions, such as `get` and `create`.
   */
  readonly verbs: string[];

  /**
   * The groups of the resources. The core group is an empty string.
   *
   * @default - none, as in a rule for URLs
   */
  readonly apiGroups?: string[];

  /**
   * Plural names such as `deployments` or `pods/log`.
   *
   * @default - none, as in a rule for URLs
   */
  readonly resources?: string[];

  /**
   * Limits the rule to the objects with these names.
   *
   * @default - every name
   */
  readonly resourceNames?: string[];

  /**
   * Paths such as `/metrics`.
   *
   * @default - none
   */
  readonly nonResourceUrls?: string[];
}

/**
 * One rule that the installer account is given, and why.
 */
export interface InstallerGrant {
  /**
   * The namespace of the Role that holds the rule.
   *
   * @default - the rule is in the ClusterRole
   */
  readonly namespace?: string;

  /**
   * The rule.
   */
  readonly rule: PolicyRule;

  /**
   * Each thing that needs the rule, as a sentence.
   */
  readonly reasons: string[];

  /**
   * What makes a derived rule far-reaching: it lets the account `act as cluster-admin`, `give itself any permission` or
   * `read all Secrets`.
   *
   * @default - it is not the cause of any of these
   */
  readonly power?: string;
}

const USUAL_VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];

/** Needs that can share a rule: every verb on every resource under every name. */
interface Block {
  readonly section: Pick<Need, 'group' | 'inherited' | 'namespace'>;
  readonly verbs: readonly string[];
  readonly resources: readonly string[];
  readonly names: readonly string[];
  readonly reasons: readonly string[];
}

/** Rules that grant exactly the needs, none implied by another: first to manage the objects, then the operator's own. */
export function grantsFor(needs: readonly Need[]): InstallerGrant[] {
  const held = new PermissionSet([...needs.filter(({ inherited }) => inherited), ...needs]);
  const reasons = new Map<Need, string[]>();
  for (const need of needs) entryOf(reasons, held.widest(need) ?? need, () => []).push(need.reason);

  const blocks = [...reasons].map(([{ namespace, inherited, group, verb, resource, name }, why]): Block => ({
    section: { namespace, inherited, group },
    verbs: [verb],
    resources: [resource],
    names: name === undefined ? [] : [name],
    reasons: why,
  }));
  return merge(merge(merge(blocks, 'verbs'), 'names'), 'resources')
    .sort((a, b) => compareText(sortKey(a), sortKey(b)))
    .map(toGrant);
}

/** Joins the blocks that differ in one list only. A block without names covers all, so its names never merge. */
function merge(blocks: readonly Block[], list: 'names' | 'resources' | 'verbs'): Block[] {
  const alike = groupBy(blocks, (block) => JSON.stringify({ ...block, reasons: 0, [list]: block[list].length > 0 }));
  return [...alike.values()].map((group) => ({
    ...group[0],
    [list]: group.flatMap((block) => block[list]).sort(),
    reasons: [...new Set(group.flatMap((block) => block.reasons))].sort(),
  }));
}

function sortKey({ section: { namespace = '', inherited, group = '~' }, resources, names, verbs }: Block): string {
  return [namespace, inherited ? 1 : 0, group, resources[0], names[0], verbs].join('\0');
}

function toGrant({ section: { namespace, group }, verbs, resources, names, reasons }: Block): InstallerGrant {
  const on =
    group === undefined
      ? { nonResourceUrls: [...resources] }
      : { apiGroups: [group], resources: [...resources], ...(names.length > 0 && { resourceNames: [...names] }) };
  const inOrder = new Set([...USUAL_VERBS.filter((verb) => verbs.includes(verb)), ...verbs]);
  return { namespace, rule: { ...on, verbs: [...inOrder] }, reasons: [...reasons] };
}
