import type { ObjectRef } from '../manifests/manifest';

/**
 * What a change does to a running cluster.
 */
export enum Impact {
  /**
   * It applies in place, and no machine is replaced.
   *
   * Examples are more replicas, a new host, pool or cluster, a new SSH key, a move to another API version, and an
   * ordinary workload with its images, environment and resources. An operator's upgrade is safe only if synthesis
   * followed its edge, which takes `upgradesFrom` and the catalog's `contents`.
   */
  SAFE = 'safe',

  /**
   * It is accepted, but what runs stays as it is.
   *
   * Examples are a template edited under its old name, an edit to an `OnDelete` pool or an `ApplyOnce` addon, a removed
   * addon, and a guarded object that leaves the tree.
   */
  NO_EFFECT = 'no-effect',

  /**
   * Harm may follow, or the plan cannot judge it. A change of a graver impact can have risks too.
   */
  RISK = 'risk',

  /**
   * Machines are replaced, which wipes their hosts one after another.
   *
   * The causes are a new version, kubeadm setting, template name, failure domain or `rolloutAfter`, a longer
   * certificate renewal period, leaving `OnDelete`, and a change to a ClusterClass topology. While the control plane
   * upgrades, Cluster API holds a pool's new machines back but still deletes up to `maxUnavailable` old ones.
   */
  ROLLOUT = 'rollout',

  /**
   * The API server, a webhook or a controller refuses it.
   *
   * Examples are an immutable field, a skipped minor version, an operator's downgrade, and a CoreDNS tag that goes down
   * or that Cluster API does not know.
   */
  REJECTED = 'rejected',

  /**
   * It loses hosts, data or the way to a cluster.
   *
   * Examples are a host that leaves its pool; a new endpoint, pod or service network, CNI or management cluster; an
   * earlier minor version; removing encryption at rest; and a bundle that drops a CRD. So is removing a cluster, pool,
   * operator, Namespace, CRD, volume or unknown custom resource that has no guard.
   */
  DESTRUCTIVE = 'destructive',
}

/**
 * Harm that may follow from a change, or a part of it that the plan cannot judge.
 */
export interface Risk {
  /**
   * The kind of risk, such as `stalled-rollout`. It stays the same from release to release.
   */
  readonly id: string;

  /**
   * What may happen, and why.
   */
  readonly message: string;
}

/**
 * One field that differs.
 */
export interface FieldEdit {
  /**
   * The kind of the object that holds the field. In a rollout it can be one of the pool's templates.
   */
  readonly kind: string;

  /**
   * The field, as the new API version spells it.
   */
  readonly field: string;

  /**
   * The name or path of the list item that the field lies in.
   *
   * @default - the field lies in no such item
   */
  readonly item?: string;

  /**
   * The old value, for people to read. What may be secret is hidden, and long text is cut.
   *
   * @default - the field is new
   */
  readonly before?: string;

  /**
   * The new value, in the same way.
   *
   * @default - the field is removed
   */
  readonly after?: string;

  /**
   * For a host file or an entry of a ConfigMap, a unified diff of its lines, with credentials hidden.
   *
   * @default - `showText` is off, or the field holds no such text
   */
  readonly lines?: string[];
}

/**
 * What happens to one object.
 */
export interface PlannedChange {
  /**
   * How much it matters.
   */
  readonly impact: Impact;

  /**
   * What may go wrong. A change with a risk is never `SAFE` or `NO_EFFECT`.
   */
  readonly risks: Risk[];

  /**
   * Whether it replaces machines. That can be so where the impact is graver than `ROLLOUT`.
   */
  readonly replacesMachines: boolean;

  /**
   * The object. For a rollout it is the control plane or the pool.
   */
  readonly object: ObjectRef;

  /**
   * The fields that differ.
   */
  readonly fields: string[];

  /**
   * The addresses of the hosts that it can touch.
   */
  readonly hosts: string[];

  /**
   * What will happen.
   */
  readonly message: string;

  /**
   * The fields with their values.
   */
  readonly edits: FieldEdit[];

  /**
   * The cluster that the object is applied to.
   */
  readonly target: string;

  /**
   * The cluster that the object is part of, or else the target.
   */
  readonly cluster: string;

  /**
   * The pool that the object is part of, without the cluster's name: `gpu`, `control-plane`.
   *
   * @default - it belongs to no one pool
   */
  readonly pool?: string;
}

/**
 * A template that no pool uses any more, and that stays on the cluster until it is deleted.
 */
export interface SupersededTemplate {
  /**
   * The template.
   */
  readonly object: ObjectRef;

  /**
   * The cluster that holds it.
   */
  readonly target: string;

  /**
   * The command that deletes it, to be run once the rollout has ended.
   */
  readonly command: string;
}
