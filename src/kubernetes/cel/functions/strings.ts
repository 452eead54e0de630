import type { CelList } from '@bufbuild/cel';
import { conforms, DNS_LABEL, DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_NAME } from '../../name-syntax';
import { budgetedMatch, spend } from '../budget';
import { invalid, stock, unsure } from '../library';
import type { Overloads } from '../overloads';
import { opaque, optional, unknown } from '../values';

/** Go counts code points where JavaScript counts halves of them. */
function slice(text: string, start: bigint, end?: bigint): string {
  const points = [...text];
  const last = end ?? BigInt(points.length);
  if (start < 0 || start > last || last > points.length) throw new Error('index out of bounds');
  return points.slice(Number(start), Number(last)).join('');
}

function search(method: 'indexOf' | 'lastIndexOf', text: string, part: string, from?: bigint): bigint {
  // Releases differ on an offset at or past the end.
  if (from !== undefined && from >= [...text].length) unsure();
  const index = text[method](part, from === undefined ? undefined : slice(text, 0n, from).length);
  return BigInt(index < 0 ? -1 : [...text.slice(0, index)].length);
}

/** The last part keeps the rest of the text. */
function split(text: string, separator: string, most = -1n): string[] {
  const parts = separator === '' ? [...text] : text.split(separator);
  if (most < 0 || most >= parts.length) return parts;
  return most === 0n ? [] : [...parts.slice(0, Number(most) - 1), parts.slice(Number(most) - 1).join(separator)];
}

function replace(text: string, old: string, by: string, most = -1n): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old);
  spend((parts.length * by.length) / 10);
  return parts.reduce((all, part, index) => all + (most < 0 || index <= most ? by : old) + part);
}

function findAll(text: string, pattern: string, most = -1n): string[] {
  // These mean something else in JavaScript.
  if (/\[:\^?\w+:\]|\\[AzpPQ]|\[\^?\]/.test(pattern) || /[^\t\n -~]/.test(text)) unsure();
  const found = budgetedMatch(
    text,
    new RegExp(pattern.replace(/^\(\?i\)/, ''), pattern.startsWith('(?i)') ? 'gi' : 'g'),
  );
  const wanted = found.slice(0, most < 0 ? undefined : Number(most));
  // Go passes over an empty match that follows another.
  return wanted.includes('', 1) ? unsure() : wanted;
}

const asPrefix = (text: string): string => text.replace(/.-$/, 'a');
const is1035Label = (text: string): boolean => conforms(text, DNS_LABEL) && /^[a-z]/.test(text);

const FORMATS: Readonly<Record<string, (text: string) => boolean>> = {
  dns1123Label: (text) => conforms(text, DNS_LABEL),
  dns1123Subdomain: (text) => conforms(text, DNS_SUBDOMAIN),
  dns1035Label: is1035Label,
  dns1123LabelPrefix: (text) => conforms(asPrefix(text), DNS_LABEL),
  dns1123SubdomainPrefix: (text) => conforms(asPrefix(text), DNS_SUBDOMAIN),
  dns1035LabelPrefix: (text) => is1035Label(asPrefix(text)),
  qualifiedName: (text) => conforms(text, QUALIFIED_NAME),
  labelValue: (text) => conforms(text, LABEL_VALUE),
  uuid: (text) => /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text),
};

export const stringFunctions: Overloads = {
  'string charAt(int)': (text: string, index: bigint) => [...slice(text, index)][0] ?? '',
  'string substring(int)': slice,
  'string substring(int, int)': slice,
  'string indexOf(string)': search.bind(null, 'indexOf'),
  'string indexOf(string, int)': search.bind(null, 'indexOf'),
  'string lastIndexOf(string)': search.bind(null, 'lastIndexOf'),
  'string lastIndexOf(string, int)': search.bind(null, 'lastIndexOf'),
  'string split(string)': split,
  'string split(string, int)': split,
  'string replace(string, string)': replace,
  'string replace(string, string, int)': replace,
  'string find(string)': (text: string, pattern: string) => findAll(text, pattern, 1n)[0] ?? '',
  'string findAll(string)': findAll,
  'string findAll(string, int)': findAll,
  'matches(string, string)': (text: string, pattern: string) => stock('matches', [pattern], text),
  // The server prints any other value in a way of its own.
  'string format(list)': (text: string, values: CelList) =>
    [...values].every((each) => ['string', 'bigint', 'boolean'].includes(typeof each))
      ? stock('format', [values], text)
      : unsure(),
  'int(string)': (text: string) => (/^[-+]?\d+$/.test(text) ? stock('int', [text]) : invalid('integer')),
  'uint(string)': (text: string) => (/^\d+$/.test(text) ? stock('uint', [text]) : invalid('integer')),
  // Go gives large and small numbers an exponent, and keeps a time's offset.
  'string(double)': (value: number) =>
    value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6) ? String(value) : unsure(),
  'string(timestamp)': unsure,
  'double(string)': (text: string) => {
    if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?$/i.test(text)) return Number(text);
    return /inf|nan|0x|_|e[-+]?\d{3}/i.test(text) ? unsure() : invalid('number');
  },
  ...Object.fromEntries(Object.keys(FORMATS).map((name) => [`format.${name}()`, () => opaque('format', name, name)])),
  'format.named(string)': (name: string) =>
    Object.hasOwn(FORMATS, name) ? optional(opaque('format', name, name)) : unsure(),
  'format validate(string)': (name: string, text: string) => optional(FORMATS[name](text) ? undefined : unknown()),
};
