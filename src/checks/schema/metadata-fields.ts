import { RESOURCE_CLAIM_TEMPLATE } from '../../kubernetes/device-kinds';
import type { Manifest } from '../../manifests/manifest';

const OWN = { labels: ['metadata.labels'], annotations: ['metadata.annotations'] };

/** The maps of labels or annotations that the server validates in an object: its own, and a claim template's. */
export function metadataFields({ groupKind }: Manifest, map: keyof typeof OWN): readonly string[] {
  return groupKind === RESOURCE_CLAIM_TEMPLATE ? [...OWN[map], `spec.metadata.${map}`] : OWN[map];
}
