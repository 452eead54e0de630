import { isCustomKind, typeOf } from '../../../kubernetes/kinds';
import { POD_PLACES } from '../../../kubernetes/pod-places';
import { type PodSpec, podsOf } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { type FieldValue, textAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { derived } from '../../../support/on-first-use';
import type { HeldObject } from '../../../views/addons/payloads';
import { eachApplied } from '../../applied';
import { Severity, type Violation } from '../../rule';

export const WORKLOAD_KINDS: readonly string[] = [...POD_PLACES.keys()];

export const podsIn = derived((object: HeldObject): readonly PodSpec[] => podsOf(object));

/** Whether an operator makes the Pods, and so may add to their spec. */
export function hasOperator({ json, kind }: HeldObject): boolean {
  return isCustomKind(typeOf(textAt(json, 'apiVersion') ?? '', kind));
}

/** The field of the labels of a pod spec's Pods. */
export function labelsField(pod: PodSpec): string {
  return pod.field.replace(/spec$/, 'metadata.labels');
}

/** Judges every pod spec. The server accepts an operator's kind and refuses only its Pods, so there it is a warning. */
export function eachPod(
  judge: (pod: PodSpec, object: HeldObject, minor: number | undefined) => readonly Fault[],
): (manifests: ManifestSet) => Violation[] {
  return eachApplied(WORKLOAD_KINDS, (object, minor) => {
    const faults = podsIn(object).flatMap((pod) => judge(pod, object, minor));
    if (!hasOperator(object)) return faults;
    // Argo and KServe fill in such placeholders.
    const final = faults.filter(({ field }) => !textAt(object.json, field)?.includes('{{'));
    return final.map((fault) => ({ ...fault, severity: Severity.WARNING }));
  });
}

/** Reports each item whose key an earlier one has. An item without a key is passed over. */
export function repeats<T extends FieldValue>(
  items: readonly T[],
  what: string,
  keyOf: (item: T) => unknown = ({ value }) => value,
): Fault[] {
  const first = new Map<unknown, string>();
  return items.flatMap((item) => {
    const [key, { field }] = [keyOf(item), item];
    const earlier = first.get(key);
    if (key && !earlier) first.set(key, field);
    return earlier ? { field, message: `It has the same ${what} as ${earlier}.`, fix: 'Remove or change one.' } : [];
  });
}

/** A repeated item that passes a create, as a warning. */
export function refusedByApply(fault: Fault): Fault {
  const message = `${fault.message} A server-side apply, as by Flux, refuses that.`;
  return { ...fault, message, severity: Severity.WARNING };
}

/** A server whose gate for one of these is off drops it, and goes by the other source. */
const GATED_SOURCES = ['fileKeyRef', 'image'];

/** The sources that a volume or a variable names: its keys that hold a struct. */
export function sourcesIn(value: unknown): string[] {
  const all = Object.entries(value ?? {}).flatMap(([key, child]) => (isObject(child) ? key : []));
  return all.length > 1 ? all.filter((key) => !GATED_SOURCES.includes(key)) : all;
}
