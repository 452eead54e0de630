import { clusterApiShape } from '../../../kubernetes/cluster-api-shapes';
import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import { NKP_RELEASES, type NkpFacts, nkpReleaseOf } from '../../../kubernetes/nkp-releases';
import { textAt } from '../../../support/fields';
import { clusters, type ClusterView } from '../../../views/clusters';
import { isLive } from '../../../views/live';
import { NKP_FIELD } from '../../../views/nkp';
import { type IRule, Severity, type Violation } from '../../rule';

export const nkpRelease: IRule = {
  id: 'nkp-release',
  severity: Severity.ERROR,
  summary:
    "A cluster's versions of Kubernetes and Cluster API fit its `nkp` release. What is not confirmed is a warning.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster): Violation | Violation[] => {
      const stated = textAt(cluster.object.json, NKP_FIELD);
      if (stated === undefined) return [];
      const release = nkpReleaseOf(stated) ?? '';
      const facts = NKP_RELEASES.get(release);
      if (facts) return [...clusterApiFaults(cluster, release, facts), ...kubernetesFaults(cluster, release, facts)];
      return {
        object: cluster.object,
        field: NKP_FIELD,
        severity: Severity.WARNING,
        message: `This library does not know NKP ${stated}, so the cluster's versions were not checked against it.`,
        fix: "Compare them with the vendor's release notes, or upgrade the library.",
      };
    }),
};

/** A server answers in the version that it prefers, so a dump proves that it serves that one. */
function clusterApiFaults({ object }: ClusterView, release: string, { servesV1beta2 }: NkpFacts): Violation[] {
  if (servesV1beta2 || clusterApiShape(object).layout !== 'v1beta2' || isLive(object)) return [];
  const message = `It is not confirmed that NKP ${release} serves Cluster API v1beta2. The first release known to is 2.18.`;
  const fix = 'Write v1beta1, unless kubectl api-versions lists cluster.x-k8s.io/v1beta2 on the management cluster.';
  return [{ object, field: 'apiVersion', severity: Severity.WARNING, message, fix }];
}

/** The first group with a minor speaks for all that have it. */
function kubernetesFaults({ groups }: ClusterView, release: string, facts: NkpFacts): Violation[] {
  const seen = new Set<number>();
  return groups.flatMap(({ object, version, versionField: field }) => {
    const minor = parseKubernetesVersion(version)?.minor;
    if (minor === undefined || seen.has(minor)) return [];
    seen.add(minor);
    const problem = problemWith(minor, release, facts);
    return problem ? { object, field, ...problem } : [];
  });
}

function problemWith(minor: number, release: string, facts: NkpFacts): Omit<Violation, 'object'> | undefined {
  const { kubernetes, isConfirmed, oldestKubernetes } = facts;
  if (minor <= kubernetes && minor >= (oldestKubernetes ?? kubernetes)) return undefined;
  const ships = `NKP ${release} ${isConfirmed ? 'ships' : 'seems to ship'} Kubernetes 1.${kubernetes}`;
  if (minor > kubernetes) {
    return {
      severity: isConfirmed ? Severity.ERROR : Severity.WARNING,
      message: `${ships}, and 1.${minor} is newer.${isConfirmed ? '' : " That release's version is not confirmed."}`,
      fix: `Use 1.${kubernetes}, or upgrade NKP first and then raise nkp.`,
    };
  }
  const fix = 'Upgrade Kubernetes one minor at a time, or set nkp to the release that manages the cluster.';
  if (oldestKubernetes !== undefined) {
    return { message: `${ships} and supports nothing before 1.${oldestKubernetes}, but this is 1.${minor}.`, fix };
  }
  const message = `${ships}. It is not confirmed that it can set up a host for 1.${minor}.`;
  return { severity: Severity.WARNING, message, fix };
}
