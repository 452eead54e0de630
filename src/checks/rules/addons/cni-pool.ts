import { type IpRange, parseCidr, parseIp, rangeHolds, rangesOverlap } from '../../../kubernetes/address';
import { listed } from '../../../support/wording';
import { CALICO_INSTALLATION } from '../../../views/addons/cni';
import type { Installed } from '../../../views/addons/installed';
import { stated, type Statement } from '../../../views/addons/statements';
import { type ClusterView, hostsOf, type NetworkRange } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { eachStatement, type Objection } from './complaints';

const POOL_FIX = 'Give the pool the pod range, or set podCidrs before the cluster is created.';

function isWithin(inner?: IpRange, outer?: IpRange): boolean {
  return Boolean(inner && inner.family === outer?.family && outer.first <= inner.first && inner.last <= outer.last);
}

const named = (ranges: readonly NetworkRange[]): string => listed(ranges.map(({ cidr }) => cidr));

function overlapping(ranges: readonly NetworkRange[], block: IpRange): NetworkRange[] {
  return ranges.filter(({ cidr }) => {
    const range = parseCidr(cidr);
    return range && rangesOverlap(range, block);
  });
}

function ownAddressesIn({ endpoint, groups }: ClusterView, block: IpRange): string[] {
  const addresses = groups.flatMap(({ inventory }) => hostsOf(inventory)).map(({ address }) => address);
  return [endpoint?.host ?? '', ...addresses].filter((address) => {
    const ip = parseIp(address);
    return ip && rangeHolds(block, ip);
  });
}

function judgePool({ addon, held, text }: Statement, { cluster }: Installed): Objection | undefined {
  const pool = parseCidr(text);
  const ranges = cluster.podRanges.map(({ cidr }) => parseCidr(cidr));
  // Another rule reports a pod range that is no CIDR block, or that holds a host.
  if (ranges.some((range) => !range || isWithin(pool, range))) return undefined;
  const { name } = cluster.object;
  const own = pool ? ownAddressesIn(cluster, pool) : [];
  if (own.length > 0) {
    const message = `The pool ${text} holds ${listed(own)} of the cluster ${name}. ${addon} would take the hosts' network for that of Pods.`;
    return { message, fix: POOL_FIX };
  }
  // Flannel gives each node the block that Kubernetes assigns to it, so its network may also be the wider one.
  if (ranges.length === 0 || (addon === 'Flannel' && ranges.some((range) => isWithin(range, pool)))) return undefined;

  const services = pool ? overlapping(cluster.serviceRanges, pool) : [];
  let outcome = 'Pods would be misrouted.';
  if (held.groupKind === CALICO_INSTALLATION) outcome = "Calico's operator refuses it, so no node gets ready.";
  else if (services.length > 0) outcome = `Pods could get the addresses of Services, which have ${named(services)}.`;
  else if (addon === 'Cilium') outcome = 'kube-proxy and all else that reads the pod range takes them for outsiders.';
  // Cilium, and a further pool of Calico, do not need the blocks that Kubernetes assigns.
  const canWork = pool && (addon === 'Cilium' || held.kind === 'IPPool');
  return {
    severity: canWork ? Severity.WARNING : Severity.ERROR,
    message: `The pool ${text} is not within ${named(cluster.podRanges)}, where the cluster ${name} has its Pods. ${outcome}`,
    fix: POOL_FIX,
  };
}

function judgeRoutedRange({ addon, text }: Statement, on: Installed): Objection | undefined {
  const routed = parseCidr(text);
  const pools = stated(on, 'pod-pool').flatMap((each) => (each.addon === addon ? each.text : []));
  const missed = (pools.length > 0 ? pools : on.cluster.podRanges.map(({ cidr }) => cidr)).filter(
    (cidr) => routed && parseCidr(cidr)?.family === routed.family && !isWithin(parseCidr(cidr), routed),
  );
  if (missed.length === 0) return undefined;
  return {
    severity: Severity.WARNING,
    message: `The native routing range ${text} does not cover ${listed(missed)}, where ${on.cluster.object.name} has its Pods. ${addon} would masquerade traffic between them.`,
    fix: 'Give it the pod range, or a range around that.',
  };
}

function judgeServiceRange({ addon, text }: Statement, { cluster }: Installed): Objection | undefined {
  const block = parseCidr(text);
  if (!block || cluster.serviceRanges.length === 0 || overlapping(cluster.serviceRanges, block).length > 0)
    return undefined;
  return {
    severity: Severity.WARNING,
    message: `${addon} takes ${text} for the addresses of Services, but ${cluster.object.name} has them in ${named(cluster.serviceRanges)}.`,
    fix: "Give it the cluster's serviceCidrs.",
  };
}

export const cniPool: IRule = {
  id: 'cni-pool',
  severity: Severity.ERROR,
  summary:
    "The ranges in Calico, Cilium and Flannel are the cluster's, and hold none of its hosts. One that can still work is a warning.",
  check: (manifests) => [
    ...eachStatement(manifests, 'pod-pool', judgePool),
    ...eachStatement(manifests, 'routed-range', judgeRoutedRange),
    ...eachStatement(manifests, 'service-range', judgeServiceRange),
  ],
};
