// What changed settings do to a running cluster, beyond replacing its machines. The tables in
// src/kubernetes/settings decide, and this folder reads them.
import { traitsOf } from '../../kubernetes/kind-traits';
import { CLUSTER, CLUSTER_RESOURCE_SET } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { listAt, textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { clusterOf, clustersSelectedBy, hostPath, type MachineGroup, nodeOf } from '../../views/clusters';
import type { Comparison } from '../comparison';
import { type Edit, editsWithin } from '../diff/edits';
import { outdatedMachines } from '../impacts/triggers';
import type { Update } from '../impacts/verdict';
import { isClusterKind } from '../kinds';
import { groupsUsing, referencesTo } from '../membership';
import { harmsOfApiVersions } from './api-versions';
import { harmsOfOwnVirtualIp } from './endpoints';
import { harmsOfFields } from './fields';
import { harmsOfFlags } from './flags';
import { causeOf, type Harm, unjudged } from './harm';
import { harmsOfCapacity, harmsOfCommands, harmsOfContent, harmsOfFiles, UNREAD } from './host-files';

export { withHarms } from './harm';

/** What follows from an object's own edits. A template's spec counts only once machines are made from it. */
export function harmsOfUpdate(update: Update, comparison: Comparison): Harm[] {
  const { after, edits } = update;
  if (after.kind.endsWith('Secret')) return harmsOfSecret(update, comparison);
  if (!isClusterKind(after)) return [];
  if (traitsOf(after.groupKind).templateOf) return harmsOfFields(editsWithin(edits, ['metadata']));
  return [...harmsOfFields(edits), ...(after.groupKind === CLUSTER ? harmsOfSelection(update, comparison) : [])];
}

/**
 * What follows once a group's machines are made anew.
 *
 * @param edits the group's own and its templates'
 */
export function harmsOfNewMachines(
  comparison: Comparison,
  before: MachineGroup,
  after: MachineGroup,
  edits: readonly Edit[],
): Harm[] {
  const unseen = (['kubeadm', 'machineTemplate'] as const)
    .filter((part) => !before[part] || !after[part])
    .flatMap((part) =>
      edits.filter(({ field }) => field.includes(part === 'kubeadm' ? 'configRef' : 'infrastructureRef')),
    )
    .map(() => unjudged('changes a template that is not on both sides'));
  const ofTemplates = [...unseen, ...harmsOfFields(edits.filter(({ object }) => object !== after.object))];
  const [older, newer] = [before, after].map(nodeOf);
  if (!older || !newer) return ofTemplates;
  const nodes = [older, newer] as const;
  const cluster = clusterOf(comparison.after, after.object);
  return [
    ...(after.isControlPlane ? harmsOfOwnVirtualIp(nodes, cluster?.endpoint) : []),
    ...(after.isControlPlane ? harmsOfApiVersions(comparison, nodes, cluster) : []),
    ...harmsOfFlags(nodes, cluster),
    ...harmsOfFiles(nodes),
    ...harmsOfCapacity(nodes),
    ...harmsOfCommands(nodes),
    ...ofTemplates,
  ];
}

/** A Secret that fills a host file. One that a program reads is a risk even before a machine is replaced. */
function harmsOfSecret({ after: secret, edits }: Update, comparison: Comparison): Harm[] {
  if (edits.every(({ field }) => field.startsWith('metadata'))) return [];
  return referencesTo(comparison.after, secret).flatMap(({ from, name }) =>
    groupsUsing(comparison.after, from).flatMap((group) => {
      const node = from === group.kubeadm?.object && comparison.formerly(group) ? nodeOf(group) : undefined;
      if (!node) return [];
      const files = listAt(node.spec, 'files').filter((file) => textAt(file, 'contentFrom.secret.name') === name);
      return files.flatMap((file): Harm[] => {
        const path = hostPath(textAt(file, 'path') ?? '');
        const touch = { subject: `what new machines get as ${path}`, operation: 'changed' } as const;
        // Ciphertext can change while what it opens to does not, so no harm is sure.
        const harms = harmsOfContent([node, node], path, touch)?.map((harm) => ({
          ...harm,
          id: harm.id ?? 'host-file',
        }));
        return (
          harms ??
          (outdatedMachines(comparison, group) ? [{ id: 'host-file', cause: causeOf(touch), result: UNREAD }] : [])
        );
      });
    }),
  );
}

const setsByCluster = derived((side: ManifestSet) =>
  groupBy(
    side
      .ofKind(CLUSTER_RESOURCE_SET)
      .flatMap((set) => clustersSelectedBy(side, set).map((cluster) => ({ set, cluster }))),
    ({ cluster }) => cluster,
  ),
);

/** A Cluster's labels decide which addons it gets. A set that comes or goes has a change of its own. */
function harmsOfSelection({ before, after, edits }: Update, comparison: Comparison): Harm[] {
  if (editsWithin(edits, ['metadata.labels']).length === 0) return [];
  const setsOf = (side: ManifestSet, cluster: Manifest): Manifest[] =>
    (setsByCluster(side).get(cluster) ?? []).map(({ set }) => set);
  const [older, newer] = [setsOf(comparison.before, before), setsOf(comparison.after, after)];
  const onlyIn = (sets: readonly Manifest[], others: readonly Manifest[]): Manifest[] =>
    sets.filter((set) => {
      const other = comparison.pairs.otherOf(set);
      return other && !others.includes(other);
    });
  const id = 'addon-selection';
  return [
    ...onlyIn(newer, older).map(({ name }): Harm => ({
      id,
      cause: `takes on the addon ${name}`,
      result: 'Its objects are applied over what runs.',
    })),
    ...onlyIn(older, newer).map(({ name }): Harm => ({
      id,
      cause: `leaves the addon ${name}`,
      result: 'Its objects keep running, and get no update.',
    })),
  ];
}
