import { PASSING_TAINT, SET_BY_OTHERS } from '../../../kubernetes/labels';
import { type PodSpec, settingOf } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { listAt, objectAt, textAt, valueAt, valuesAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { listed } from '../../../support/wording';
import { installed } from '../../../views/addons/installed';
import type { Contents, HeldObject } from '../../../views/addons/payloads';
import { type ClusterView, programOf, type Requirement } from '../../../views/clusters';
import { marksOf, type NodeMarks } from '../../../views/clusters/node-marks';
import { isMetByNode, nodeDemandsOf, type Taint, tolerates, tolerationsOf } from '../../../views/scheduling';
import { podOwners } from '../../../views/workloads';
import { createdClusters } from '../../devices/switches';
import { type IRule, Severity } from '../../rule';
import { violationInside } from '../addons/complaints';
import { podsIn } from '../workloads/each-pod';

type Nodes = NodeMarks & { readonly name: string };

export const noPoolFits: IRule = {
  id: 'no-pool-fits',
  severity: Severity.WARNING,
  summary:
    "A workload's node selector, required node affinity and tolerations fit one of its cluster's pools. A label that something else sets on nodes is taken to fit.",
  check: (manifests) => [
    ...podOwners(manifests).flatMap((object) =>
      misfits(manifests, createdClusters(manifests).get(object.target.name), object).map((fault) => ({
        object,
        ...fault,
      })),
    ),
    ...installed(manifests).flatMap(({ cluster, addons }) =>
      addons.flatMap((payload) =>
        workloadsIn(payload.contents).flatMap((held) =>
          misfits(manifests, cluster, held).map((fault) => violationInside(payload, held, { ...fault, fix: IN_ADDON })),
        ),
      ),
    ),
  ],
};

const IN_ADDON = "Change its selector or tolerations, or the pool's labels or taints.";

/** A DaemonSet in an addon is left out: it often waits for a sort of node that only some clusters have. */
const workloadsIn = derived(({ objects }: Contents) =>
  objects.filter((held) => held.groupKind !== 'DaemonSet.apps' && podsIn(held).length > 0),
);

function misfits(manifests: ManifestSet, cluster: ClusterView | undefined, object: HeldObject): Fault[] {
  const nodes = cluster && nodesIn(manifests)(cluster);
  if (!nodes) return [];
  const faults = podsIn(object).flatMap((pod) => misfit(manifests, cluster, nodes, object, pod) ?? []);
  // The templates of a workflow can inherit one selector.
  return [...new Map(faults.map((fault) => [fault.field, fault])).values()];
}

/** Every sort of node in a cluster, or nothing if it may have some that the set does not show. */
const nodesIn = derived((manifests: ManifestSet) => {
  const others = manifests.ofKind('MachinePool.cluster.x-k8s.io').map(({ json }) => textAt(json, 'spec.clusterName'));
  return derived(({ object, groups, pools }: ClusterView): Nodes[] | undefined => {
    if (others.includes(object.name) || valueAt(object.json, 'spec.topology') || !groups.every(marksOf))
      return undefined;
    const nodes = groups.flatMap((group) =>
      (marksOf(group) ?? []).map((each) => ({ ...each, name: group.object.name })),
    );
    // A control plane that takes no workloads has pools somewhere.
    return pools.length > 0 || nodes.some(({ taints }) => taints.length === 0) ? nodes : undefined;
  });
});

/** The labels that objects of the set put on nodes, each after its target's name. */
const labelsOfObjects = derived((manifests: ManifestSet): ReadonlySet<string> => {
  const fields = new Map([
    ['Node', 'metadata.labels'],
    ['NodeFeatureRule.nfd.k8s-sigs.io', 'spec.rules[].labels'],
  ]);
  const written = [...fields.keys()].flatMap((kind) => manifests.ofKind(kind));
  return new Set(
    [...written, ...manifests.provided.filter(({ groupKind }) => fields.has(groupKind))].flatMap(
      ({ groupKind, json, target }) =>
        valuesAt(json, fields.get(groupKind) ?? '')
          .flatMap(({ value }) => Object.keys(value as object))
          .map((key) => `${target.name} ${key}`),
    ),
  );
});

function misfit(
  manifests: ManifestSet,
  cluster: ClusterView,
  nodes: readonly Nodes[],
  object: HeldObject,
  pod: PodSpec,
): Fault | undefined {
  if (pod.value.nodeName || settingOf(pod, 'podSpecPatch')) return undefined;
  const mayMeet = (demand: Requirement, { labels, scripts }: Nodes): boolean => {
    const { key, values } = demand;
    if (isMetByNode(demand, labels) || `${key}${values}${labels[key]}`.includes('{{')) return true;
    if (Object.hasOwn(labels, key)) return false;
    return (
      SET_BY_OTHERS.test(key) ||
      scripts.some((script) => script.includes(`${key}=`)) ||
      labelsOfObjects(manifests).has(`${cluster.object.name} ${key}`)
    );
  };
  const ways = nodeDemandsOf(pod);
  const selected = nodes.filter((each) => ways.some((way) => way.every((demand) => mayMeet(demand, each))));
  if (selected.length === 0) {
    // A DaemonSet for a sort of node that this cluster lacks has no Pod to leave Pending.
    if (object.groupKind === 'DaemonSet.apps') return undefined;
    const alone = ways[0].find((demand) => !nodes.some((each) => mayMeet(demand, each)));
    return unselected(cluster, nodes, alone ? [alone] : ways[0]);
  }

  const tolerations = tolerationsOf(pod);
  const barring = ({ taints }: Nodes): Taint | undefined =>
    taints.find(
      (taint) =>
        taint.effect !== 'PreferNoSchedule' && !PASSING_TAINT.test(taint.key) && !tolerates(tolerations, taint),
    );
  if (!selected.every(barring) || (pod.place.isPartial && ways[0].length === 0)) return undefined;
  const added = addedTolerations(manifests, cluster, object, pod);
  if (
    !added ||
    selected.some((each) => !barring({ ...each, taints: each.taints.filter((t) => !tolerates(added, t)) }))
  ) {
    return undefined;
  }
  const bars = new Set(selected.map((each) => `${each.name} has ${spelt(barring(each) as Taint)}`).reverse());
  return {
    field: `${pod.field}.tolerations`,
    message: `Its Pods run nowhere. Each pool that they can select has a taint that they do not tolerate: ${listed([...bars])}.`,
    fix: 'Call attract() on the pool that should run them, or add the toleration.',
  };
}

function unselected({ object }: ClusterView, nodes: readonly Nodes[], demands: readonly Requirement[]): Fault {
  const wanted = demands.map(({ key, operator, values }) =>
    operator === 'In' ? `${key}=${values.join(' or ')}` : `${key} ${operator} ${values.join(', ')}`.trim(),
  );
  const found = demands.flatMap(({ key }) =>
    nodes.flatMap(({ name, labels }) => (Object.hasOwn(labels, key) ? `${name} has ${key}=${labels[key]}` : [])),
  );
  const hint = found.length > 0 ? ` ${listed([...new Set(found)])}.` : '';
  return {
    field: demands[0].field,
    message: `No pool of ${object.name} has ${listed(wanted)}, so its Pods stay Pending.${hint}`,
    fix: 'Call attract() on the pool that should run them, or add the label to its nodeLabels. If something else labels the nodes, suppress this rule.',
  };
}

const spelt = ({ key, value, effect }: Taint): string => `${key}${value ? `=${value}` : ''}:${effect}`;

/** The tolerations that a Pod gets on its way to the scheduler, or nothing if they cannot be known. */
function addedTolerations(
  manifests: ManifestSet,
  { controlPlane, object: { name } }: ClusterView,
  { json }: HeldObject,
  pod: PodSpec,
): readonly unknown[] | undefined {
  const apiServer = controlPlane?.kubeadm && programOf(controlPlane.kubeadm.shared, 'kube-apiserver');
  const plugins = apiServer?.flags.get('enable-admission-plugins')?.value ?? '';
  const className = textAt(pod.value, 'runtimeClassName');
  const runtimeClass = className ? manifests.find({ name }, 'RuntimeClass.node.k8s.io', className) : undefined;
  const isQueued = textAt(json, 'metadata.labels["kueue.x-k8s.io/queue-name"]');
  if (isQueued || plugins.includes('PodTolerationRestriction') || (className && !runtimeClass)) return undefined;
  const resources = plugins.includes('ExtendedResourceToleration')
    ? pod.containers.flatMap(({ value }) => Object.keys(objectAt(value, 'resources.limits') ?? {}))
    : [];
  return [
    ...listAt(runtimeClass?.json, 'scheduling.tolerations'),
    ...resources.map((key) => ({ key, operator: 'Exists', effect: 'NoSchedule' })),
  ];
}
