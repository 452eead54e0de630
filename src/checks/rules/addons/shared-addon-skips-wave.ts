import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { dependencyLookup } from '../../../manifests/order/dependencies';
import { clusterObjects } from '../../../manifests/order/needs';
import { entryOf } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { holdersBySet } from '../../../views/addons/payloads';
import { promotionsOf } from '../../../views/promotions';
import { type IRule, Severity, type Violation } from '../../rule';

/** For each payload, the ClusterResourceSets that apply it, by the name of their stack. */
function usersByPayload(manifests: ManifestSet): Map<Manifest, Map<string, Manifest>> {
  const users = new Map<Manifest, Map<string, Manifest>>();
  for (const [resourceSet, holders] of holdersBySet(manifests)) {
    const { creates } = resourceSet._source;
    for (const holder of holders) {
      if (holder && creates !== undefined) entryOf(users, holder, () => new Map()).set(creates, resourceSet);
    }
  }
  return users;
}

function check(manifests: ManifestSet): Violation[] {
  const dependenciesOf = dependencyLookup(manifests);
  const namesIn = derived((objects: readonly Manifest[]) => [
    ...new Set(objects.flatMap(({ _source }) => _source.creates ?? [])),
  ]);
  const awaitedBy = (name: string): string[] => {
    const construct = clusterObjects(manifests).get(name)?._source.construct;
    const names = construct ? dependenciesOf(construct).flatMap(({ objects }) => namesIn(objects)) : [];
    return [...names.filter((each) => each !== name), ...(promotionsOf(manifests).get(name)?.awaited ?? [])];
  };
  return [...usersByPayload(manifests)].flatMap(([payload, users]) => {
    if (users.size < 2) return [];
    // Each cluster that a user waits for, directly or not, with that user. A Map's iteration reaches what is added.
    const awaited = new Map([...users.keys()].flatMap((user) => awaitedBy(user).map((name) => [name, user])));
    for (const [name, user] of awaited) {
      if (users.has(name) && name !== user) {
        const message = `${user} waits for ${name}, but a change to ${payload.name}, which they share, reaches both at once.`;
        const fix = 'Give the addon another sharedAs in each wave, or none.';
        return { object: users.get(user) as Manifest, field: 'spec.resources', message, fix };
      }
      for (const earlier of awaitedBy(name)) if (!awaited.has(earlier)) awaited.set(earlier, user);
    }
    return [];
  });
}

export const sharedAddonSkipsWave: IRule = {
  id: 'shared-addon-skips-wave',
  severity: Severity.ERROR,
  summary: 'A cluster does not share the objects of an addon with one that it waits for.',
  check,
};
