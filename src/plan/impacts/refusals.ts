import { COREDNS_RELEASES, SKIP_COREDNS } from '../../kubernetes/control-plane-updates';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { objectAt } from '../../support/fields';
import type { MachineGroup } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { editsWithin } from '../diff/edits';
import { risk } from '../risks';
import { judgeImmutable } from './immutable';
import type { Update, Verdict } from './verdict';

const DNS_TAG = 'spec.kubeadmConfigSpec.clusterConfiguration.dns.imageTag';

/** Judges an update of a control plane or a pool that Cluster API's webhook refuses. */
export function judgeRefusal(comparison: Comparison, group: MachineGroup): Verdict | undefined {
  const former = comparison.formerly(group);
  if (!former) return undefined;
  const update = { before: former.object, after: group.object, edits: comparison.editsOf(group.object) };
  const refusals = [
    judgeImmutable(update),
    ...(group.isControlPlane ? [skippedMinor(former.version, group.version), refusedCoreDns(update)] : []),
  ];
  return refusals.find((each) => each && !each.risks?.length) ?? refusals.find(Boolean);
}

/** Refuses a control plane that leaves out a minor version. */
export function skippedMinor(from: string | undefined, to: string | undefined): Verdict | undefined {
  const [older, newer] = [from, to].map(parseKubernetesVersion);
  if (!older || !newer || newer.minor <= older.minor + 1) return undefined;
  const summary = `The control plane cannot go from ${from} to ${to}. Upgrade one minor at a time, to 1.${older.minor + 1} first.`;
  return { impact: Impact.REJECTED, summary };
}

function refusedCoreDns({ after, edits }: Update): Verdict | undefined {
  const [edit] = editsWithin(edits, [DNS_TAG]);
  const [from, to] = [edit?.before, edit?.after].map((tag) => /^v?(\d+\.\d+\.\d+)/.exec(String(tag))?.[1]);
  if (!from || !to || from === to || SKIP_COREDNS in (objectAt(after.json, 'metadata.annotations') ?? {})) {
    return undefined;
  }
  const refused = 'The whole update is refused, because';
  if (isNewer(from, to)) {
    return { impact: Impact.REJECTED, summary: `${refused} CoreDNS cannot go down from ${from} to ${to}.` };
  }
  const unknown = [from, to].find((release) => !COREDNS_RELEASES.includes(release));
  if (!unknown) return undefined;
  const isLater = COREDNS_RELEASES.every((release) => isNewer(unknown, release));
  return {
    impact: Impact.REJECTED,
    summary: `${refused} Cluster API knows no migration of the Corefile for CoreDNS ${unknown}.`,
    risks: risk('cluster-api-release', isLater && 'A release after 1.14 may know one.'),
  };
}

function isNewer(a: string, b: string): boolean {
  const [ours, theirs] = [a, b].map((release) => release.split('.').map(Number));
  return (ours[0] - theirs[0] || ours[1] - theirs[1] || ours[2] - theirs[2]) > 0;
}
