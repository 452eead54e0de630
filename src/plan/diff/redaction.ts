import { wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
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
const HINT =
  /passw|[_-](pass|pwd?)\b|\b(pass|pwd?)[=_]|\s--?[\w-]{0,40}(key|pass)[= ]|secret|token|credential|authorization|\blogin\s|[^\s/:]:[^\s/]*@(?!sha\d+:)/i;
/** Fields that only say where something is. */
const POINTER = /\.(name|namespace|kind|path|secretName|secret\.key|secretKeyRef\.key)$/;

/** Whether a value names an image and nothing else. Such a name can hold a word like `secrets`. */
export function isImage(value: unknown): value is string {
  return typeof value === 'string' && /^([\w.-]+:\d+\/)?[\w./-]+(:[\w.-]+)?(@sha\d+:[\da-f]+)?$/.test(value);
}

/** An edit as it is printed. No value of a Secret is in it, nor any other that looks like a credential. */
export function shownEdit({ object, older, field, item, before, after }: Edit): FieldEdit {
  const isSecret = object.kind.endsWith('Secret') && !/^(metadata\.labels|type$|immutable$)/.test(field);
  const show = (value: unknown): string | undefined => {
    if (value === undefined) return undefined;
    const open = isSecret ? HIDDEN : shownValue(value, field, item);
    const text = typeof open === 'string' && open !== '' ? open : JSON.stringify(open);
    return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  };
  // The canonical form lacks a value that equals its default, such as one replica. A list's items may have moved.
  const written = (side?: Manifest): unknown => {
    const value = field.includes('[') ? undefined : side?.valueAt(wireField(side, field));
    return typeof value === 'object' ? undefined : value;
  };
  const [was, is] = [before ?? written(older), after ?? written(older && object)];
  return { kind: object.kind, field: wireField(object, field), item, before: show(was), after: show(is) };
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
  if (POINTER.test(field) || (field.endsWith('.image') && isImage(value))) return value;
  if (text.includes('\n') || text.length > MAX_LENGTH) return `(${text.length} characters)`;
  const name = field.endsWith('.value') ? item : field.replace(/\W+$/, '');
  const isNamedSecret = HINT.test(field) || HINT.test(name) || kindOfName(name.split('.').at(-1) ?? '') !== 'other';
  return isNamedSecret || (/[\s=:]/.test(text) && HINT.test(text)) ? HIDDEN : value;
}

/** Names and texts that say that a whole file is for credentials. */
const SECRET_FILE = /\.(key|p12|pfx|keytab)\b|id_[a-z\d]+$|shadow|netrc|pgpass|keyring/i;
const SECRET_TEXT = /\bkind["']?: *["']?(\w*Secret|EncryptionConfiguration)\b|PRIVATE KEY/;
const SETTING = /^([\s"'{-]*(?:export )?([\w./-]+)["']?\s*[:=]\s*)(.*)/s;
/** What a generated key looks like under any name. */
const RANDOM = /(?<![\w+/:])(?=[\w+/]{0,40}\d)(?=[\w+/]{0,40}[A-Z])[\w+/]{20}|(?<![\w:])[\da-f]{32}/;

/** The lines of a text as they are printed. A line is hidden if it may hold a credential, or lies below one that may. */
export function shownLines(text: string, name: string): string[] {
  const lines = text.split('\n');
  if (HINT.test(name) || SECRET_FILE.test(name) || SECRET_TEXT.test(text)) return lines.map(() => HIDDEN);
  const spans = credentialsIn(text);
  let [start, next, hiddenBelow, isContinued] = [0, 0, Infinity, false];
  return lines.map((line) => {
    while (next < spans.length && spans[next].end <= start) next++;
    start += line.length + 1;
    const [, lead = '', key = '', value = line] = SETTING.exec(line) ?? [];
    const indent = line.search(/\S/);
    if (indent < 0) return line;
    const isBelow = isContinued || indent > hiddenBelow || (indent === hiddenBelow && line[indent] === '-');
    const isNamed = [key, /^name$/i.test(key) ? value.replace(/\W+$/, '') : ''].some(
      (each) => kindOfName(each) !== 'other',
    );
    const isHinted = isNamed || HINT.test(line) || /(^|[\W_])key$/i.test(key);
    const isHidden = isBelow || isHinted || spans[next]?.start < start || RANDOM.test(line);
    if (!isBelow) hiddenBelow = isHinted ? indent : Infinity;
    // A value can follow its name on the next line: after a backslash, or as the next item or key.
    isContinued = isHidden && (/\\\r?$/.test(line) || (isHinted && /^name$/i.test(key)));
    if (!isHidden) return line;
    return isBelow || RANDOM.test(lead) ? HIDDEN : redacted(lead) + HIDDEN;
  });
}
