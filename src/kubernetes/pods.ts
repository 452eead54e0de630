import { below, type FieldValue, numberAt, stepsOf, textAt, valueAt, valuesAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import type { GroupKind } from './kinds';
import { containerFields, POD_PLACES, type PodPlace } from './pod-places';

/** An object inside another, with its field. */
interface Part extends FieldValue {
  readonly value: JsonObject;
}

export interface Container extends Part {
  /** Its own name, or else the one that its controller gives it. */
  readonly name: string;
  readonly isInit: boolean;
}

/** One pod spec of an object. */
export interface PodSpec extends Part {
  readonly place: PodPlace;
  /** What users call these Pods, where a kind has several sorts: `head`, `Worker`, the name of a job. */
  readonly role?: string;
  readonly containers: readonly Container[];
  /** The objects whose settings apply where it has none of its own. `settingOf` looks there. */
  readonly inherited: readonly FieldValue[];
  /** How many Pods are made from it at least. */
  readonly count: number;
}

/** The pod specs of an object, with their containers. A kind that is not in the table has none. */
export function podsOf({ groupKind, json }: { readonly groupKind: GroupKind; readonly json: unknown }): PodSpec[] {
  return podsAt(json, POD_PLACES.get(groupKind) ?? []);
}

export function podsAt(json: unknown, places: readonly PodPlace[]): PodSpec[] {
  return places.flatMap((place) =>
    valuesAt(json, place.field)
      .filter(isPart)
      .map((spec) => podAt(json, place, spec))
      .filter(({ containers }) => containers.length > 0 || !place.needsContainer),
  );
}

/** A pod spec's setting, such as `tolerations`, or the one that it inherits. */
export function settingOf(pod: PodSpec, key: string): FieldValue | undefined {
  const found = [pod, ...pod.inherited].flatMap((each) => below(each, key));
  return found.find(({ value }) => typeof value !== 'object' || Object.keys(value as object).length > 0);
}

const isPart = (each: FieldValue): each is Part => isObject(each.value);

function podAt(json: unknown, place: PodPlace, spec: Part): PodSpec {
  const containers = containerFields(place).flatMap((pattern) =>
    below(spec, pattern)
      .filter(isPart)
      .map((each) => ({
        ...each,
        name: textAt(each.value, 'name') || (place.containers?.[pattern] ?? ''),
        isInit: pattern === 'initContainers[]',
      })),
  );
  const { item, name } = lastItem(json, place.field, spec.field);
  return {
    ...spec,
    place,
    role: place.role ?? name,
    containers,
    inherited: (place.inherits ?? []).flatMap((field) => valuesAt(json, field)),
    count: (place.count ?? []).reduce((product, field) => product * (numberAt(item, field) ?? 1), 1),
  };
}

/** The last item of a list or a map on the way to a field, and its name. Without one, the whole object. */
function lastItem(json: unknown, pattern: string, field: string): { item: unknown; name?: string } {
  const rest = pattern.split(/\[\]|\.\*/).at(-1) ?? '';
  if (rest === pattern) return { item: json };
  const itemField = field.slice(0, field.length - rest.length);
  const [item, key] = [valueAt(json, itemField), stepsOf(itemField).at(-1)];
  return { item, name: typeof key === 'string' ? key : (textAt(item, 'groupName') ?? textAt(item, 'name')) };
}
