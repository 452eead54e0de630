import { catalogContents } from '../../../inputs/olm/notes';
import { candidates, isDeprecated } from '../../../inputs/olm/resolution';
import { CLUSTER_CATALOG } from '../../../kubernetes/kinds';
import { CATALOG_NAME_LABEL } from '../../../manifests/canonical/olm';
import type { Manifest } from '../../../manifests/manifest';
import { numberAt, objectAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { listed } from '../../../support/wording';
import { isMet, requirementsOf } from '../../../views/clusters/selector';
import { type SitedExtension, sitedExtensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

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
