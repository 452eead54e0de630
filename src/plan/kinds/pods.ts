import { POD_PLACES } from '../../kubernetes/pod-places';
import { podsAt, type PodSpec, settingOf } from '../../kubernetes/pods';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { childField, objectAt, textsAt, valuesAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { isMet, requirementsOf } from '../../views/clusters';

/** The pod specs in an object. In a kind that the table lacks, they are whatever has containers with images. */
export const podsIn = derived(({ groupKind, json }: Manifest): PodSpec[] =>
  podsAt(json, POD_PLACES.get(groupKind) ?? podsBelow(json.spec, 'spec').map((field) => ({ field }))),
);

function podsBelow(value: unknown, field: string): string[] {
  if (isObject(value) && textsAt(value, 'containers[].image').length > 0) return [field];
  if (typeof value !== 'object' || value === null) return [];
  const children = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return children.flatMap(([step, child]) =>
    typeof child === 'object' ? podsBelow(child, childField(field, step)) : [],
  );
}

/** What a pattern reaches in each container of an object. */
export function inContainers(object: Manifest, pattern: string): unknown[] {
  return podsIn(object)
    .flatMap(({ containers }) => containers.flatMap(({ value }) => valuesAt(value, pattern)))
    .map(({ value }) => value);
}

/** The texts that a pattern reaches in each volume of a pod spec, and in those that it inherits. */
export function inVolumes(pod: PodSpec, pattern: string): string[] {
  return [pod, ...pod.inherited].flatMap(({ value }) => textsAt(value, `volumes[].${pattern}`));
}

/** The ways in which an object's Pods reach into their hosts. */
export function hostAccessOf(object: Manifest): string[] {
  const ofPods = podsIn(object).flatMap((pod) => [
    ...['hostIPC', 'hostNetwork', 'hostPID'].filter((field) => settingOf(pod, field)?.value === true),
    ...inVolumes(pod, 'hostPath.path').map((path) => `the host's ${path}`),
  ]);
  const isPrivileged = inContainers(object, 'securityContext.privileged').includes(true);
  const capabilities = inContainers(object, 'securityContext.capabilities.add[]').filter(
    (name) => name !== 'NET_BIND_SERVICE',
  );
  return [...new Set([...(isPrivileged ? ['a privileged container'] : []), ...ofPods, ...capabilities.map(String)])];
}

const placeOf = ({ target, namespace }: Manifest): string => `${target.name} ${namespace ?? ''}`;
const byPlace = derived((side: ManifestSet) => groupBy(side.objects, placeOf));

/** The written objects of one side in an object's namespace, or the cluster-scoped ones on its cluster. */
export function neighboursOf(side: ManifestSet, object: Manifest): readonly Manifest[] {
  return byPlace(side).get(placeOf(object)) ?? [];
}

export function selects(selector: JsonObject | undefined, workload: Manifest): boolean {
  return podsIn(workload).some(({ field }) => {
    const labels = objectAt(workload.json, field.replace(/spec$/, 'metadata.labels')) ?? {};
    return requirementsOf(selector).every((requirement) => isMet(requirement, labels));
  });
}

/** The workloads beside an object whose Pods a label selector takes. */
export function selectedBy(side: ManifestSet, object: Manifest, selector: JsonObject | undefined): Manifest[] {
  return neighboursOf(side, object).filter((each) => selects(selector, each));
}

/** A Service's selector as a label selector, if it has one. */
export function selectorOfService({ json }: Manifest): JsonObject | undefined {
  const matchLabels = objectAt(json, 'spec.selector') ?? {};
  return Object.keys(matchLabels).length > 0 ? { matchLabels } : undefined;
}
