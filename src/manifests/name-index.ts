import type { GroupKind } from '../kubernetes/kinds';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import type { Manifest } from './manifest';

/** Up to this many objects, looking at each is quicker than building a map. */
const FEW = 24;

const byName = derived((objects: readonly Manifest[]) => groupBy(objects, ({ name }) => name));

/** The objects of one cluster, by namespace and name. Of two with the same identity, the first counts. */
export class NameIndex {
  private byNamespace?: ReadonlyMap<string, Manifest[]>;

  constructor(private readonly objects: readonly Manifest[]) {}

  public find(groupKind: GroupKind, name: string, namespace = ''): Manifest | undefined {
    this.byNamespace ??= groupBy(this.objects, (object) => object.namespace ?? '');
    let candidates = this.byNamespace.get(namespace);
    if (candidates && candidates.length > FEW) candidates = byName(candidates).get(name);
    if (!candidates) return undefined;
    for (let index = 0; index < candidates.length; index++) {
      if (candidates[index].groupKind === groupKind && candidates[index].name === name) return candidates[index];
    }
    return undefined;
  }
}
