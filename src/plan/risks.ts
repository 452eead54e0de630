import type { Risk } from './change';

/**
 * Every risk that a plan can name, with what it means. The manual's list is generated from this table. An id stays the
 * same when its message is reworded.
 */
export const RISKS = {
  Clusters: {
    'stalled-rollout': 'This rollout or the next will not end: no host is free, or no new machine can join.',
    'lost-workers': 'A pool loses workers at once, and gets new ones only later.',
    'drained-machines': 'Fewer replicas: machines are drained, and their hosts are wiped.',
    'etcd-quorum': 'etcd will survive fewer failures, has no member to spare, or has no quorum.',
    'pool-cannot-grow': 'A pool gets no new machine: it lacks hosts, or the control plane has another minor.',
    'version-skew': 'Kubelets are ahead of the control plane, or further behind it than Kubernetes supports.',
    downgrade: 'The control plane goes back to an earlier patch release. An earlier minor is `destructive`.',
    'undone-upgrade': 'A dump is ahead of the tree in a version or an addon, as it is after an upgrade with `nkp`.',
    'lost-endpoint': 'The endpoint is a control plane host, whose machine may go.',
    'api-version-dropped': 'The API server stops serving a version that kubelets, objects or programs may use.',
    'encryption-keys': 'The keys of encryption at rest change. Without the old ones, stored Secrets are unreadable.',
    'risky-setting': 'A field, flag or gate changes in a way that is known to be able to do harm.',
    'host-file': 'A file on the hosts is added, changed or removed. `--show-text` gives its lines.',
    'host-command': 'The commands that hosts run around kubeadm change.',
    'addon-selection': 'New labels give a cluster an addon, or take it out of one.',
    'dead-machine': 'The live machines include a dead one, or an unhealthy member of the control plane.',
    'rollout-under-way': 'The live machines are still being replaced, added or removed.',
    'waiting-edits': 'A pool leaves `OnDelete`, so edits that files no longer show may roll it.',
    'first-machine': 'Whether a machine is replaced depends on which one ran `kubeadm init`.',
    'cluster-api-release': 'The impact depends on the release of Cluster API.',
    'refused-removal': 'A server-side apply may be refused, since it empties a section. The message has the remedy.',
    'other-field-manager': 'A removed field may stay, since another field manager owns it too.',
  },
  'Workloads and their data': {
    'stopped-workload':
      'Pods stop and are not replaced: fewer replicas of a StatefulSet, none of another, a suspension.',
    'host-access':
      'Pods gain privileges on their hosts: a privileged container, a host path or namespace, a capability.',
    'lost-traffic': 'A Service or a route no longer takes clients where it did.',
    'network-policy': 'Who may reach a Pod changes.',
    'blocked-drain': 'A PodDisruptionBudget lets no Pod go, which stalls every rollout of their machines.',
    'data-at-risk': 'Data is unmounted, lands on other storage, or will be deleted by a later step.',
    'still-needed': 'An object or a key goes while another object uses it.',
    'evicted-pods': 'A device taint evicts running Pods.',
    'other-devices': 'New claims get other devices than before, or none.',
  },
  'The API server': {
    'broader-rbac': 'A user, group or service account gains rights. The plan lists them.',
    'admission-change': 'A webhook, policy, quota or class changes what the API server lets in.',
    'api-version-in-use': "A CRD's version goes while an object uses it, or may be stored in it.",
    'narrower-schema': "A CRD's schema drops a field or takes less than before.",
  },
  'Operators, addons and delivery': {
    'unchecked-upgrade': 'An operator may move to another version, and nobody checked that the catalog has the edge.',
    'operator-downgrade': 'OLM installs an older operator over data that the newer one may have migrated.',
    'second-cni': 'A cluster gets another CNI beside its own.',
    'left-running':
      'A workload, webhook or binding leaves its addon, and Cluster API deletes nothing. Or a cluster leaves a shared addon, and its guarded set goes on applying that.',
    'unseen-objects': 'Objects are applied from a chart, a repository or a payload that the plan cannot read.',
  },
  'Any object': {
    'unjudged-change': 'The plan has no rule for what changes, so it cannot call it safe.',
  },
} as const;

type KeysOf<T> = T extends unknown ? keyof T : never;

export type RiskId = KeysOf<(typeof RISKS)[keyof typeof RISKS]>;

/** A list of one risk, or an empty one where there is no message. The message is whole sentences. */
export function risk(id: RiskId, message: string | false | undefined): Risk[] {
  return message ? [{ id, message }] : [];
}
