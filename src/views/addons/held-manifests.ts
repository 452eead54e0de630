import { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived } from '../../support/on-first-use';
import { clustersSelectedBy } from '../clusters';
import { holdersBySet, type Payload, payloadsIn } from './payloads';

/**
 * The provided objects, with those of each addon read from its final payload, once for each cluster that gets them. A
 * tree's record has only their names, and other files say nothing of them.
 */
export const providedInFull = derived((manifests: ManifestSet): Manifest[] => {
  const addons = holdersBySet(manifests);
  const targets = new Map(manifests.targets.map((target) => [target.name, target]));
  const held = [...addons].flatMap(([resourceSet, holders]) => {
    const payloads = holders.flatMap((holder) => (holder ? payloadsIn(manifests, holder) : []));
    const selected = [...clustersSelectedBy(manifests, resourceSet)].map(({ name }) => targets.get(name) ?? { name });
    return (selected.length > 0 ? selected : [resourceSet.target]).flatMap((target) =>
      payloads.flatMap((payload) =>
        payload.contents.objects.map((object) =>
          Manifest._from({
            json: object.json,
            originOf: (field) => originIn(payload, object.originOf(field)),
            target,
            construct: payload.holder._source.construct,
            provided: true,
            providedBy: resourceSet,
          }),
        ),
      ),
    );
  });
  return [...manifests.provided.filter(({ _source }) => !addons.has(_source.providedBy as Manifest)), ...held];
});

/** A line of a payload's text is no place that a user can open, so the field that holds the text stands for it. */
function originIn({ holder, field }: Payload, origin: string): string {
  return /^payload(:\d+)?$/.test(origin) ? holder.originOf(field) : origin;
}
