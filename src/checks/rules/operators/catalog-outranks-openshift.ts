import { CLUSTER_CATALOG } from '../../../kubernetes/kinds';
import { numberAt } from '../../../support/fields';
import { releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

/** Their priorities are -100 to -400. */
const OPENSHIFT_CATALOGS: ReadonlySet<string> = new Set([
  'openshift-redhat-operators',
  'openshift-certified-operators',
  'openshift-redhat-marketplace',
  'openshift-community-operators',
]);

export const catalogOutranksOpenShift: IRule = {
  id: 'catalog-outranks-openshift',
  severity: Severity.WARNING,
  summary: "A new catalog on OpenShift states its priority, since the default outranks OpenShift's own.",
  check: (manifests) =>
    manifests.ofKind(CLUSTER_CATALOG).flatMap((object) => {
      if (releaseOn(object)?.distribution !== 'openshift' || OPENSHIFT_CATALOGS.has(object.name)) return [];
      if (numberAt(object.json, 'spec.priority')) return [];
      return {
        object,
        field: 'spec.priority',
        message: `At priority 0 it outranks OpenShift's own catalogs. Its packages displace theirs for every extension that selects no catalog.`,
        fix: 'Set priority below -400, or above 0 if that is what you want.',
      };
    }),
};
