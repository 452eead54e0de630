import { catalogContents } from '../../../inputs/olm/notes';
import { candidates, isDeprecated } from '../../../inputs/olm/resolution';
import { CATALOG_NAME_LABEL } from '../../../manifests/canonical/olm';
import { isMet, requirementsOf } from '../../../manifests/clusters/selector';
import { numberAt, objectAt } from '../../../manifests/fields';
import { CLUSTER_CATALOG } from '../../../manifests/kinds';
import type { Manifest } from '../../../manifests/manifest';
import { groupBy } from '../../../manifests/maps';
import { type IRule, Severity } from '../../rule';
import { listed } from '../../../manifests/wording';
import { type SitedExtension, sitedExtensionsIn } from './views/extensions';

interface Offer {
  readonly name: string;
  readonly deprecated: boolean;
  readonly priority: number;
}

export const ambiguousCatalog: IRule = {
  id: 'ambiguous-catalog',
  severity: Severity.ERROR,
  summary: "Of the catalogs that offer an extension's package, one has the highest priority.",
  check(manifests) {
    const catalogs = groupBy(manifests.ofKind(CLUSTER_CATALOG), ({ target }) => target.name);
    return sitedExtensionsIn(manifests).flatMap((extension) => {
      const offers = (catalogs.get(extension.object.target.name) ?? []).flatMap((each) => offerOf(each, extension));
      const [best] = offers.sort(compareOffers);
      const tied = offers.filter((offer) => compareOffers(offer, best) === 0).map(({ name }) => name);
      if (tied.length < 2) return [];
      return {
        object: extension.object,
        field: 'spec.source.catalog.selector',
        message: `${listed(tied)} offer ${extension.packageName} at the same priority, ${best.priority}. OLM does not compare their versions, and installs nothing.`,
        fix: 'Select one with the catalog prop, or give them different priorities.',
      };
    });
  },
};

function compareOffers(a: Offer, b: Offer): number {
  return Number(a.deprecated) - Number(b.deprecated) || b.priority - a.priority;
}

function offerOf(catalog: Manifest, extension: SitedExtension): Offer[] {
  const { name, json } = catalog;
  const contents = catalogContents.on(catalog._source.construct)?.packages.get(extension.packageName ?? '');
  if (!contents || catalog.valueAt('spec.availabilityMode') === 'Unavailable') return [];
  const labels = { ...objectAt(json, 'metadata.labels'), [CATALOG_NAME_LABEL]: name };
  if (!requirementsOf(extension.object.valueAt('spec.source.catalog.selector')).every((each) => isMet(each, labels)))
    return [];
  const [best] = candidates(contents, extension);
  return best
    ? [{ name, deprecated: isDeprecated(contents, best), priority: numberAt(json, 'spec.priority') ?? 0 }]
    : [];
}
