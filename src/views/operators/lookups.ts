import type { Bundle } from '../../inputs/olm/bundle';
import type { Catalog, CatalogBundle, CatalogPackage } from '../../inputs/olm/catalog';
import { candidates, upgradeSteps } from '../../inputs/olm/resolution';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived } from '../../support/on-first-use';
import { type SitedExtension, sitedExtensionsIn } from './extensions';

/** An extension looked up in its catalog. Its package and channels are there, and its range parses. */
export interface Lookup extends SitedExtension {
  readonly catalog: Catalog;
  readonly contents: CatalogPackage;
  /** What OLM would install on a cluster that does not have the operator yet. */
  readonly resolved?: CatalogBundle;
}

export const lookupOf = derived((extension: SitedExtension): Lookup | undefined => {
  const { catalog, packageName = '', channels, version, range } = extension;
  const contents = catalog?.packages.get(packageName);
  if (!catalog || !contents || (version !== undefined && !range)) return undefined;
  if (!channels.every((channel) => contents.channels.has(channel))) return undefined;
  return { ...extension, catalog, contents, resolved: candidates(contents, extension)[0] };
});

export function lookupsIn(manifests: ManifestSet): Lookup[] {
  return sitedExtensionsIn(manifests).flatMap((extension) => lookupOf(extension) ?? []);
}

/** Each version of `upgradesFrom` from which the catalog's edges lead to what an extension asks for. */
export function checkedUpgrades(manifests: ManifestSet): { object: Manifest; from: string }[] {
  return lookupsIn(manifests).flatMap((lookup) => {
    const { object, contents, resolved, upgradesFrom = [] } = lookup;
    return upgradesFrom
      .filter((installed) => resolved && upgradeSteps(contents, lookup, installed).at(-1) === resolved)
      .map(({ version }) => ({ object, from: version.text }));
  });
}

/** The bundle that was given, or else the one that the catalog leads to, as far as the catalog shows it. */
export function bundleToInstall(extension: SitedExtension): Bundle | undefined {
  return extension.bundle ?? lookupOf(extension)?.resolved?.open();
}
