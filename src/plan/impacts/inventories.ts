import { hostKey } from '../../kubernetes/address';
import { PREPROVISIONED_INVENTORY } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { counted, listed } from '../../support/wording';
import { networkOf } from '../../views/clusters';
import type { LiveMachine } from '../../views/live-machines';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { editsWithin } from '../diff/edits';
import { hostsOnlyIn } from '../diff/hosts';
import { groupsUsing } from '../membership';
import { riskOfRolloutUnderWay, riskToQuorum } from './live-health';
import { shortageOfHosts } from './rollout';
import { judgeSeizure } from './seizures';
import { sentences, type Update, type Verdict } from './verdict';

/** The inventories that each newly listed address is in. */
const arrivals = derived(({ after, pairs, editsOf }: Comparison) => {
  const changed = after.ofKind(PREPROVISIONED_INVENTORY).filter((each) => !pairs.otherOf(each) || editsOf(each).length);
  return groupBy(
    changed.flatMap((taker) => hostsOnlyIn(taker, pairs.otherOf(taker)).map((host) => ({ taker, host }))),
    ({ host }) => hostKey(host),
  );
});

/** The live machines on a host of an old inventory. */
function machinesOn(comparison: Comparison, inventory: Manifest, host: string): LiveMachine[] {
  return comparison.machinesOn(networkOf(comparison.before, inventory), host);
}

/** Those of an old inventory's hosts that a machine may hold. */
function mayBeHeld(comparison: Comparison, inventory: Manifest, hosts: readonly string[]): string[] {
  const groups = groupsUsing(comparison.before, inventory);
  const isKnown = groups.length > 0 && groups.every((group) => comparison.machinesOf(group));
  return hosts.filter((host) => !isKnown || machinesOn(comparison, inventory, host).length > 0);
}

/** Hosts of an old inventory that another one takes while a machine may still hold them. */
export function judgeMoves(comparison: Comparison, inventory: Manifest, hosts: readonly string[]): Verdict | undefined {
  const takerOf = (host: string): string | undefined =>
    arrivals(comparison)
      .get(hostKey(host))
      ?.find(({ taker }) => comparison.mayBeIn(networkOf(comparison.after, taker), inventory))?.taker.name;
  const moved = mayBeHeld(comparison, inventory, hosts).filter(takerOf);
  if (moved.length === 0) return undefined;
  const takers = listed([...new Set(moved.flatMap((host) => takerOf(host) ?? []))]);
  const summary = `Moves ${counted(moved.length, 'host')} to ${takers}, whose machines would bootstrap over what may still run there.`;
  return { impact: Impact.DESTRUCTIVE, summary, hosts: moved };
}

/** Hosts that leave an old inventory. */
export function judgeLostHosts(comparison: Comparison, inventory: Manifest, lost: readonly string[]): Verdict {
  const held = mayBeHeld(comparison, inventory, lost);
  const isDead = (host: string): boolean => {
    const machines = machinesOn(comparison, inventory, host);
    return machines.length > 0 && machines.every((machine) => machine.isDead);
  };
  const moves = judgeMoves(comparison, inventory, lost);
  const endangered = held.filter((host) => !isDead(host) || moves?.hosts?.includes(host));
  if (endangered.length === 0) {
    const dead = held.flatMap((host) => machinesOn(comparison, inventory, host).map(({ object }) => object.name));
    const detail = dead.length > 0 ? `The node is gone, so delete the Machine too: ${dead.join(', ')}.` : undefined;
    const summary = `Removes ${counted(lost.length, 'host')} on which no node runs.`;
    return { impact: Impact.SAFE, summary, detail, hosts: lost };
  }
  const dropped = endangered.filter((host) => !moves?.hosts?.includes(host));
  const isCertain = dropped.every((host) => machinesOn(comparison, inventory, host).length > 0);
  const removal = `Removes ${counted(dropped.length, 'host')} on which a machine ${isCertain ? 'runs' : 'may run'}.`;
  const summary = sentences(moves?.summary, dropped.length > 0 && removal);
  const detail = isCertain ? undefined : 'A dump of the live machines tells whether one does.';
  return { impact: Impact.DESTRUCTIVE, summary, detail, hosts: endangered };
}

export function judgeInventory({ before, after, edits }: Update, comparison: Comparison): Verdict | undefined {
  if (after.groupKind !== PREPROVISIONED_INVENTORY) return undefined;
  const lost = hostsOnlyIn(before, after);
  const seizure = judgeSeizure(comparison, groupsUsing(comparison.after, after));
  if (lost.length > 0) {
    const verdict = judgeLostHosts(comparison, before, lost);
    if (seizure && verdict.impact === Impact.SAFE) return seizure;
    const risks = [
      ...groupsUsing(comparison.after, after).flatMap(shortageOfHosts),
      ...groupsUsing(comparison.before, before).flatMap((group) => [
        ...riskToQuorum(comparison, group),
        ...riskOfRolloutUnderWay(comparison, group),
      ]),
    ];
    return { ...verdict, risks };
  }
  if (seizure) return seizure;
  const hosts = hostsOnlyIn(after, before);
  if (hosts.length > 0) return { impact: Impact.SAFE, summary: `Adds ${counted(hosts.length, 'host')}.`, hosts };
  if (editsWithin(edits, ['spec.sshConfig']).length === 0) return undefined;
  return { impact: Impact.SAFE, summary: 'Changes the login, which the hosts must accept. No machine is replaced.' };
}
