import { CLUSTER } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { isWithin } from '../support/fields';
import { isSame } from '../support/json';
import { derived, onFirstUse } from '../support/on-first-use';
import type { Reservation } from '../trees/record';
import { hostsOf, type MachineGroup, statedNetwork } from '../views/clusters';
import { endpointToCopy } from '../views/clusters/blanks';
import { type LiveMachine, LiveMachines } from '../views/live-machines';
import type { Appliers } from './appliers';
import { type Edit, editsBetween } from './diff/edits';
import { clusterNameOf, groupOf } from './membership';
import { Pairs } from './pairs';

const ENDPOINT = 'spec.controlPlaneEndpoint';

/** The old and the new side, with the lookups that judging one object needs. */
export class Comparison {
  public readonly pairs: Pairs;
  public readonly machines: LiveMachines;

  /** How a new object differs from what it was. */
  public readonly editsOf = derived((after: Manifest): readonly Edit[] => {
    const before = this.pairs.otherOf(after);
    if (!before || before.json === after.json) return [];
    const edits = editsBetween(before, after);
    // To spell out the endpoint that Cluster API has filled in changes nothing.
    const copied = edits.length > 0 && after.groupKind === CLUSTER && endpointToCopy(this.before, before);
    const isSpeltOut = copied && isSame(copied, after.valueAt(ENDPOINT));
    return isSpeltOut ? edits.filter(({ field }) => !isWithin(field, ENDPOINT)) : edits;
  });

  /** The namespaces that hold an old object, each after the name of its target and a space. */
  public readonly usedNamespaces = onFirstUse(
    () => new Set(this.before.objects.map(({ target, namespace }) => `${target.name} ${namespace}`)),
  );

  private readonly formerClusters = onFirstUse(
    () => new Set([...this.before.targets, ...this.before.ofKind(CLUSTER)].map(({ name }) => name)),
  );

  /**
   * @param appliers those of the whole sides, since a workload's are on another target
   * @param dump where the live machines are, if not in the old side itself
   * @param reserved the hosts of pools that left the old side earlier
   * @param notes what the reader should know about how the sides were matched
   */
  constructor(
    public readonly before: ManifestSet,
    public readonly after: ManifestSet,
    public readonly appliers: { readonly before: Appliers; readonly after: Appliers },
    private readonly dump: ManifestSet = before,
    public readonly reserved: readonly Reservation[] = [],
    public readonly notes: readonly string[] = [],
  ) {
    this.pairs = new Pairs(before, after);
    this.machines = new LiveMachines(dump);
  }

  /** Whether a guard keeps an old object on its cluster once it has left the tree. */
  public isKept(object: Manifest): boolean {
    return this.appliers.before.keeps(object, this.appliers.after);
  }

  /** Whether the old side knows nothing of a target, so that it is taken to run nothing yet. */
  public isNewCluster(target: string): boolean {
    return !this.formerClusters().has(target);
  }

  /** What a new control plane or pool was. */
  public formerly(group: MachineGroup | undefined): MachineGroup | undefined {
    return groupOf(this.before, this.pairs.otherOf(group?.object));
  }

  /** The machines of an old control plane or pool, oldest first, where a dump tells. */
  public machinesOf(group: MachineGroup): LiveMachine[] | undefined {
    return this.machines.of(group, clusterNameOf(this.before, group.object));
  }

  /**
   * Whether an old inventory or a live machine may be in a network. One change can name the network and move a host,
   * so what any side says counts. A cluster that is gone without having named its network may be in any.
   */
  public mayBeIn(network: string, old: Manifest): boolean {
    const [now, ...earlier] = [this.after, this.before, this.dump].map((side) => statedNetwork(side, old, this.before));
    return now === network || earlier.includes(network) || (now === undefined && !earlier.some(Boolean));
  }

  /** The live machines that hold an address in a network. */
  public machinesOn(network: string, address: string): LiveMachine[] {
    return this.machines.on(address).filter(({ object }) => this.mayBeIn(network, object));
  }

  public machineCount(group: MachineGroup): number {
    return this.machinesOf(group)?.length ?? group.replicas ?? 0;
  }

  /** Returns the hosts of an old group that run a machine. Without a dump, it returns all that could. */
  public hostsInUse(group: MachineGroup): string[] {
    const hosts: readonly { address?: string }[] = this.machinesOf(group) ?? hostsOf(group.inventory);
    return hosts.flatMap(({ address }) => address || []);
  }
}
