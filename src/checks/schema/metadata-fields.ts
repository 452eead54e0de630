import { RESOURCE_CLAIM_TEMPLATE } from '../../kubernetes/device-kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { isObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';

const OWN = { labels: ['metadata.labels'], annotations: ['metadata.annotations'] };

/** The maps of labels or annotations that the server validates in an object: its own, and a claim template's. */
export function metadataFields({ groupKind }: Manifest, map: keyof typeof OWN): readonly string[] {
  return groupKind === RESOURCE_CLAIM_TEMPLATE ? [...OWN[map], `spec.metadata.${map}`] : OWN[map];
}

const objectsByMetadataField = derived((manifests: ManifestSet) => {
  const byField = new Map<string, Manifest[]>();
  const none = (): Manifest[] => [];
  manifests.objects.forEach((object) => {
    const { metadata } = object.json;
    if (!isObject(metadata)) return;
    for (const field in metadata)
      if (field !== 'name' && field !== 'namespace') entryOf(byField, field, none).push(object);
  });
  return byField;
});

/** Returns the written objects that set a metadata field, and all objects of `kind`, which has nested metadata. */
export function objectsSetting(manifests: ManifestSet, field: string, kind?: string): readonly Manifest[] {
  const objects = objectsByMetadataField(manifests).get(field) ?? [];
  return kind ? objects.filter(({ groupKind }) => groupKind !== kind).concat(manifests.ofKind(kind)) : objects;
}
