import type { ClusterView, NetworkRange } from '.';
import { type Cidr, parseCidr } from '../../kubernetes/address';
import { derived } from '../../support/on-first-use';

export type ReadRange = NetworkRange & Cidr;

/** A cluster's pod ranges and then its service ranges, as far as they parse. */
export const readRanges = derived(({ podRanges, serviceRanges }: ClusterView): readonly ReadRange[] =>
  podRanges
    .concat(serviceRanges)
    .filter(({ cidr }) => parseCidr(cidr))
    .map((range) => Object.assign({}, range, parseCidr(range.cidr) as Cidr)),
);
