import * as kinds from '../../kubernetes/kinds';
import { wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { isWithin, textAt, valueAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { isSameQuantity } from './quantity';

/** The canonical form of these kinds drops every default, so a user wrote any field that a live one still has. */
const DEFAULTS_KNOWN =
  /^(ConfigMap|Secret)$|\.(cluster\.x-k8s\.io|konvoy\.d2iq\.io|operatorframework\.io|(rbac\.authorization|resource)\.k8s\.io)$/;
const QUANTITY_FIELD = /\.(resources|hard|capacity|limits|overhead)\b|\.sizeLimit$/;
const AUTOSCALED = 'metadata.annotations["cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"]';

/** One object, or one field's value, on a server and as written. */
interface Sides<T> {
  readonly live: T;
  readonly written: T;
}

const lastApplied = derived(({ json }: Manifest): unknown => {
  try {
    return JSON.parse(textAt(json, 'metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"]') ?? '');
  } catch {
    return undefined;
  }
});

/** Whether a field differs only by what the server or a controller did to the object. */
export function isServersDoing(objects: Sides<Manifest>, field: string, { live, written }: Sides<unknown>): boolean {
  if (isControllersField(objects.written, field)) return true;
  const defaultsKnown = DEFAULTS_KNOWN.test(objects.live.groupKind);
  if (written === undefined) {
    const wasApplied = valueAt(lastApplied(objects.live), wireField(objects.live, field)) !== undefined;
    return !wasApplied && (!defaultsKnown || isWithin(field, 'metadata'));
  }
  // Go leaves zero values out.
  if (live === undefined) return !defaultsKnown && !written && !isWithin(field, 'metadata');
  return QUANTITY_FIELD.test(field) && isSameQuantity(live, written);
}

function isControllersField({ groupKind, json }: Manifest, field: string): boolean {
  const isLeftOut = (name: string): boolean => isWithin(field, name) && valueAt(json, name) === undefined;
  switch (groupKind) {
    case kinds.CLUSTER:
      return (
        (isWithin(field, 'spec.controlPlaneEndpoint') && !textAt(json, 'spec.controlPlaneEndpoint.host')) ||
        (valueAt(json, 'spec.topology') !== undefined &&
          ['spec.controlPlaneRef', 'spec.infrastructureRef'].some(isLeftOut))
      );
    case kinds.MACHINE_DEPLOYMENT:
      return valueAt(json, AUTOSCALED) !== undefined && isLeftOut('spec.replicas');
    case kinds.SECRET:
      // Ciphertext cannot be compared with what it opens to.
      return json.sops !== undefined && !isWithin(field, 'metadata') && field !== 'type';
    default:
      return false;
  }
}
