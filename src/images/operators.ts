import { listedVersions } from '../inputs/olm/version-range';
import { DEPLOYMENT_CONFIG } from '../manifests/canonical/olm';
import { objectAt } from '../support/fields';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { type FleetRecord, recordKey } from '../trees/record';
import { imagesOfPods } from '../views/images';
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
  const config = objectAt(object.json, DEPLOYMENT_CONFIG) ?? {};
  const { pulled, mentioned } = imagesOfPods({ groupKind: 'Pod', json: { spec: { ...config, containers: [config] } } });
  const always = [named([...pulled.filter(Boolean), ...mentioned]), platform];
  if (recorded.length === 0) return joined([objectImages(object), ...always]);
  const gaps = [
    lacks('bundle') &&
      "The bundles' own images, which OLM unpacks. Give each OperatorExtension a catalog with contents.",
    lacks('related') && 'What operators run whose bundles declare no related images.',
    !(range && listedVersions(range)) && 'The other versions that a range or a channel lets OLM install.',
  ];
  return joined([
    named(recorded.map(({ image }) => image)),
    unknown(...gaps.filter((gap) => gap !== false)),
    ...always,
  ]);
}
