import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { textAt, valueAt } from '../../../support/fields';
import { isObject, type JsonObject } from '../../../support/json';
import { nearest } from '../../../support/nearest';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';

export const incompleteObject: IRule = {
  id: 'incomplete-object',
  severity: Severity.ERROR,
  summary: 'Every object has an apiVersion, a kind and a name.',
  check: (manifests) =>
    faultsIn(
      manifests.objects.filter(({ apiVersion, kind, name }) => !apiVersion || !kind || !name),
      identityFaults,
    ),
};

function identityFaults({ apiVersion, kind, json }: Manifest): Fault[] {
  if (!apiVersion && !kind) {
    const message = 'This is not a Kubernetes object: it has neither an apiVersion nor a kind.';
    return [{ field: '', message, fix: 'Add them, or keep the file apart from the manifests.' }];
  }
  if (!apiVersion || !kind) return [absent(json, apiVersion ? 'kind' : 'apiVersion', json)];
  if (textAt(json, 'metadata.generateName')) return [];
  if (!isObject(json.metadata)) return [absent(json, 'metadata', json)];
  // The schema of metadata reports a name of the wrong type, and a misspelt key.
  const reported = (json.metadata.name ?? '') !== '' || nearest('name', Object.keys(json.metadata));
  return reported ? [] : [absent(json, 'metadata.name', {})];
}

function absent(json: JsonObject, field: string, siblings: JsonObject): Fault {
  const misspelt = nearest(field, Object.keys(siblings));
  if (misspelt && !Object.hasOwn(json, field)) {
    return { field: misspelt, message: `The object has no ${field}.`, fix: `Rename "${misspelt}" to "${field}".` };
  }
  const wanted = field === 'metadata' ? 'an object with a name' : 'a string';
  const message = valueAt(json, field) ? `It must be ${wanted}.` : `The object has no ${field}.`;
  return { field, message, fix: `Set ${field} to ${wanted}.` };
}
