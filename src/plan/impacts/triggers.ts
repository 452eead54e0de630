import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { isWithin, textAt } from '../../support/fields';
import type { MachineGroup } from '../../views/clusters';
import type { Risk } from '../change';
import type { Comparison } from '../comparison';
import { type Edit, editsBetween, editsWithin } from '../diff/edits';
import { templatesOf } from '../membership';
import { risk } from '../risks';

const ROLLOUT_AFTER = 'spec.rolloutAfter';
const EXPIRY_DAYS = 'spec.rolloutBefore.certificatesExpiryDays';
const KUBEADM = 'spec.kubeadmConfigSpec';

/** The canonical fields by which Cluster API tells an outdated machine. Of a template it compares only the name. */
const CONTROL_PLANE_FIELDS = ['spec.version', KUBEADM, 'spec.machineTemplate.infrastructureRef'];
const POOL_FIELDS = ['version', 'failureDomain', 'bootstrap', 'infrastructureRef'].map(
  (name) => `spec.template.spec.${name}`,
);

/** The machines that a change to one of these fields replaces. */
type Reach = 'all' | 'joined' | 'first' | 'by release' | 'new ones' | 'in place';

const API_SERVER_TIMEOUT = `${KUBEADM}.clusterConfiguration.apiServer.timeoutForControlPlane`;

/** The control plane's fields that reach fewer than all machines. The first row that holds a field decides. */
const REACHES: readonly (readonly [string, Reach])[] = [
  [`${KUBEADM}.clusterConfiguration.dns`, 'in place'],
  [API_SERVER_TIMEOUT, 'new ones'],
  [`${KUBEADM}.joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds`, 'new ones'],
  // Cluster API stores this one among the timeouts, which it compares.
  [`${KUBEADM}.joinConfiguration.discovery.timeout`, 'joined'],
  [`${KUBEADM}.joinConfiguration.discovery`, 'new ones'],
  [`${KUBEADM}.joinConfiguration`, 'joined'],
  [`${KUBEADM}.initConfiguration`, 'first'],
];

/** The machines that an update makes outdated. */
export interface Outdated {
  /** The end of the sentence "Replaces …". */
  readonly machines: string;
  /** Why it may be none. */
  readonly risks?: readonly Risk[];
}

/** Returns undefined if the update makes no machine outdated. */
export function outdatedMachines(comparison: Comparison, group: MachineGroup): Outdated | undefined {
  const edits = comparison.editsOf(group.object);
  const machine = group.isControlPlane ? 'control plane machine' : 'machine of the pool';
  const candidates = [
    group.isControlPlane
      ? byControlPlaneSettings(group, edits)
      : editsWithin(edits, POOL_FIELDS).length > 0 && { machines: `every ${machine}` },
    byDeadline(machine, edits),
    byRenewal(machine, edits),
    byStrategy(comparison.formerly(group), group),
  ].filter((each): each is Outdated => Boolean(each));
  return candidates.find(({ risks = [] }) => risks.length === 0) ?? candidates[0];
}

/** Whether a control plane gets settings that Cluster API leaves out when it compares machines. */
export function reachesNewMachines(comparison: Comparison, group: MachineGroup): boolean {
  return group.isControlPlane && reachesOf(comparison.editsOf(group.object)).has('new ones');
}

export function isOnDelete({ canonical }: MachineGroup): boolean {
  return textAt(canonical, 'spec.strategy.type') === 'OnDelete';
}

/** A group's own edits, and those between the templates that it used and uses, under whatever names. */
export function editsWithTemplates(comparison: Comparison, before: MachineGroup, after: MachineGroup): Edit[] {
  const formers = templatesOf(before);
  const inTemplates = templatesOf(after).flatMap((template, index) => {
    const former = formers[index];
    return former && template ? editsBetween(former, template) : [];
  });
  return [...inTemplates, ...comparison.editsOf(after.object)];
}

/** Releases that store v1beta1 compare a field which later ones drop or leave out. */
export function byOlderRelease({ object }: MachineGroup, edits: readonly Edit[]): Risk[] {
  const isCompared =
    clusterApiShape(object).layout === 'v1beta1' && editsWithin(edits, [API_SERVER_TIMEOUT]).length > 0;
  return risk(
    'cluster-api-release',
    isCompared && 'Cluster API before 1.11 may replace every machine, because it compares timeoutForControlPlane.',
  );
}

function reachesOf(edits: readonly Edit[]): Set<Reach> {
  const { droppedFields } = clusterApiShape({ apiVersion: 'v1beta2' });
  const reachOf = ({ field }: Edit): Reach =>
    droppedFields?.test(field) ? 'by release' : (REACHES.find(([each]) => isWithin(field, each))?.[1] ?? 'all');
  return new Set(editsWithin(edits, CONTROL_PLANE_FIELDS).map(reachOf));
}

/** The machine that ran `kubeadm init` is up to date while it agrees with the settings of either init or join. */
function byControlPlaneSettings(group: MachineGroup, edits: readonly Edit[]): Outdated | undefined {
  const reaches = reachesOf(edits);
  const machines = 'every control plane machine';
  if (reaches.has('all') || (reaches.has('joined') && reaches.has('first'))) return { machines };
  if (reaches.has('joined')) {
    const doubt = 'It may replace none, because the one machine may be the one that founded the cluster.';
    return {
      machines: `${machines} that ran kubeadm join`,
      risks: risk('first-machine', group.replicas === 1 && doubt),
    };
  }
  if (reaches.has('first')) {
    const doubt =
      'It may replace none: that machine may be gone, and Cluster API 1.14 keeps it if it agrees with joinConfiguration.';
    return { machines: 'the control plane machine that ran kubeadm init', risks: risk('first-machine', doubt) };
  }
  const doubt = 'It may replace none, because Cluster API drops these fields from 1.11 on.';
  return reaches.has('by release') ? { machines, risks: risk('cluster-api-release', doubt) } : undefined;
}

/** A time that has passed has already replaced all that an earlier one would. Any other new time can replace more. */
function byDeadline(machine: string, edits: readonly Edit[]): Outdated | undefined {
  const [edit] = editsWithin(edits, [ROLLOUT_AFTER]);
  if (edit?.after === undefined) return undefined;
  const [before, after] = [edit.before, edit.after].map((value) => Date.parse(String(value)));
  const now = Date.now();
  if (after === before || (after < before && before <= now)) return undefined;
  const machines = `every ${machine} that is older than ${edit.after}`;
  if (after > now) return { machines: `${machines}, once that time has passed` };
  return { machines: `${machines}, if there is one` };
}

function byRenewal(machine: string, edits: readonly Edit[]): Outdated | undefined {
  const [edit] = editsWithin(edits, [EXPIRY_DAYS]);
  if (edit?.after === undefined || Number(edit.after) <= Number(edit.before)) return undefined;
  return {
    machines: `each ${machine} as soon as its certificates have less than ${edit.after} days left`,
  };
}

function byStrategy(before: MachineGroup | undefined, after: MachineGroup): Outdated | undefined {
  if (!before || !isOnDelete(before) || isOnDelete(after)) return undefined;
  return {
    machines: 'every machine of the pool that OnDelete kept from an earlier edit',
    risks: risk('waiting-edits', 'It may replace none, because files do not tell whether an edit is waiting.'),
  };
}
