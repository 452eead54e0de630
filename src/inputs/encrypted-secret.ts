import { InputError } from '../files/input-error';
import { parseObjects, type SourcedObject } from '../files/object-reader';
import { asUtf8, decodeText, readBytes } from '../files/text-file';
import { objectAt, textAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';

/** A SealedSecret or a SOPS-encrypted Secret, with the bytes of its file in UTF-8 and with LF. */
export interface EncryptedSecret extends SourcedObject {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const isSopsValue = (value: unknown): boolean => typeof value === 'string' && value.startsWith('ENC[');

export function isSopsEncrypted(json: JsonObject): boolean {
  return isObject(json.sops);
}

function faultOf(json: JsonObject): string | undefined {
  if ([json.kind, textAt(json, 'metadata.name')].some(isSopsValue)) {
    return "its kind and name are encrypted too. Encrypt it with --encrypted-regex '^(data|stringData)$'.";
  }
  if (!textAt(json, 'metadata.name')) return 'expected an object with a name.';
  if (json.kind === 'SealedSecret') return undefined;
  if (json.kind !== 'Secret') return 'expected a SealedSecret, or a Secret that SOPS has encrypted.';
  const values = Object.values({ ...objectAt(json, 'data'), ...objectAt(json, 'stringData') });
  return isSopsEncrypted(json) && values.every((value) => value === '' || isSopsValue(value))
    ? undefined
    : 'this Secret is not encrypted, so it is not copied. Encrypt it with sops or kubeseal.';
}

export function readEncryptedSecret(path: string): EncryptedSecret {
  const stored = readBytes(path);
  const objects = parseObjects(decodeText(stored, path), path);
  if (objects.length !== 1) throw new InputError(path, `expected one object, but found ${objects.length}.`);
  const [{ json, originOf }] = objects;
  const fault = faultOf(json);
  if (fault) throw new InputError(originOf(), fault);
  // The signature covers the values, and YAML reads the same values from either line end.
  const bytes = Buffer.from(asUtf8(stored, path).toString().replaceAll('\r\n', '\n'));
  return { json, originOf, name: textAt(json, 'metadata.name') ?? '', bytes };
}
