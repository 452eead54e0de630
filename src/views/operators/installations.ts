import type { Bundle } from '../../inputs/olm/bundle';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { type SitedExtension, sitedExtensionsIn } from './extensions';

/** An extension that was given its bundle. */
export interface Installation extends SitedExtension {
  readonly bundle: Bundle;
  readonly upgradesFrom: readonly Bundle[];
}

export function installationsIn(manifests: ManifestSet): Installation[] {
  return sitedExtensionsIn(manifests).filter((extension): extension is Installation => extension.bundle !== undefined);
}

/** What each extension's bundle installs. A tree's record keeps this, so it is known without the bundle too. */
export const installedBy = derived((manifests: ManifestSet): ReadonlyMap<Manifest | undefined, Manifest[]> =>
  groupBy(manifests.provided, ({ _source }) => _source.providedBy),
);

export function hasDerivedRbac({ permissions, release }: Installation): boolean {
  return permissions === 'bundle' && release.usesInstaller;
}
