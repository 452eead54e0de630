import { listedVersions } from '../inputs/olm/version-range';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { type FleetRecord, recordKey } from '../trees/record';
import type { Extension } from '../views/operators/extensions';
import { objectImages } from './objects';
import { joined, named, type Pulls, unknown } from './pulls';

const byExtension = derived(({ images = [] }: FleetRecord) => groupBy(images, ({ object }) => object));

/** What an extension pulls, as the record of its tree has it. */
export function extensionImages({ object, range, release }: Extension, record: FleetRecord | undefined): Pulls {
  const recorded = (record && byExtension(record).get(recordKey(object))) ?? [];
  const lacks = (wanted: string): boolean => !recorded.some(({ role }) => role === wanted);
  const platform = unknown(
    release?.distribution === 'openshift'
      ? "OpenShift's own images, and the catalogs that it brings."
      : "OLM's own images, and catalogs that are not in these files.",
  );
  if (recorded.length === 0) return joined([objectImages(object), platform]);
  const gaps = [
    lacks('bundle') &&
      "The bundles' own images, which OLM unpacks. Give each OperatorExtension a catalog with contents.",
    lacks('related') && 'What operators run whose bundles declare no related images.',
    !(range && listedVersions(range)) && 'The other versions that a range or a channel lets OLM install.',
  ];
  return joined([named(recorded.map(({ image }) => image)), unknown(...gaps.filter((gap) => gap !== false)), platform]);
}
