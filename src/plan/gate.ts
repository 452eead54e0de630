import { InputError } from '../files/input-error';
import { hostKey } from '../kubernetes/address';
import { describeObject } from '../manifests/manifest';
import { counted, listed } from '../support/wording';
import { Impact, type PlannedChange } from './change';
import { IMPACTS } from './gravity';

/**
 * What a plan must not do.
 */
export interface PlanGate {
  /**
   * The impacts that are not accepted. `RISK` stops every change with a risk and `ROLLOUT` every one that replaces
   * machines, even where its impact is graver.
   *
   * @default - every impact is accepted
   */
  readonly failOn?: Impact[];

  /**
   * Changes that are expected, each as `[IMPACT:]CLUSTER[/POOL[/HOST]]`: `prod`, `rollout:edge-*`,
   * `destructive:prod/gpu/192.0.2.41`. `*` allows all.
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

interface Allowance {
  /** Whether it is for this impact, and for the change's cluster and pool. */
  readonly covers: (change: PlannedChange, impact: Impact) => boolean;
  readonly host?: string;
}

const ALLOWANCE = /^(?:([a-z-]+):)?([\w.*-]+)(?:\/([\w.*-]+)(?:\/([\w.:-]+))?)?$/;

/** Why a gate stops some changes, a sentence for each cause. */
export function objectionsOf(changes: readonly PlannedChange[], gate: PlanGate): string[] {
  const objections = stoppedBy(changes, gate).map(({ change, impact }) => {
    const ids = impact === Impact.RISK ? `: ${[...new Set(change.risks.map(({ id }) => id))].join(', ')}` : '';
    return `${impact}:${placeOf(change)} is not allowed (${describeObject(change.object)}${ids}).`;
  });
  const { maxRollingClusters = Infinity } = gate;
  const rolling = [...new Set(changes.filter((change) => change.replacesMachines).map(({ cluster }) => cluster))];
  if (rolling.length <= maxRollingClusters) return objections;
  const excess = `${counted(rolling.length, 'cluster')} would roll at once, and the limit is ${maxRollingClusters}`;
  return [...objections, `${excess}: ${listed(rolling)}.`];
}

/** The changes that a gate stops, each once for every impact that it fails on and that no allowance covers. */
export function stoppedBy(
  changes: readonly PlannedChange[],
  { failOn = [], allow = [] }: PlanGate,
): { change: PlannedChange; impact: Impact }[] {
  const allowances = allow.map(allowanceOf);
  return changes.flatMap((change) =>
    impactsOf(change)
      .filter((impact) => failOn.includes(impact) && !isAllowed(change, impact, allowances))
      .map((impact) => ({ change, impact })),
  );
}

/** A change's cluster and pool, as an allowance names them. */
export function placeOf({ cluster, pool }: PlannedChange): string {
  return pool === undefined ? cluster : `${cluster}/${pool}`;
}

/** A graver impact hides neither a rollout nor a risk from a gate. */
function impactsOf({ impact, replacesMachines, risks }: PlannedChange): Impact[] {
  return IMPACTS.filter(
    (each) =>
      each === impact || (each === Impact.ROLLOUT && replacesMachines) || (each === Impact.RISK && risks.length > 0),
  );
}

/** Allowances that end in a host let a change pass only if together they name all of its hosts. */
function isAllowed(change: PlannedChange, impact: Impact, allowances: readonly Allowance[]): boolean {
  const hosts = new Set(allowances.filter(({ covers }) => covers(change, impact)).map(({ host }) => host));
  return hosts.has(undefined) || (change.hosts.length > 0 && change.hosts.every((host) => hosts.has(hostKey(host))));
}

function allowanceOf(text: string): Allowance {
  const [, named, cluster, pool, host] = ALLOWANCE.exec(text) ?? [];
  if (!cluster || (named && !IMPACTS.includes(named as Impact))) {
    const form = `[IMPACT:]CLUSTER[/POOL[/HOST]], where IMPACT is one of ${IMPACTS.join(', ')}`;
    throw new InputError(JSON.stringify(text), `an allowance has the form ${form}.`);
  }
  const [clusters, pools] = [cluster, pool ?? '*'].map(
    (glob) => new RegExp(`^${glob.replaceAll('.', '\\.').replace(/\*+/g, '.*')}$`),
  );
  const isPool = ({ cluster: owner, pool: name }: PlannedChange): boolean =>
    name !== undefined && (pools.test(name) || pools.test(`${owner}-${name}`));
  return {
    covers: (change, impact) =>
      (!named || impact === named) && clusters.test(change.cluster) && (!pool || isPool(change)),
    host: host && hostKey(host),
  };
}
