import type { IConstruct } from 'constructs';
import { groupBy } from '../../support/maps';
import { derived, onFirstUse } from '../../support/on-first-use';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { placement, placementOf } from '../target';

/** One call of `addDependency`, with both ends. */
export interface Dependency {
  readonly source: IConstruct;
  readonly target: IConstruct;
  /** The objects to wait for. Dependencies on one construct share one list, which keeps the graph linear. */
  readonly objects: readonly Manifest[];
}

const NONE: readonly Dependency[] = [];

/** Gives the dependencies that hold for a construct: its own, and those of the scopes above it on its cluster. */
export function dependencyLookup(manifests: ManifestSet): (construct: IConstruct) => readonly Dependency[] {
  const byConstruct = onFirstUse(() => groupBy(manifests.objects, ({ _source }) => _source.construct));
  const objectsOf = derived((scope: IConstruct): Manifest[] =>
    scope.node
      .findAll()
      .flatMap((construct) => byConstruct().get(construct) ?? [])
      .filter(({ target }) => target.name === placementOf(scope).target),
  );
  const declared = (source: IConstruct, target: IConstruct): Dependency => {
    const objects = isInside(source, target)
      ? objectsOf(target).filter(({ _source }) => !isInside(_source.construct, source))
      : objectsOf(target);
    return { source, target, objects };
  };
  const gather = (construct: IConstruct): readonly Dependency[] => {
    const { scope, dependencies } = construct.node;
    const above = scope && !placement.on(construct) ? ofScope(scope) : NONE;
    if (above.length === 0 && dependencies.length === 0) return NONE;
    // If a scope depends on one of its children, only its other children wait.
    return [
      ...above.filter(({ target }) => target !== construct),
      ...dependencies.map((on) => declared(construct, on)),
    ];
  };
  const ofScope = derived(gather);
  return gather;
}

function isInside(construct: IConstruct | undefined, scope: IConstruct): boolean {
  return construct?.node.scopes.includes(scope) ?? false;
}
