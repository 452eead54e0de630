// The table of kinds: what adding, editing and removing an object does, for every kind but those of Cluster API.
import { isCustomKind, namesOf } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { isWithin } from '../../support/fields';
import { isDeliveryObject } from '../appliers';
import { API_SERVER_ROWS } from './api-server';
import { DELIVERY_ROWS, OWN_DELIVERY } from './delivery';
import { DEVICE_ROWS } from './devices';
import { NETWORK_ROWS } from './network';
import { OPERATOR_ROWS } from './operators';
import { podsIn } from './pods';
import { type Decision, type EditedField, type KindRow, on, risky, type Rule, SAFE, UNJUDGED } from './row';
import { isRespelling } from './spellings';
import { STORAGE_ROWS } from './storage';
import { CUSTOM_WORKLOAD, WORKLOAD_ROWS } from './workloads';

export const ROWS: ReadonlyMap<string, KindRow> = new Map(
  [API_SERVER_ROWS, DELIVERY_ROWS, DEVICE_ROWS, NETWORK_ROWS, OPERATOR_ROWS, STORAGE_ROWS, WORKLOAD_ROWS].flatMap(
    (rows) => Object.entries(rows),
  ),
);

const LABELS = on('metadata', 'labels', SAFE);
/** The controller of a kind without a row may take orders from an annotation. */
const ANNOTATIONS = on('metadata', 'annotations', SAFE);

/** Whether an object is one of those that describe a cluster, which have judges of their own. */
export function isClusterKind({ groupKind }: Manifest): boolean {
  return (
    !ROWS.has(groupKind) &&
    /\.(cluster\.x-k8s\.io|konvoy\.d2iq\.io)$/.test(groupKind) &&
    namesOf(groupKind) !== undefined
  );
}

/** What kubeadm puts in `kube-system`. An object of such a name takes the place of the one that runs. */
const OF_KUBEADM: Readonly<Record<string, readonly string[]>> = {
  ConfigMap: ['coredns', 'kube-proxy', 'kubeadm-config', 'kubelet-config'],
  'DaemonSet.apps': ['kube-proxy'],
  'Deployment.apps': ['coredns'],
  Service: ['kube-dns'],
};
const OVER_KUBEADM = {
  added: risky('risky-setting', 'It overwrites the one that kubeadm made, on which the whole cluster depends.'),
  removed: risky('still-needed', 'The whole cluster depends on it, and kubeadm does not make it again.'),
};

export function rowOf(object: Manifest): KindRow | undefined {
  const row = ROWS.get(object.groupKind);
  if (row && object.namespace === 'kube-system' && OF_KUBEADM[object.groupKind]?.includes(object.name)) {
    return { ...row, ...OVER_KUBEADM };
  }
  if (row) return Object.hasOwn(DELIVERY_ROWS, object.groupKind) && isDeliveryObject(object) ? OWN_DELIVERY : row;
  return isCustomKind(object._type) && podsIn(object).length > 0 ? CUSTOM_WORKLOAD : undefined;
}

export function decide<T>(rule: Rule<T> | undefined, subject: T): Decision | undefined {
  return typeof rule === 'function' ? rule(subject) : rule;
}

export function decideField(row: KindRow | undefined, edit: EditedField): Decision {
  if (!isCustomKind(edit.object._type) && isRespelling(edit)) return SAFE;
  const field = edit.field.replace(/\[\d+\]/g, '[]');
  for (const { patterns, rule } of row ? [...row.fields, LABELS, ANNOTATIONS] : [LABELS]) {
    const decision = patterns.some((each) => each === `${field}$` || isWithin(field, each)) && decide(rule, edit);
    if (decision) return decision;
  }
  return UNJUDGED;
}
