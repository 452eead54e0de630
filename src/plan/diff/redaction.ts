import { wireField } from '../../manifests/canonical';
import { credentialsIn, HIDDEN, kindOfName, redacted } from '../../support/credentials';
import { childField } from '../../support/fields';
import { isObject } from '../../support/json';
import type { FieldEdit } from '../change';
import type { Edit } from './edits';

const MAX_LENGTH = 200;

/** Fields that hold whatever users put there, credentials included. */
const PAYLOAD =
  /^(binaryData|data|stringData|sops)\b|\.(content|encryptedData)\b|\.(args|command)\b|\.env\[\d+\]\.value$/;
/** A plan loses little by hiding a value, so beyond the credentials that the checks know, a hint is enough. */
const HINT = /passw|secret|token|credential|authorization|\blogin\s|[^\s/:]:[^\s/]*@(?!sha\d+:)/i;
/** Fields that only say where something is. */
const POINTER = /\.(name|namespace|kind|path|secretName|secret\.key|secretKeyRef\.key)$/;

/** An edit as it is printed. No value of a Secret is in it, nor any other that looks like a credential. */
export function shownEdit({ object, field, item, before, after }: Edit): FieldEdit {
  const isSecret = object.kind.endsWith('Secret') && !/^(metadata\.labels|type$|immutable$)/.test(field);
  const show = (value: unknown): string | undefined => {
    if (value === undefined) return undefined;
    const open = isSecret ? HIDDEN : shownValue(value, field, item);
    const text = typeof open === 'string' && open !== '' ? open : JSON.stringify(open);
    return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  };
  return { kind: object.kind, field: wireField(object, field), item, before: show(before), after: show(after) };
}

function shownValue(value: unknown, field: string, item = ''): unknown {
  if (PAYLOAD.test(field)) return HIDDEN;
  if (Array.isArray(value)) return value.map((each, index) => shownValue(each, childField(field, index), item));
  if (isObject(value)) {
    const name = typeof value.name === 'string' ? value.name : item;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [redacted(key), shownValue(each, childField(field, key), name)]),
    );
  }
  if (typeof value === 'boolean') return value;
  const text = String(value);
  if (credentialsIn(text).length > 0) return HIDDEN;
  if (POINTER.test(field)) return value;
  if (text.includes('\n') || text.length > MAX_LENGTH) return `(${text.length} characters)`;
  const name = field.endsWith('.value') ? item : field.replace(/\W+$/, '');
  const isNamedSecret = HINT.test(field) || HINT.test(name) || kindOfName(name.split('.').at(-1) ?? '') !== 'other';
  return isNamedSecret || (/[\s=:]/.test(text) && HINT.test(text)) ? HIDDEN : value;
}
