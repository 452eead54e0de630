// A promotion is `prod.addDependency(staging)`: all of one cluster waits until all of another is healthy on a commit.
// It holds whole units back and changes no level, so that it moves no object to another stage.
import type { IConstruct } from 'constructs';
import type { ManifestSet } from '../manifests/manifest-set';
import { declarationsOf, deliveryOf, type IDelivery } from '../manifests/target';
import { entryOf, groupBy } from '../support/maps';
import { derived, remembered } from '../support/on-first-use';
import { clusterOf, controllerOf, stagingOf, type Unit } from './stages';

/** A cluster that waits for others. */
export interface Promotion {
  readonly cluster: string;
  readonly construct: IConstruct;
  readonly awaited: readonly string[];
}

function rootOf({ objects }: ManifestSet): IConstruct | undefined {
  return objects[0]?._source.construct?.node.root;
}

/** An app's promotions by cluster. Either end of the dependency can also be a scope that holds clusters. */
export const promotionsOf = derived((manifests: ManifestSet): ReadonlyMap<string, Promotion> => {
  const root = rootOf(manifests);
  const names = new Map([...(root ? declarationsOf(root) : [])].map(([name, [{ construct }]]) => [construct, name]));
  const clustersIn: (scope: IConstruct) => string[] = derived((scope: IConstruct) =>
    names.has(scope) ? [names.get(scope) as string] : scope.node.children.flatMap((child) => clustersIn(child)),
  );
  const promotions = new Map<string, Promotion>();
  for (const [construct, cluster] of names) {
    const own = [construct];
    for (let { scope } = construct.node; scope && !names.has(scope); scope = scope.node.scope) own.push(scope);
    // A scope that depends on one of its own children holds back only the others.
    const others = own.flatMap(({ node }) => node.dependencies).filter((each) => !own.includes(each));
    const awaited = [...new Set(others.flatMap((each) => clustersIn(each)))].filter((name) => name !== cluster);
    if (awaited.length > 0) promotions.set(cluster, { cluster, construct, awaited });
  }
  return promotions;
});

/** A promotion that its delivery cannot keep, for some or all of the cluster. */
export interface Gap {
  readonly promotion: Promotion;
  readonly awaited: string;
  /** The part that is not held back, and what applies it. */
  readonly unit: Unit;
  readonly tool: string;
}

/** What becomes of a fleet's promotions. Only a Flux that applies both ends can keep one. */
export interface Holds {
  /** For each unit that is held back, the units that it waits for. */
  readonly heldBy: ReadonlyMap<Unit, readonly Unit[]>;
  readonly awaited: ReadonlySet<Unit>;
  readonly gaps: readonly Gap[];
}

export const holdsOf = derived((manifests: ManifestSet): Holds => {
  const holds = { heldBy: new Map<Unit, Unit[]>(), awaited: new Set<Unit>(), gaps: [] as Gap[] };
  const root = rootOf(manifests);
  const promotions = promotionsOf(manifests);
  if (!root || promotions.size === 0 || !deliveryOf(root, '')) return holds;
  const deliveries = (target: string): IDelivery => deliveryOf(root, target) as IDelivery;
  const controller = remembered((target) => controllerOf(manifests, deliveries, target));
  const unitsOf = groupBy(stagingOf(manifests).units, clusterOf);
  for (const promotion of promotions.values()) {
    for (const unit of unitsOf.get(promotion.cluster) ?? []) {
      const { tool } = deliveries(unit.target);
      for (const awaited of promotion.awaited) {
        const all = unitsOf.get(awaited) ?? [];
        const seen = all.filter(({ target }) => tool === 'flux' && controller(target) === controller(unit.target));
        for (const each of seen) {
          entryOf(holds.heldBy, unit, () => []).push(each);
          holds.awaited.add(each);
        }
        if (seen.length === 0 || seen.length < all.length) holds.gaps.push({ promotion, awaited, unit, tool });
      }
    }
  }
  return holds;
});
