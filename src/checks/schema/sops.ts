import { textAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';

/** Whether a field is SOPS's own, or a value that it has encrypted. Neither reaches the server as it is. */
export function belongsToSops(json: JsonObject, field: string): boolean {
  return isObject(json.sops) && (field === 'sops' || (textAt(json, field) ?? '').startsWith('ENC['));
}
