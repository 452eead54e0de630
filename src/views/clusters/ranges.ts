import type { ClusterView, NetworkRange } from '.';
import { type Cidr, parseCidr } from '../../kubernetes/address';
import { derived } from '../../support/on-first-use';
import { type Flag, programOf } from './node';

export type ReadRange = NetworkRange & Cidr;

/** A cluster's pod ranges and then its service ranges, as far as they parse. */
export const readRanges = derived(({ podRanges, serviceRanges }: ClusterView): readonly ReadRange[] =>
  podRanges
    .concat(serviceRanges)
    .filter(({ cidr }) => parseCidr(cidr))
    .map((range) => Object.assign({}, range, parseCidr(range.cidr) as Cidr)),
);

export const USUAL_NODE_PREFIX = { 4: 24, 6: 64 } as const;

/** The flag that sizes each node's block. The controller manager has one without a family, which kubeadm overlooks. */
export function nodePrefixFlag({ controlPlane }: ClusterView, family: 4 | 6, withPlain: boolean): Flag | undefined {
  const flags = controlPlane?.kubeadm && programOf(controlPlane.kubeadm.shared, 'kube-controller-manager')?.flags;
  return [`node-cidr-mask-size-ipv${family}`, ...(withPlain ? ['node-cidr-mask-size'] : [])]
    .map((name) => flags?.get(name))
    .find((flag) => /^[1-9]\d*$/.test(flag?.value ?? ''));
}
