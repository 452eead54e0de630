import { hostKey } from '../kubernetes/address';
import { MACHINE, PREPROVISIONED_MACHINE } from '../kubernetes/kinds';
import { CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, DEPLOYMENT_NAME_LABEL } from '../kubernetes/labels';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { listAt, textAt } from '../support/fields';
import { compareText } from '../support/json';
import { groupBy } from '../support/maps';
import { labelsOf, type MachineGroup } from './clusters';

/** A machine on the management cluster. */
export interface LiveMachine {
  readonly object: Manifest;
  /** Empty while it waits for a host, and absent where the dump does not tell. */
  readonly address?: string;
  readonly isDead: boolean;
}

/** Conditions that say that the node itself is gone, and not merely that Cluster API cannot look at it. */
const NODE_LOST: ReadonlySet<string> = new Set([
  'NodeHealthy False NodeNotFound',
  'NodeHealthy Unknown NodeConditionsFailed',
  'NodeReady False NodeDeleted',
  'NodeReady Unknown NodeReadyUnknown',
]);

/** Which hosts hold a machine, by the Machines and PreprovisionedMachines in a dump. */
export class LiveMachines {
  private readonly byPool: Map<string, LiveMachine[]>;
  private readonly byHost: Map<string, LiveMachine[]>;

  constructor(dump: ManifestSet) {
    const machines = machinesIn(dump).sort((a, b) => compareText(ageOf(a), ageOf(b)));
    this.byPool = groupBy(machines, ({ object }) => poolKey(object));
    this.byHost = groupBy(machines, ({ address }) => hostKey(address ?? ''));
  }

  /** Returns a group's machines that have a host, oldest first, or undefined if the dump lacks some. */
  public of(group: MachineGroup, cluster?: string): LiveMachine[] | undefined {
    if (this.byPool.size === 0) return undefined;
    const machines = this.labelledFor(group, cluster);
    const isWhole = machines.length >= (group.replicas ?? 1) && machines.every(({ address }) => address !== undefined);
    return isWhole ? machines.filter(({ address }) => address) : undefined;
  }

  /** The machines that carry a group's labels, however few. */
  public labelledFor({ object, isControlPlane }: MachineGroup, cluster?: string): readonly LiveMachine[] {
    return this.byPool.get(`${object.namespace} ${isControlPlane ? `${cluster}/` : object.name}`) ?? [];
  }

  /** The machines of any pool that hold a host. */
  public on(address: string): readonly LiveMachine[] {
    return this.byHost.get(hostKey(address)) ?? [];
  }
}

function machinesIn(dump: ManifestSet): LiveMachine[] {
  const claims = new Set(dump.ofKind(PREPROVISIONED_MACHINE));
  const machines = dump.ofKind(MACHINE).map((object): LiveMachine => {
    const name = textAt(object.json, 'spec.infrastructureRef.name') ?? '';
    const claim = dump.find(object.target, PREPROVISIONED_MACHINE, name, object.namespace);
    if (claim) claims.delete(claim);
    return { object, address: addressOf(object) ?? (claim && (addressOf(claim) ?? '')), isDead: isDead(object) };
  });
  return [...machines, ...[...claims].map((object) => ({ object, address: addressOf(object) ?? '', isDead: false }))];
}

function addressOf({ json }: Manifest): string | undefined {
  return textAt(json, 'spec.address') || /^preprovisioned:\/+(.+)/.exec(textAt(json, 'spec.providerID') ?? '')?.[1];
}

function isDead({ json }: Manifest): boolean {
  const says = (condition: unknown): string =>
    ['type', 'status', 'reason'].map((at) => textAt(condition, at)).join(' ');
  return listAt(json, 'status.conditions').some((condition) => NODE_LOST.has(says(condition)));
}

function ageOf({ object }: LiveMachine): string {
  return `${textAt(object.json, 'metadata.creationTimestamp')} ${object.name}`;
}

function poolKey(object: Manifest): string {
  const labels = labelsOf(object);
  const isControlPlane = labels[CONTROL_PLANE_LABEL] !== undefined;
  return `${object.namespace} ${isControlPlane ? `${labels[CLUSTER_NAME_LABEL]}/` : labels[DEPLOYMENT_NAME_LABEL]}`;
}
