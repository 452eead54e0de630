import { DRA_GATE, DRA_GROUP, DRA_VERSIONS, isWithin, kubeletDraVersion } from '../../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { derived } from '../../../support/on-first-use';
import { clusters } from '../../../views/clusters';
import { workloads } from '../../../views/workloads';
import { claims } from '../../devices/claims';
import { isApiOn, kubeletsHave } from '../../devices/switches';
import { type IRule, Severity } from '../../rule';

const targetsWithClaims = derived(
  (manifests: ManifestSet) =>
    new Set([...claims(manifests), ...workloads(manifests)].map(({ object }) => object.target.name)),
);

export const draKubeletSkew: IRule = {
  id: 'dra-kubelet-skew',
  severity: Severity.ERROR,
  summary:
    "A control plane serves the version of resource.k8s.io in which an older pool's kubelets read claims. It is a warning where the cluster has no claim here.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) => {
      const { object, controlPlane, pools } = cluster;
      const server = controlPlane?.kubeadm && parseKubernetesVersion(controlPlane.version)?.minor;
      return pools.flatMap((pool) => {
        const minor = parseKubernetesVersion(pool.version)?.minor ?? Infinity;
        if (!server || minor >= server || pool.replicas === 0 || !kubeletsHave(pool, DRA_GATE)) return [];
        const version = kubeletDraVersion(minor);
        const apiVersion = `${DRA_GROUP}/${version}`;
        const canServe = isWithin(server, DRA_VERSIONS[version]);
        if (canServe && isApiOn(cluster, apiVersion)) return [];
        const lack = canServe ? 'the API server does not serve' : `Kubernetes 1.${server} cannot serve`;
        return {
          object: pool.object,
          field: pool.versionField,
          message: `Its kubelets read claims in ${apiVersion}, which ${lack}. No Pod with a claim starts on its nodes.`,
          fix: canServe
            ? `Add ${apiVersion}=true to the API server's runtime-config.`
            : 'No version serves both. Upgrade the pool in the same change, or suppress this rule if it runs no such Pod.',
          severity: targetsWithClaims(manifests).has(object.name) ? Severity.ERROR : Severity.WARNING,
        };
      });
    }),
};
