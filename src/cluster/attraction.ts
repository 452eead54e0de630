import type { PodEdit, WorkloadOptions } from '../core/pod-edits';
import { resolved } from '../core/resolved';
import { toWire } from '../core/wire-json';
import { STARTUP_TAINT } from '../kubernetes/labels';
import { type PodSpec, settingOf } from '../kubernetes/pods';
import type { Fault } from '../manifests/fault';
import { objectAt, valueAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { isMetByNode, nodeDemandsOf, tolerates, tolerationsOf } from '../views/scheduling';
import type { WorkerPool } from './worker-pool';

type Marks = Pick<WorkerPool, 'nodeLabels' | 'taints'>;

/** The pool that each rendered pod spec has been sent to. */
const sentTo = new WeakMap<object, WorkerPool>();

/** Sends Pods to a pool. It reads the pool at synthesis, so that what `configure()` adds later counts. */
export function attraction(pool: WorkerPool, target: string, { roles, podSpecPaths }: WorkloadOptions): PodEdit {
  const apply = (pods: readonly PodSpec[], { kind }: JsonObject): Fault[] => {
    const given = { nodeLabels: pool.nodeLabels, taints: pool.taints };
    const { nodeLabels, taints } = toWire(resolved(pool.bootstrapTemplate, given)) as Marks;
    // A DaemonSet may be what makes the node ready. Any other Pod would start before its network or storage.
    const marks = { nodeLabels, taints: taints.filter(({ key }) => kind === 'DaemonSet' || !STARTUP_TAINT.test(key)) };
    if (Object.keys(nodeLabels).length > 0) return pods.flatMap((pod) => send(pod, pool, marks));
    return [{ field: '', message: 'the pool has no label to select it by.', fix: 'Give the pool nodeLabels.' }];
  };
  return { subject: `The pool ${pool.name} attracts it`, target, roles, podSpecPaths, apply };
}

function send(pod: PodSpec, pool: WorkerPool, { nodeLabels: labels, taints }: Marks): Fault[] {
  const other = sentTo.get(pod.value) ?? pool;
  if (other !== pool) {
    const fix = 'Keep one call, or give each its own roles. To allow both pools, select a label that they share.';
    return [{ field: pod.field, message: `so does ${other.name}, and a node is in only one pool.`, fix }];
  }
  sentTo.set(pod.value, pool);

  const conflicts = nodeDemandsOf(pod).map((demands) =>
    demands.find((demand) => Object.hasOwn(labels, demand.key) && !isMetByNode(demand, labels)),
  );
  if (conflicts[0] && conflicts.every(Boolean)) {
    const { field, key } = conflicts[0];
    const message = `its own choice of nodes rules out the pool's label ${key}=${labels[key]}.`;
    return [{ field, message, fix: 'Remove that demand, or use another pool.' }];
  }

  // An Argo template's own settings replace its workflow's, so the inherited ones are copied.
  pod.value.nodeSelector = { ...objectAt(settingOf(pod, 'nodeSelector')?.value, ''), ...labels };
  const own = tolerationsOf(pod);
  const lasting = own.filter((each) => valueAt(each, 'tolerationSeconds') === undefined);
  const missing = taints
    .map(({ key, value, effect }) => ({ key, value: value || undefined, effect: String(effect) }))
    .filter((taint) => !tolerates(lasting, taint))
    .map((taint) => ({ ...taint, operator: taint.value ? 'Equal' : 'Exists' }));
  if (missing.length > 0) pod.value.tolerations = [...own, ...missing];
  return [];
}
