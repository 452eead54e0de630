import { InputError } from '../../files/input-error';
import type { SourcedObject } from '../../files/object-reader';
import { objectsInPayload } from '../../inputs/addons/config-map-folder';
import { payloadSource } from '../../inputs/addons/payload-parts';
import { CLUSTER_RESOURCE_SET, CONFIG_MAP, groupKind, groupOf, SECRET } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { referencesOf, resolveReference } from '../../manifests/references';
import { ByContent } from '../../support/by-content';
import { childField, objectAt, textAt } from '../../support/fields';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';

/** An object that ends up on a workload cluster. */
export interface HeldObject extends SourcedObject {
  readonly groupKind: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
}

/** What a text holds. Clusters with the same text share one, so `derived` judges it once for a whole fleet. */
export interface Contents {
  readonly objects: readonly HeldObject[];
  /** Why the text is not YAML. */
  readonly fault?: string;
}

/** One value of a ConfigMap or Secret that a ClusterResourceSet applies. */
export interface Payload {
  readonly holder: Manifest;
  readonly field: string;
  readonly contents: Contents;
}

export function heldObject({ json, originOf }: SourcedObject): HeldObject {
  const kind = textAt(json, 'kind') ?? '';
  return {
    json,
    originOf,
    kind,
    groupKind: groupKind(groupOf(textAt(json, 'apiVersion') ?? ''), kind),
    namespace: textAt(json, 'metadata.namespace') || undefined,
    name: textAt(json, 'metadata.name') ?? '',
  };
}

/** Cluster API also takes a JSON list of objects. */
function parse(text: string): Contents {
  try {
    return { objects: objectsInPayload(text, 'payload').map(heldObject) };
  } catch (error) {
    if (error instanceof InputError) return { objects: [], fault: error.message };
    throw error;
  }
}

const caches = derived<ManifestSet, Record<'base64' | 'plain', ByContent<Contents>>>(() => ({
  base64: new ByContent(),
  plain: new ByContent(),
}));
const contentsOfPart = derived((objects: readonly SourcedObject[]): Contents => ({ objects: objects.map(heldObject) }));

function contentsOf(manifests: ManifestSet, holder: Manifest, value: string, isBase64: boolean): Contents {
  // Use the objects that the text was written from, which know their lines, unless a patch changed the text.
  const source = payloadSource.on(holder._source.construct);
  if (source?.value === value) return contentsOfPart(source.objects);
  return entryOf(caches(manifests)[isBase64 ? 'base64' : 'plain'], value, () =>
    parse(isBase64 ? Buffer.from(value, 'base64').toString() : value),
  );
}

const payloadsByHolder = derived<ManifestSet, Map<Manifest, readonly Payload[]>>(() => new Map());

export function payloadsIn(manifests: ManifestSet, holder: Manifest): readonly Payload[] {
  return entryOf(payloadsByHolder(manifests), holder, () => {
    const isSecret = holder.groupKind === SECRET;
    const payloads: Payload[] = [];
    (isSecret ? ['data', 'stringData'] : ['data']).forEach((section) => {
      const values = objectAt(holder.json, section);
      for (const key in values) {
        const value = values[key];
        if (typeof value !== 'string' || value.startsWith('ENC[')) continue;
        const contents = contentsOf(manifests, holder, value, isSecret && section === 'data');
        payloads.push({ holder, field: childField(section, key), contents });
      }
    });
    return payloads;
  });
}

/** The ConfigMaps and Secrets of each ClusterResourceSet. One that is not in the set is undefined. */
export const holdersBySet = derived(
  (manifests: ManifestSet) =>
    new Map(manifests.ofKind(CLUSTER_RESOURCE_SET).map((each) => [each, holdersOf(manifests, each)])),
);

export function holdersOf(manifests: ManifestSet, resourceSet: Manifest): (Manifest | undefined)[] {
  return referencesOf(resourceSet)
    .filter((reference) => reference.groupKind === CONFIG_MAP || reference.groupKind === SECRET)
    .map((reference) => resolveReference(manifests, reference));
}

/** Every written ConfigMap and Secret that some ClusterResourceSet applies. */
export const payloadHolders = derived((manifests: ManifestSet) =>
  [...new Set([...holdersBySet(manifests).values()].flat())].filter(
    (each): each is Manifest => each?.provided === false,
  ),
);

export const allPayloads = derived((manifests: ManifestSet) =>
  payloadHolders(manifests).flatMap((holder) => payloadsIn(manifests, holder)),
);
