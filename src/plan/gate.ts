import { InputError } from '../files/input-error';
import { describeObject } from '../manifests/manifest';
import { counted, listed } from '../support/wording';
import { Impact, type PlannedChange } from './change';
import { IMPACTS } from './compare';

/**
 * What a plan must not do.
 */
export interface PlanGate {
  /**
   * The impacts that are not accepted.
   *
   * @default - every impact is accepted
   */
  readonly failOn?: Impact[];

  /**
   * Changes that are expected, each as `[IMPACT:]CLUSTER[/POOL]`: `prod`, `rollout:prod/gpu`, `rollout:edge-*`.
   *
   * @default - none
   */
  readonly allow?: string[];

  /**
   * How many clusters may roll at once. Allowed rollouts count too.
   *
   * @default - any number
   */
  readonly maxRollingClusters?: number;
}

const ALLOWANCE = /^(?:([a-z-]+):)?([\w.*-]+)(?:\/([\w.*-]+))?$/;

/** Why a gate stops some changes, a sentence for each cause. */
export function objectionsOf(changes: readonly PlannedChange[], gate: PlanGate): string[] {
  const { failOn = [], allow = [], maxRollingClusters = Infinity } = gate;
  const allowances = allow.map(allowanceOf);
  const objections = changes
    .filter((change) => failOn.includes(change.impact) && !allowances.some((allows) => allows(change)))
    .map((change) => `${change.impact}:${placeOf(change)} is not allowed (${describeObject(change.object)}).`);
  const rolling = [...new Set(changes.filter(({ impact }) => impact === Impact.ROLLOUT).map(({ cluster }) => cluster))];
  if (rolling.length <= maxRollingClusters) return objections;
  const excess = `${counted(rolling.length, 'cluster')} would roll at once, and the limit is ${maxRollingClusters}`;
  return [...objections, `${excess}: ${listed(rolling)}.`];
}

/** A change's cluster and pool, as an allowance names them. */
export function placeOf({ cluster, pool }: PlannedChange): string {
  return pool === undefined ? cluster : `${cluster}/${pool}`;
}

function allowanceOf(text: string): (change: PlannedChange) => boolean {
  const [, impact, cluster, pool] = ALLOWANCE.exec(text) ?? [];
  if (!cluster || (impact && !IMPACTS.includes(impact as Impact))) {
    const form = `[IMPACT:]CLUSTER[/POOL], where IMPACT is one of ${IMPACTS.join(', ')}`;
    throw new InputError(JSON.stringify(text), `an allowance has the form ${form}.`);
  }
  const [clusters, pools] = [cluster, pool ?? '*'].map(
    (glob) => new RegExp(`^${glob.replaceAll('.', '\\.').replace(/\*+/g, '.*')}$`),
  );
  const isPool = ({ cluster: owner, pool: name }: PlannedChange): boolean =>
    name !== undefined && (pools.test(name) || pools.test(`${owner}-${name}`));
  return (change) =>
    (!impact || change.impact === impact) && clusters.test(change.cluster) && (!pool || isPool(change));
}
