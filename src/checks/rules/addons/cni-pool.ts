import { type IpRange, parseCidr } from '../../../kubernetes/address';
import { CONFIG_MAP } from '../../../kubernetes/kinds';
import { type FieldValue, textAt, valuesAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { listed } from '../../../support/wording';
import { type Installed, installed } from '../../../views/addons/installed';
import type { Contents, HeldObject } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';
import { type Complaint, violationOf } from './complaints';

const INSTALLATION = 'Installation.operator.tigera.io';
const FLANNEL_CONFIG = 'data["net-conf.json"]';

function poolsIn({ groupKind, json }: HeldObject): FieldValue[] {
  if (groupKind === INSTALLATION) return valuesAt(json, 'spec.calicoNetwork.ipPools[].cidr');
  if (/^IPPool\.(crd\.)?projectcalico\.org$/.test(groupKind)) {
    const uses = valuesAt(json, 'spec.allowedUses[]').map(({ value }) => value);
    const isDisabled = valuesAt(json, 'spec.disabled').some(({ value }) => value === true);
    return !isDisabled && (uses.length === 0 || uses.includes('Workload')) ? valuesAt(json, 'spec.cidr') : [];
  }
  if (groupKind === CONFIG_MAP) {
    const networks = (textAt(json, FLANNEL_CONFIG) ?? '').matchAll(/"(?:IPv6)?Network"\s*:\s*"([^"]*)"/g);
    return [...networks].map(([, value]) => ({ field: FLANNEL_CONFIG, value }));
  }
  return (groupKind === 'DaemonSet.apps' ? valuesAt(json, 'spec.template.spec.containers[].env[]') : [])
    .filter(({ value }) => /^CALICO_IPV[46]POOL_CIDR$/.test(textAt(value, 'name') ?? ''))
    .flatMap(({ field, value }) => valuesAt(value, 'value', `${field}.`));
}

const poolsOf = derived(({ objects }: Contents) =>
  objects.flatMap((held) =>
    poolsIn(held).flatMap(({ field, value }) =>
      typeof value === 'string' && value ? [{ held, at: field, text: value, cidr: parseCidr(value) }] : [],
    ),
  ),
);

function isWithin(inner?: IpRange, outer?: IpRange): boolean {
  return Boolean(inner && inner.family === outer?.family && outer.first <= inner.first && inner.last <= outer.last);
}

function complaintsOf({ cluster }: Installed, contents: Contents): Complaint[] {
  return poolsOf(contents).flatMap(({ held, at, text, cidr }) => {
    const ranges = cluster.podRanges.map((each) => parseCidr(each.cidr));
    const holdsPool = (range: typeof cidr): boolean => !range || isWithin(cidr, range);
    // Flannel gives each node the block that Kubernetes assigns to it, so its network may also be the wider one.
    const liesInFlannel = (range: typeof cidr): boolean => held.groupKind === CONFIG_MAP && isWithin(range, cidr);
    if (ranges.length === 0 || ranges.some(holdsPool) || ranges.some(liesInFlannel)) return [];
    const isRefused = held.groupKind === INSTALLATION;
    const podRanges = listed(cluster.podRanges.map((each) => each.cidr));
    const outcome = isRefused ? "Calico's operator refuses it, so no node gets ready." : 'Pods would be misrouted.';
    return {
      held,
      at,
      severity: held.kind === 'IPPool' ? Severity.WARNING : Severity.ERROR,
      message: `The pool ${text} is not within ${podRanges}, where the cluster ${cluster.object.name} has its Pods. ${outcome}`,
      fix: 'Give the pool the pod range, or set podCidrs before the cluster is created.',
    };
  });
}

export const cniPool: IRule = {
  id: 'cni-pool',
  severity: Severity.ERROR,
  summary:
    "Calico's or Flannel's pool must lie within the cluster's pod range. A further IPPool outside it is a warning.",
  check: (manifests) =>
    installed(manifests).flatMap((each) =>
      each.payloads.flatMap((payload) => complaintsOf(each, payload.contents).map((one) => violationOf(payload, one))),
    ),
};
