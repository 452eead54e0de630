import { CLAIM_SPEC_FIELDS, RESOURCE_SLICE } from '../../kubernetes/device-kinds';
import type { GroupKind } from '../../kubernetes/kinds';
import { listAt, objectAt } from '../../support/fields';
import { isObject, type JsonObject, setKey } from '../../support/json';
import { dropDefaults, take } from './edit';
import type { CanonicalForm } from './form';

/**
 * Requests and devices are flat, without `exactly` or `basic`, and a capacity is `{value}`. v1alpha2 is another
 * model, and keeps its own fields.
 */
export const DEVICE_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {
  ...Object.fromEntries(Object.entries(CLAIM_SPEC_FIELDS).map(([kind, spec]) => [kind, claimForm(spec)])),
  [RESOURCE_SLICE]: {
    normalize: (json) => listAt(json, 'spec.devices').filter(isObject).forEach(normalizeDevice),
    wireField: (json, field) => nested(json, field, /^(spec\.devices\[\d+\])\.(?!name$)/, 'basic'),
  },
};

function claimForm(spec: string): CanonicalForm {
  return {
    normalize: (json) => {
      dropDefaults(json, { [`${spec}.allocationMode`]: 'WaitForFirstConsumer' });
      for (const request of listAt(json, `${spec}.devices.requests`).filter(isObject)) {
        flatten(request, 'exactly');
        [request, ...listAt(request, 'firstAvailable')].filter(isObject).forEach(dropRequestDefaults);
      }
    },
    wireField: (json, field) =>
      nested(json, field, /^(.*\.devices\.requests\[\d+\])\.(?!name$|firstAvailable)/, 'exactly'),
  };
}

function dropRequestDefaults(request: JsonObject): void {
  dropDefaults(request, { adminAccess: false, allocationMode: 'ExactCount', count: 0, deviceClassName: '' });
  if (request.allocationMode !== 'All') dropDefaults(request, { count: 1 });
  for (const toleration of listAt(request, 'tolerations')) dropDefaults(toleration, { operator: 'Equal' });
}

function normalizeDevice(device: JsonObject): void {
  flatten(device, 'basic');
  const capacity = objectAt(device, 'capacity') ?? {};
  for (const [name, value] of Object.entries(capacity)) if (!isObject(value)) setKey(capacity, name, { value });
}

function flatten(parent: JsonObject, wrapper: string): void {
  const inner = take(parent, wrapper);
  if (isObject(inner)) for (const [key, value] of Object.entries(inner)) setKey(parent, key, value);
}

/** Puts a wrapper back into a field, after the item that the pattern captures, if the object has it there. */
function nested(json: JsonObject, field: string, pattern: RegExp, wrapper: string): string {
  const item = pattern.exec(field)?.[1];
  return item && objectAt(json, `${item}.${wrapper}`) ? `${item}.${wrapper}${field.slice(item.length)}` : field;
}
