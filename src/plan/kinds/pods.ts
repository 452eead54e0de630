import { POD_PLACES, USUAL_POD_SPEC } from '../../kubernetes/pod-places';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { objectAt, textsAt, valuesAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { isMet, requirementsOf } from '../../views/clusters';

/** The pod specs in an object of any kind. */
export const podsIn = derived(({ json }: Manifest): JsonObject[] => podsBelow(json.spec ?? json.template));

function podsBelow(value: unknown): JsonObject[] {
  if (isObject(value) && textsAt(value, 'containers[].image').length > 0) return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(podsBelow) : [];
}

/** What a pattern reaches in each container of an object. */
export function inContainers(object: Manifest, pattern: string): unknown[] {
  return podsIn(object)
    .flatMap((pod) => ['initContainers', 'containers'].flatMap((list) => valuesAt(pod, `${list}[].${pattern}`)))
    .map(({ value }) => value);
}

/** The ways in which an object's Pods reach into their hosts. */
export function hostAccessOf(object: Manifest): string[] {
  const ofPods = podsIn(object).flatMap((pod) => [
    ...['hostIPC', 'hostNetwork', 'hostPID'].filter((field) => pod[field] === true),
    ...textsAt(pod, 'volumes[].hostPath.path').map((path) => `the host's ${path}`),
  ]);
  const isPrivileged = inContainers(object, 'securityContext.privileged').includes(true);
  const capabilities = inContainers(object, 'securityContext.capabilities.add[]').filter(
    (name) => name !== 'NET_BIND_SERVICE',
  );
  return [...new Set([...(isPrivileged ? ['a privileged container'] : []), ...ofPods, ...capabilities.map(String)])];
}

/** The labels of the Pods of a built-in workload. */
export function podLabelsOf({ groupKind, json }: Manifest): JsonObject {
  const field = POD_PLACES.get(groupKind)?.[0].field ?? USUAL_POD_SPEC;
  return objectAt(json, field.replace(/spec$/, 'metadata.labels')) ?? {};
}

const placeOf = ({ target, namespace }: Manifest): string => `${target.name} ${namespace ?? ''}`;
const byPlace = derived((side: ManifestSet) => groupBy(side.objects, placeOf));

/** The written objects of one side in an object's namespace, or the cluster-scoped ones on its cluster. */
export function neighboursOf(side: ManifestSet, object: Manifest): readonly Manifest[] {
  return byPlace(side).get(placeOf(object)) ?? [];
}

export function selects(selector: JsonObject | undefined, workload: Manifest): boolean {
  return requirementsOf(selector).every((requirement) => isMet(requirement, podLabelsOf(workload)));
}

/** The workloads beside an object whose Pods a label selector takes. */
export function selectedBy(side: ManifestSet, object: Manifest, selector: JsonObject | undefined): Manifest[] {
  return neighboursOf(side, object).filter((each) => podsIn(each).length > 0 && selects(selector, each));
}

/** A Service's selector as a label selector, if it has one. */
export function selectorOfService({ json }: Manifest): JsonObject | undefined {
  const matchLabels = objectAt(json, 'spec.selector') ?? {};
  return Object.keys(matchLabels).length > 0 ? { matchLabels } : undefined;
}
