import { CRD, groupOf, pluralOf } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import { listed } from '../../../support/wording';
import { sitedExtensionsIn } from '../../../views/operators/extensions';
import { installedBy } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

/** The groups that a bundle's objects can have and Kubernetes lacks, and whether OpenShift brings them. */
const ADDED_GROUPS: ReadonlyMap<string, boolean> = new Map([
  ['autoscaling.k8s.io', false],
  ['console.openshift.io', true],
  ['monitoring.coreos.com', true],
]);

export const bundleNeedsCrd: IRule = {
  id: 'bundle-needs-crd',
  severity: Severity.WARNING,
  summary: "The cluster has the CRDs of the kinds in an extension's bundle.",
  check: (manifests) =>
    sitedExtensionsIn(manifests).flatMap(({ object, release }) => {
      const needed = (installedBy(manifests).get(object) ?? []).filter(({ apiVersion }) => {
        const onOpenShift = ADDED_GROUPS.get(groupOf(apiVersion));
        return onOpenShift === false || (onOpenShift && release.distribution !== 'openshift');
      });
      const missing = [...new Set(needed.map(crdName))].filter((name) => !manifests.find(object.target, CRD, name));
      if (missing.length === 0) return [];
      return {
        object,
        message: `The bundle holds objects of ${listed(missing)}. Where such a CRD is absent, the whole install fails.`,
        fix: 'Install the CRD first, or say that it is there with Checks.of(scope).assumeExists().',
      };
    }),
};

function crdName({ apiVersion, kind }: Manifest): string {
  return `${pluralOf(kind)}.${groupOf(apiVersion)}`;
}
