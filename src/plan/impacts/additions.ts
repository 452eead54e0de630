import { traitsOf } from '../../kubernetes/kind-traits';
import { CLUSTER, MACHINE_HEALTH_CHECK } from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { valuesAt } from '../../support/fields';
import { counted } from '../../support/wording';
import { clusterOf, hostsOf, type MachineGroup } from '../../views/clusters';
import { Impact, type Risk } from '../change';
import type { Comparison } from '../comparison';
import { groupOf, groupsUsing } from '../membership';
import { isClusterKind } from '../kinds';
import { risk, type RiskId } from '../risks';
import { decideObject, isInNewNamespace, joined } from './by-kind';
import { judgeNewCni } from './cni';
import { namesakeIn } from './extensions';
import { obstaclesToGrowth } from './machine-groups';
import { isDeleted } from './removals';
import { judgeWidening } from './rights';
import { judgeSeizure } from './seizures';
import { judgeNewSkew } from './skew';
import { outdatedMachines } from './triggers';
import { type Judgement, TOLD_ELSEWHERE, type Verdict } from './verdict';

/** The risks that do not end at the border of a namespace. */
const FAR_REACHING: readonly string[] = ['blocked-drain', 'host-access', 'unseen-objects'] satisfies RiskId[];

/** An object that only the new side has. */
export function judgeAddition(comparison: Comparison, object: Manifest): Judgement {
  const { before, after, pairs } = comparison;
  const cluster = clusterOf(after, object);
  if (cluster && object.groupKind === CLUSTER) return judgeCreation(comparison, 'cluster', cluster.groups);

  const group = groupOf(after, object);
  const skew = group && judgeNewSkew(comparison, group);
  if (skew) return judgeSeizure(comparison, [group]) ?? skew;
  if (cluster && !pairs.otherOf(cluster.object)) return TOLD_ELSEWHERE;
  if (group) return judgeCreation(comparison, group.isControlPlane ? 'control plane' : 'pool', [group]);

  const isTold = (user: MachineGroup): boolean =>
    !pairs.otherOf(user.object) ||
    (traitsOf(object.groupKind).templateOf === 'machines' && outdatedMachines(comparison, user) !== undefined);
  if (groupsUsing(after, object).some(isTold)) return TOLD_ELSEWHERE;

  const predecessor = namesakeIn(before, comparison, object);
  if (predecessor && !isDeleted(comparison, predecessor)) {
    const summary = `Cannot install, because ${predecessor.name} is guarded and keeps the objects of the same package.`;
    return { impact: Impact.REJECTED, summary };
  }
  if (isClusterKind(object) || comparison.isNewCluster(object.target.name)) {
    return { impact: Impact.SAFE, summary: 'Is created.', risks: risksOfHaste(object) };
  }
  const widening = judgeWidening(comparison, object);
  const decision = decideObject(comparison, object, 'added');
  const isConfined =
    isInNewNamespace(comparison, object) && decision.risks?.every(({ id }) => !FAR_REACHING.includes(id));
  const ofKind = isConfined ? undefined : decision;
  const { impact, risks, summary = 'Is created.' } = joined([widening, ofKind, judgeNewCni(comparison, object)]);
  return { ...widening, impact, risks, summary };
}

const REBOOT_SECONDS = 300;

/** A new health check that waits less than a server takes to reboot. */
function risksOfHaste(object: Manifest): Risk[] {
  if (object.groupKind !== MACHINE_HEALTH_CHECK) return [];
  const timeouts = valuesAt(canonicalOf(object), 'spec.unhealthyConditions[].timeout');
  const isHasty = timeouts.some(({ value }) => Number(value) < REBOOT_SECONDS);
  return risk('risky-setting', isHasty && 'It waits less than 5 minutes, so a host that merely reboots may be wiped.');
}

function judgeCreation(comparison: Comparison, what: string, groups: readonly MachineGroup[]): Verdict {
  const seizure = judgeSeizure(comparison, groups);
  if (seizure) return seizure;
  const count = groups.reduce((sum, { replicas = 0 }) => sum + replicas, 0);
  return {
    impact: Impact.SAFE,
    summary: `Creates the ${what}.`,
    detail: `It gets ${counted(count, 'machine')}.`,
    risks: groups.flatMap((group) => obstaclesToGrowth(comparison, group)),
    hosts: groups.flatMap(({ inventory }) => hostsOf(inventory).flatMap(({ address }) => address || [])),
  };
}
