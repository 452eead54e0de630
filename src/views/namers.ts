// The reference table cannot know every kind, and leaves out what is optional. So before an object is called unused,
// this looks for its name in the fields that seem to be for its kind.
import { CONFIG_MAP, SECRET } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { referencesOf } from '../manifests/references';
import { textsIn } from '../support/fields';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { isGenerated } from './live';

const FIELDS_FOR: Readonly<Record<string, RegExp>> = { [CONFIG_MAP]: /config[-_]?map/i, [SECRET]: /secret/i };
const ANY_REFERENCE = /ref\.name$/i;
const NAME = /^[a-z\d][a-z\d.-]{0,252}$/;

const placeOf = ({ target, namespace = 'default' }: Manifest): string => `${target.name} ${namespace}`;
const byPlace = derived(({ objects }: ManifestSet) => groupBy(objects, placeOf));

const namesIn = derived((objects: readonly Manifest[]) => {
  const names = objects
    .filter((object) => !isGenerated(object))
    .flatMap((object) => {
      const known = new Set(referencesOf(object).map(({ nameField }) => nameField));
      return textsIn({ spec: object.json.spec }, (text, isKey) => (!isKey && NAME.test(text) ? text : undefined))
        .filter(({ field }) => !known.has(field))
        .map((each) => ({ ...each, object }));
    });
  return groupBy(names, ({ value }) => value);
});

/** The objects of its namespace that seem to name an object outside the reference table. It need not be in the set. */
export function namersOf(manifests: ManifestSet, named: Manifest): Manifest[] {
  const neighbours = byPlace(manifests).get(placeOf(named));
  const fields = FIELDS_FOR[named.groupKind] ?? ANY_REFERENCE;
  const mentions = (neighbours && namesIn(neighbours).get(named.name)) ?? [];
  return mentions.filter(({ field }) => fields.test(field)).map(({ object }) => object);
}
