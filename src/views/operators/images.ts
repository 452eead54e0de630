import { type Bundle, deploymentsOf } from '../../inputs/olm/bundle';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { textsAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import type { ImageRole } from '../../trees/record';
import { imagesOfPods, withoutScheme } from '../images';
import { sitedExtensionsIn } from './extensions';
import { bundleToInstall, lookupOf } from './lookups';

type RoledImage = readonly [image: string, role: ImageRole];

const withRole = (role: ImageRole, images: readonly (string | undefined)[]): RoledImage[] =>
  images.flatMap((image) => (image ? [[withoutScheme(image), role] as const] : []));

const imagesOfBundle = derived((bundle: Bundle): RoledImage[] => {
  const named = deploymentsOf(bundle).map((json) => imagesOfPods({ groupKind: 'Deployment.apps', json }));
  return [
    ...withRole(
      'operator',
      named.flatMap(({ pulled }) => pulled),
    ),
    ...withRole(
      'related',
      named.flatMap(({ mentioned }) => mentioned),
    ),
    ...withRole('related', textsAt(bundle.csv.json, 'spec.relatedImages[].image')),
  ];
});

/** What each extension pulls, by its bundles and its catalog. The steps of an upgrade count too. */
export function operatorImages(manifests: ManifestSet): { object: Manifest; image: string; role: ImageRole }[] {
  return sitedExtensionsIn(manifests).flatMap((extension) => {
    const found = [bundleToInstall(extension) ?? [], extension.upgradesFrom ?? []].flat().flatMap((bundle) => {
      const listed = lookupOf(extension)?.contents.bundles.get(bundle.name)?.images();
      return [
        ...withRole('bundle', [listed?.bundle]),
        ...imagesOfBundle(bundle),
        ...withRole('related', listed?.related ?? []),
      ];
    });
    // An image keeps its first role.
    return [...new Map(found.reverse())].map(([image, role]) => ({ object: extension.object, image, role }));
  });
}
