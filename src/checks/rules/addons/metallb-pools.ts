import { type IpRange, parseCidr, parseIp } from '../../../kubernetes/address';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { derived } from '../../../support/on-first-use';
import { installed } from '../../../views/addons/installed';
import { type PayloadStatement, stated } from '../../../views/addons/statements';
import { type ClusterView, networkOf } from '../../../views/clusters';
import { Severity } from '../../rule';

/** Addresses that MetalLB, or another addon in its place, gives to the Services of one cluster. */
export interface MetalLbRange extends PayloadStatement {
  readonly cluster: ClusterView;
  readonly network: string;
  /** Absent where the addon cannot read the text. */
  readonly range?: IpRange;
}

function parseRange(text: string): IpRange | undefined {
  const ends = text.split('-').map((end) => end.trim());
  if (ends.length === 1) return parseCidr(text);
  // MetalLB refuses the short spellings that SSH takes, so `192.0.2.200-250` has no valid end.
  const [first, last] = ends.map((end) => (/:|^(\d+\.){3}\d+$/.test(end) ? parseIp(end) : undefined));
  if (ends.length > 2 || !first || first.family !== last?.family || first.value > last.value) return undefined;
  return { family: first.family, first: first.value, last: last.value };
}

export const metalLbRanges = derived((manifests: ManifestSet): MetalLbRange[] =>
  installed(manifests).flatMap((on) =>
    stated(on, 'load-balancer-pool').map((each) => ({
      ...each,
      cluster: on.cluster,
      network: networkOf(manifests, on.cluster.object),
      range: parseRange(each.text),
    })),
  ),
);

/** Cilium and kube-vip can serve a Service on the address of a host or of the API server, which some users want. */
export function severityOf(...ranges: MetalLbRange[]): Severity {
  return ranges.every(({ addon }) => addon === 'MetalLB') ? Severity.ERROR : Severity.WARNING;
}

/** Places the addresses of both families on one line. */
export function positionOf(family: 4 | 6, value: bigint): bigint {
  return family === 4 ? value : value + (1n << 32n);
}

export function byPosition(a: { position: bigint }, b: { position: bigint }): number {
  return a.position < b.position ? -1 : Number(a.position > b.position);
}
