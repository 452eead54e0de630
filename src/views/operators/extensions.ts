import { type ExtensionNote, extensionNote, statedRelease } from '../../inputs/olm/notes';
import { type Release, releaseOf, WATCH_ANNOTATION } from '../../inputs/olm/releases';
import type { Site } from '../../inputs/olm/render';
import { parseRange, type VersionRange } from '../../inputs/olm/version-range';
import { CLUSTER_CATALOG, CLUSTER_CATALOG_V1ALPHA1, CLUSTER_EXTENSION } from '../../kubernetes/kinds';
import { canonicalOf, wireField } from '../../manifests/canonical';
import { EXTENSION_FIELDS } from '../../manifests/canonical/olm';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { childField, textAt, textsAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';

export const WATCH_CONFIG_FIELD = 'spec.config.inline.watchNamespace';
export const WATCH_ANNOTATION_FIELD = childField('metadata.annotations', WATCH_ANNOTATION);

/** A ClusterExtension of either API version, with what its construct knew. */
export interface Extension extends Partial<ExtensionNote> {
  readonly object: Manifest;
  readonly release?: Release;
  readonly namespace: string;
  readonly watchNamespace?: string;
  readonly accountName?: string;
  readonly packageName?: string;
  readonly channels: readonly string[];
  readonly version?: string;
  /** Absent when there is no version, or one that does not parse. */
  readonly range?: VersionRange;
  readonly selfCertified: boolean;
  readonly crdSafety: boolean;
  /** Where the object as written holds one of these. */
  fieldOf(name: keyof typeof EXTENSION_FIELDS, index?: number): string;
}

/** An extension whose release is known. */
export type SitedExtension = Extension & Site;

/** The release that an object's construct was made for, or else that of its cluster. */
export function releaseOn(object: Manifest): Release | undefined {
  return statedRelease.on(object._source.construct) ?? releaseOf(object.target.olm);
}

export function catalogObjects(manifests: ManifestSet): Manifest[] {
  return [...manifests.ofKind(CLUSTER_CATALOG), ...manifests.ofKind(CLUSTER_CATALOG_V1ALPHA1)];
}

export function olmObjects(manifests: ManifestSet): Manifest[] {
  return [...manifests.ofKind(CLUSTER_EXTENSION), ...catalogObjects(manifests)];
}

export const extensionsIn = derived((manifests: ManifestSet): readonly Extension[] =>
  manifests.ofKind(CLUSTER_EXTENSION).map(extensionOf),
);

export function sitedExtensionsIn(manifests: ManifestSet): SitedExtension[] {
  return extensionsIn(manifests).filter((extension): extension is SitedExtension => extension.release !== undefined);
}

export function extensionOf(object: Manifest): Extension {
  const json = canonicalOf(object);
  const version = textAt(json, EXTENSION_FIELDS.version);
  return {
    ...extensionNote.on(object._source.construct),
    object,
    release: releaseOn(object),
    namespace: textAt(json, EXTENSION_FIELDS.namespace) ?? '',
    watchNamespace: textAt(json, WATCH_CONFIG_FIELD) ?? textAt(json, WATCH_ANNOTATION_FIELD),
    accountName: textAt(json, 'spec.serviceAccount.name'),
    packageName: textAt(json, EXTENSION_FIELDS.packageName),
    channels: textsAt(json, `${EXTENSION_FIELDS.channels}[]`),
    version,
    range: version === undefined ? undefined : parseRange(version),
    selfCertified: textAt(json, EXTENSION_FIELDS.policy) === 'SelfCertified',
    crdSafety: textAt(json, EXTENSION_FIELDS.crdSafety) !== 'None',
    fieldOf: (name, index) => wireField(object, EXTENSION_FIELDS[name] + (index === undefined ? '' : `[${index}]`)),
  };
}
