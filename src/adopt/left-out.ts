import { InputError } from '../files/input-error';
import { objectsInPayload } from '../inputs/addons/config-map-folder';
import { isSopsEncrypted } from '../inputs/encrypted-secret';
import { SECRET } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import { objectAt, textAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { isGenerated } from '../views/live';

/** Why an object is not in the program. */
export type Omission = 'encrypted' | 'generated' | 'holds-secret' | 'secret';

const SECRET_KIND = /\bkind["']?\s*:\s*["']?Secret\b/;

/** `json` is the object without what a server added. */
export function omissionOf(object: Manifest, json: JsonObject): Omission | undefined {
  if (isGenerated(object)) return 'generated';
  if (isSopsEncrypted(json)) return 'encrypted';
  if (object.groupKind === SECRET) return 'secret';
  return holdsSecret(json) ? 'holds-secret' : undefined;
}

/** Whether a Secret with values lies anywhere in a value, as JSON or as YAML in a text. */
function holdsSecret(value: unknown): boolean {
  if (typeof value === 'string') return SECRET_KIND.test(value) && textHoldsSecret(value);
  if (typeof value !== 'object' || value === null) return false;
  if (isObject(value) && value.kind === SECRET) {
    const values = Object.values({ ...objectAt(value, 'data'), ...objectAt(value, 'stringData') });
    if (values.some((each) => each !== '' && each !== null)) return true;
  }
  return [...Object.values(value), ...decodedIn(value)].some(holdsSecret);
}

/** The texts that a host's file or a ConfigMap keeps in base64. */
function decodedIn(value: object): string[] {
  const content = textAt(value, 'encoding') === 'base64' ? [textAt(value, 'content')] : [];
  return [...content, ...Object.values(objectAt(value, 'binaryData') ?? {})].map((each) =>
    Buffer.from(String(each), 'base64').toString(),
  );
}

function textHoldsSecret(text: string): boolean {
  try {
    const objects = objectsInPayload(text, 'payload').map(({ json }) => json);
    if (objects.every(({ kind }) => kind !== undefined)) return objects.some(holdsSecret);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  // Not manifests, but perhaps a script or a template around one.
  return /\b(data|stringData)["']?\s*:/.test(text);
}
