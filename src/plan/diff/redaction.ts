import { wireField } from '../../manifests/canonical';
import { childField } from '../../support/fields';
import { isObject } from '../../support/json';
import type { FieldEdit } from '../change';
import type { Edit } from './edits';

const HIDDEN = '(hidden)';
const MAX_LENGTH = 200;

/** Fields that hold whatever users put there, credentials included. */
const PAYLOAD =
  /^(binaryData|data|stringData|sops)\b|\.(content|encryptedData)\b|\.(args|command)\b|\.env\[\d+\]\.value$/;
const SECRET_WORD =
  /passw|passphrase|\bpass\b|secret|token|credential|private.?key|(api|access|certificate|encryption|license).?key|authorization|bearer/i;
/** A login in a URL or on a command line. */
const LOGIN = /[^\s/:]:[^\s/]*@(?!sha\d+:)|\s(-u|--user)[\s=]*\S+:|\b(login|sshpass)\s|mysql\w*\s.*-p/;
/** Fields that only say where something is. */
const POINTER = /\.(name|namespace|kind|path|secretName|secret\.key|secretKeyRef\.key)$/;

/** An edit as it is printed. No value of a Secret is in it, nor any other that looks like a credential. */
export function shownEdit({ object, field, item, before, after }: Edit): FieldEdit {
  const isSecret = object.kind.endsWith('Secret') && !/^(metadata\.labels|type$|immutable$)/.test(field);
  const show = (value: unknown): string | undefined => {
    if (value === undefined) return undefined;
    const open = isSecret ? HIDDEN : redacted(value, field, item);
    const text = typeof open === 'string' && open !== '' ? open : JSON.stringify(open);
    return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  };
  return { kind: object.kind, field: wireField(object, field), item, before: show(before), after: show(after) };
}

function redacted(value: unknown, field: string, item = ''): unknown {
  if (PAYLOAD.test(field)) return HIDDEN;
  if (Array.isArray(value)) return value.map((each, index) => redacted(each, childField(field, index), item));
  if (isObject(value)) {
    const name = typeof value.name === 'string' ? value.name : item;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, redacted(each, childField(field, key), name)]),
    );
  }
  if (typeof value === 'boolean' || POINTER.test(field)) return value;
  const text = String(value);
  if (text.includes('\n') || text.length > MAX_LENGTH) return `(${text.length} characters)`;
  const isNamedSecret = SECRET_WORD.test(field) || (field.endsWith('.value') && SECRET_WORD.test(item));
  return isNamedSecret || LOGIN.test(text) || (/[\s=:]/.test(text) && SECRET_WORD.test(text)) ? HIDDEN : value;
}
