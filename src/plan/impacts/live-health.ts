// What a dump of the live machines says against a change.
import { listAt, textAt, valueAt } from '../../support/fields';
import { counted, listed } from '../../support/wording';
import { clusterOf, labelsOf, type MachineGroup, programOf } from '../../views/clusters';
import type { LiveMachine } from '../../views/live-machines';
import type { Risk } from '../change';
import type { Comparison } from '../comparison';
import { clusterNameOf } from '../membership';
import { risk } from '../risks';

/** Cluster API neither adds nor removes a control plane machine while one of these is not true of another. */
const MEMBER_CONDITION = /^(EtcdMember|(APIServer|ControllerManager|Etcd|Scheduler)Pod|Node)Healthy$/;

export function hasOwnEtcd({ isControlPlane, kubeadm }: MachineGroup): boolean {
  return isControlPlane && kubeadm !== undefined && programOf(kubeadm.shared, 'etcd') !== undefined;
}

/** The risks of adding, removing or replacing machines of an old group, given the state that it is in. */
export function risksOfState(comparison: Comparison, group: MachineGroup): Risk[] {
  const controlPlane = group.isControlPlane ? group : clusterOf(comparison.before, group.object)?.controlPlane;
  const ailing = ailingOf(comparison, group);
  const result = group.isControlPlane
    ? 'Cluster API holds this back while a member is unhealthy, so replace it first.'
    : 'Deleting the machine of a host that does not answer can hang.';
  return [
    ...risk('dead-machine', ailing.length > 0 && `The dump shows no healthy node for ${named(ailing)}. ${result}`),
    ...(controlPlane ? riskToQuorum(comparison, controlPlane, group.isControlPlane) : []),
    ...[...new Set([controlPlane ?? group, group])].flatMap((each) => riskOfRolloutUnderWay(comparison, each)),
  ];
}

/** Says that etcd has no quorum or, for a change that takes a member away, that it has none to spare. */
export function riskToQuorum(comparison: Comparison, group: MachineGroup, takesMember = false): Risk[] {
  const ailing = hasOwnEtcd(group) ? ailingOf(comparison, group).length : 0;
  const members = Math.max(machinesIn(comparison, group).length, group.replicas ?? 0);
  const spare = members - ailing - (Math.floor(members / 2) + 1);
  if (ailing === 0 || spare > (takesMember ? 0 : -1)) return [];
  const result = spare < 0 ? 'so it may have no quorum' : 'so one more loss ends its quorum';
  return risk(
    'etcd-quorum',
    `Of etcd's ${counted(members, 'member')}, ${members - ailing} can be counted on, ${result}.`,
  );
}

export function riskOfRolloutUnderWay(comparison: Comparison, group: MachineGroup): Risk[] {
  const machines = machinesIn(comparison, group);
  const moving = machines.filter((machine) => isMoving(machine, group));
  const sets = new Set(machines.flatMap(({ object }) => labelsOf(object)['cluster.x-k8s.io/set-name'] ?? []));
  // An autoscaled pool states no replicas.
  const isMiscounted = valueAt(group.object.json, 'spec.replicas') !== undefined && machines.length !== group.replicas;
  const sign =
    (moving.length > 0 && `it has not finished with ${named(moving)}`) ||
    (sets.size > 1 && `its machines are of ${sets.size} MachineSets`) ||
    (machines.length > 0 &&
      isMiscounted &&
      `it has ${counted(machines.length, 'machine')} for ${group.replicas} replicas`);
  const message = `${group.object.name} is still changing: ${sign}. What runs is not yet the old side, and any free host may be taken.`;
  return risk('rollout-under-way', sign && message);
}

function machinesIn({ before, machines }: Comparison, group: MachineGroup): readonly LiveMachine[] {
  return machines.labelledFor(group, clusterNameOf(before, group.object));
}

function ailingOf(comparison: Comparison, group: MachineGroup): LiveMachine[] {
  const isUnwell = (condition: unknown): boolean =>
    MEMBER_CONDITION.test(textAt(condition, 'type') ?? '') && textAt(condition, 'status') !== 'True';
  return machinesIn(comparison, group).filter(
    (machine) =>
      machine.isDead ||
      (group.isControlPlane &&
        !isInTransit(machine) &&
        listAt(machine.object.json, 'status.conditions').some(isUnwell)),
  );
}

function isInTransit({ object: { json } }: LiveMachine): boolean {
  const phase = textAt(json, 'status.phase') ?? '';
  return textAt(json, 'metadata.deletionTimestamp') !== undefined || /^(Pending|Provision|Delet|Updating)/.test(phase);
}

function isMoving(machine: LiveMachine, { version }: MachineGroup): boolean {
  const { json } = machine.object;
  const isOutdated = (each: unknown): boolean =>
    textAt(each, 'type') === 'UpToDate' && textAt(each, 'status') === 'False';
  return (
    isInTransit(machine) ||
    (textAt(json, 'spec.version') ?? version) !== version ||
    ['status.conditions', 'status.v1beta2.conditions'].some((field) => listAt(json, field).some(isOutdated))
  );
}

function named(machines: readonly LiveMachine[]): string {
  return listed(machines.map(({ object, address }) => (address ? `${object.name} (${address})` : object.name)));
}
