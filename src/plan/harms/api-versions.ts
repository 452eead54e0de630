import { DRA_GROUP, kubeletDraVersion } from '../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { kubernetesRelease, namesIn } from '../../kubernetes/settings';
import { describeObject } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { listed } from '../../support/wording';
import { type ClusterView, type NodeView, programOf, switchesIn } from '../../views/clusters';
import type { Comparison } from '../comparison';
import type { Both } from './flags';
import type { Harm } from './harm';

const objectsByVersion = derived(({ objects, provided }: ManifestSet) =>
  groupBy([...objects, ...provided], ({ target, apiVersion }) => `${target.name} ${apiVersion}`),
);

/** The API versions that a control plane stops serving, by its `runtime-config` or by its new release. */
export function harmsOfApiVersions(comparison: Comparison, nodes: Both<NodeView>, cluster?: ClusterView): Harm[] {
  const switches = nodes.map((node) => switchesIn(programOf(node, 'kube-apiserver')?.flags.get('runtime-config')));
  const known = nodes.map(({ minor }) => {
    const release = kubernetesRelease(minor);
    return release && namesIn(release, 'api-versions');
  });
  const isServed = (version: string, side: number): boolean => {
    if (known[side]?.has(version) === false && known[1 - side]?.has(version)) return false;
    const stage = /alpha|beta/.exec(version)?.[0] ?? 'ga';
    const states = [version, `api/${stage}`, 'api/all'].map((key) => switches[side].get(key));
    return states.find((state) => state !== undefined) ?? stage === 'ga';
  };
  return [...new Set(switches.flatMap((each) => [...each.keys()]))]
    .filter((version) => isServed(version, 0) && !isServed(version, 1))
    .sort()
    .map((version) => {
      const users = cluster ? usersOf(comparison, cluster, version) : [];
      const result =
        users.length > 0
          ? `That is still used by ${listed(users)}.`
          : 'Nothing in these files uses that, but a program on the cluster may.';
      return { id: 'api-version-dropped', cause: `stops serving ${version}`, result };
    });
}

/** Old kubelets outlast the control plane's upgrade, even where their pool is upgraded in the same change. */
function usersOf(comparison: Comparison, { object, pools }: ClusterView, version: string): string[] {
  const kubelets = pools.filter((pool) =>
    [pool, comparison.formerly(pool)].some((each) => {
      const minor = parseKubernetesVersion(each?.version)?.minor;
      return minor !== undefined && each?.replicas !== 0 && `${DRA_GROUP}/${kubeletDraVersion(minor)}` === version;
    }),
  );
  return [
    ...kubelets.map((pool) => `the present kubelets of ${pool.object.name}`),
    ...(objectsByVersion(comparison.after).get(`${object.name} ${version}`) ?? []).map(describeObject),
  ];
}
