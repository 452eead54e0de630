import { CLUSTER, PREPROVISIONED_CLUSTER } from '../../kubernetes/kinds';
import { textAt } from '../../support/fields';
import { clusterOf } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { type Edit, editsWithin } from '../diff/edits';
import { skippedMinor } from './refusals';
import type { Update, Verdict } from './verdict';

const ENDPOINT = 'spec.controlPlaneEndpoint';
const TOPOLOGY_VERSION = 'spec.topology.version';
const IN_PLACE_IN_TOPOLOGY = /\.(replicas|metadata|machineHealthCheck|healthCheck|deletion|node\w+Timeout)\b/;

/** The fields that a running cluster is built on. No webhook guards them. */
const FOUNDATIONS: readonly (readonly [string[], string])[] = [
  [
    [ENDPOINT, 'spec.virtualIP'],
    'Changes the endpoint. Certificates, kubelets and kubeconfigs keep the old one, so new machines cannot join.',
  ],
  [
    ['spec.clusterNetwork'],
    'Changes the network. Nodes, Pods and Services keep the old one, and new machines would disagree with them.',
  ],
  [
    ['spec.controlPlaneRef', 'spec.infrastructureRef'],
    'Points the cluster at another control plane or infrastructure, and so abandons the one that runs.',
  ],
];

/** An update of a Cluster or a PreprovisionedCluster. */
export function judgeCluster(update: Update, comparison: Comparison): Verdict | undefined {
  const { before, after } = update;
  if (after.groupKind !== CLUSTER && after.groupKind !== PREPROVISIONED_CLUSTER) return undefined;
  const hosts = clusterOf(comparison.before, before)?.groups.flatMap((group) => comparison.hostsInUse(group));
  const edits = update.edits.filter((edit) => !restates(edit, update, comparison));
  const harms = FOUNDATIONS.filter(([fields]) => editsWithin(edits, fields).length > 0).map(([, harm]) => harm);
  if (after.groupKind === CLUSTER && before.target.name !== after.target.name) {
    harms.push(
      `Hands the cluster from ${before.target.name} to ${after.target.name}. Unless clusterctl move has run, it is created anew on the same hosts.`,
    );
  }
  if (harms.length > 0) return { impact: Impact.DESTRUCTIVE, summary: harms.join(' '), hosts };

  if (editsWithin(edits, ['spec.topology']).every(({ field }) => IN_PLACE_IN_TOPOLOGY.test(field))) return undefined;
  const summary = 'Changes the topology. Its ClusterClass decides which machines are replaced.';
  const refusal = skippedMinor(textAt(before.json, TOPOLOGY_VERSION), textAt(after.json, TOPOLOGY_VERSION));
  return refusal ?? { impact: Impact.ROLLOUT, summary, hosts };
}

/** Whether an edit only adds or removes a value that holds anyway. */
function restates({ field, before, after }: Edit, update: Update, comparison: Comparison): boolean {
  if (before !== undefined && after !== undefined) return false;
  if (field === 'spec.clusterNetwork.serviceDomain') return (before ?? after) === 'cluster.local';
  // Cluster API copies the endpoint from the infrastructure.
  const infrastructure = clusterOf(comparison.before, update.before)?.infrastructure;
  const isCopy = update.after.groupKind === CLUSTER && field.startsWith(ENDPOINT);
  return isCopy && infrastructure?.valueAt(field) === (before ?? after);
}
