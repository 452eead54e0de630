import { RESOURCE_CLAIM, RESOURCE_CLAIM_TEMPLATE } from '../kubernetes/device-kinds';
import { POD_PLACES, WITHOUT_NAMESPACE } from '../kubernetes/pod-places';
import { podsOf, type PodSpec, settingOf } from '../kubernetes/pods';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { below, type FieldValue, objectAt, textAt, valueAt, valuesAt } from '../support/fields';
import { derived } from '../support/on-first-use';

/** One item of a Pod's `resourceClaims`. */
export interface PodClaim extends FieldValue {
  readonly name?: string;
  /** Whether its reference is under `source`, as up to Kubernetes 1.30. */
  readonly isNested: boolean;
  readonly claimName?: string;
  readonly templateName?: string;
  /** The claim or template, where the set knows its spec. */
  readonly claim?: Manifest;
}

/** One item of a container's `resources.claims`. */
export interface ClaimUse extends FieldValue {
  readonly name?: string;
  readonly request?: string;
  readonly entry?: PodClaim;
}

/** A Pod, or an object with a Pod template, that has to do with claims. */
export interface Workload {
  readonly object: Manifest;
  readonly pod: PodSpec;
  readonly entries: readonly PodClaim[];
  /** For each container, the claims that it uses. */
  readonly containers: readonly (readonly ClaimUse[])[];
}

/** Every written object of a kind that has pod specs. */
export const podOwners = derived((manifests: ManifestSet): readonly Manifest[] =>
  [...POD_PLACES.keys()].flatMap((kind) => manifests.ofKind(kind)),
);

export const workloads = derived((manifests: ManifestSet): readonly Workload[] =>
  podOwners(manifests)
    .flatMap((object) => podsOf(object).map((pod) => workloadOf(manifests, object, pod)))
    .filter(({ entries, containers }) => entries.length > 0 || containers.some((uses) => uses.length > 0)),
);

/** The claims of a pod spec, as they resolve in the namespace of `object`. */
export function workloadOf(manifests: ManifestSet, object: Manifest, pod: PodSpec): Workload {
  const list = settingOf(pod, 'resourceClaims');
  const entries = valuesAt(list?.value, '[]', list?.field).map((entry) => entryOf(manifests, object, entry));
  const useOf = (use: FieldValue): ClaimUse => {
    const name = textAt(use.value, 'name');
    const entry = entries.find((each) => each.name === name);
    return { ...use, name, request: textAt(use.value, 'request') || undefined, entry };
  };
  const containers = pod.containers.map((each) => below(each, 'resources.claims[]').map(useOf));
  return { object, pod, entries, containers };
}

function entryOf(manifests: ManifestSet, { groupKind, target, namespace }: Manifest, entry: FieldValue): PodClaim {
  const source = objectAt(entry.value, 'source');
  const claimName = textAt(source ?? entry.value, 'resourceClaimName');
  const templateName = textAt(source ?? entry.value, 'resourceClaimTemplateName');
  const kind = claimName === undefined ? RESOURCE_CLAIM_TEMPLATE : RESOURCE_CLAIM;
  const found = WITHOUT_NAMESPACE.has(groupKind)
    ? undefined
    : manifests.find(target, kind, claimName ?? templateName ?? '', namespace ?? 'default');
  const claim = valueAt(found?.json, 'spec') ? found : undefined;
  return { ...entry, name: textAt(entry.value, 'name'), isNested: Boolean(source), claimName, templateName, claim };
}
