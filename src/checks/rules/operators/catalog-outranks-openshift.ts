import { CLUSTER_CATALOG } from '../../../kubernetes/kinds';
import { numberAt } from '../../../support/fields';
import { listed } from '../../../support/wording';
import { releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

const OPENSHIFT_CATALOGS: ReadonlyMap<string, number> = new Map([
  ['openshift-redhat-operators', -100],
  ['openshift-certified-operators', -200],
  ['openshift-redhat-marketplace', -300],
  ['openshift-community-operators', -400],
]);

export const catalogOutranksOpenShift: IRule = {
  id: 'catalog-outranks-openshift',
  severity: Severity.WARNING,
  summary: "A new catalog on OpenShift ranks below OpenShift's own.",
  check: (manifests) =>
    manifests.ofKind(CLUSTER_CATALOG).flatMap((object) => {
      if (releaseOn(object)?.distribution !== 'openshift' || OPENSHIFT_CATALOGS.has(object.name)) return [];
      const priority = numberAt(object.json, 'spec.priority') ?? 0;
      const displaced = [...OPENSHIFT_CATALOGS].flatMap(([name, theirs]) => (theirs <= priority ? [name] : []));
      if (displaced.length === 0) return [];
      return {
        object,
        field: 'spec.priority',
        message: `At priority ${priority} it ranks no lower than ${listed(displaced)}. Its packages displace theirs for every extension that selects no catalog.`,
        fix: 'Set priority below -400, or suppress this rule if that is what you want.',
      };
    }),
};
