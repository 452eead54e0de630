import * as kinds from '../../kubernetes/kinds';
import { VENDOR_NAME_LABEL } from '../../kubernetes/labels';
import type { Manifest } from '../../manifests/manifest';
import { childField, textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import type { Adoption } from '../adoption';
import { addAddon } from './addon';
import { noteOwnFiles } from './node-files';
import { addStack } from './stack';
import type { Targets } from './targets';
import { addWorkerPool } from './worker-pool';

/** Adds a stack for each Cluster that can be one, with its pools and addons. */
export function addClusters(adoption: Adoption, targets: Targets): void {
  const byCluster = (kind: string, field: string): ((cluster: Manifest) => Manifest[]) => {
    const keyOf = ({ target, namespace }: Manifest, name?: string): string => `${target.name} ${namespace}/${name}`;
    const groups = groupBy(adoption.wanted.ofKind(kind), (each) => keyOf(each, textAt(each.json, field)));
    return (cluster) => groups.get(keyOf(cluster, cluster.name)) ?? [];
  };
  const poolsOf = byCluster(kinds.MACHINE_DEPLOYMENT, 'spec.clusterName');
  const addonsOf = byCluster(
    kinds.CLUSTER_RESOURCE_SET,
    childField('spec.clusterSelector.matchLabels', VENDOR_NAME_LABEL),
  );

  noteOwnFiles(adoption.program.files, adoption.wanted);
  for (const cluster of managersFirst(adoption.wanted.ofKind(kinds.CLUSTER))) {
    const stack = adoption.attempt(cluster, 'L2', () => addStack(adoption, targets, cluster, poolsOf(cluster)));
    if (!stack) continue;
    for (const pool of poolsOf(cluster)) adoption.attempt(pool, 'L2', () => addWorkerPool(adoption, stack, pool));
    if (addonsOf(cluster).length > 0) adoption.program.startParagraph();
    for (const set of addonsOf(cluster)) adoption.attempt(set, 'L2', () => addAddon(adoption, stack, set));
  }
}

/** Sorts each cluster after the one that manages it, because its stack refers to that one's variable. */
function managersFirst(clusters: readonly Manifest[]): Set<Manifest> {
  const byName = new Map(clusters.map((cluster) => [cluster.name, cluster]));
  return new Set(
    clusters.flatMap((cluster) => {
      const chain = new Set([cluster]);
      for (const { target } of chain) chain.add(byName.get(target.name) ?? cluster);
      return [...chain].reverse();
    }),
  );
}
