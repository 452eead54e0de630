import { isIP } from 'node:net';
import { durationSeconds } from '../../kubernetes/duration';
import type { Place } from './place';
import { type Problem, shown } from './problem';

const DATE = /^\d{4}-\d\d-\d\d$/;
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(z|[+-]\d\d:\d\d)$/i;
const UUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
/** The server also takes a unit without a number, for 0. */
const QUANTITY = /^(?=.)[+-]?\d*(\.\d*)?([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/;

function isDate(text: string): boolean {
  return DATE.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

function isDateTime(text: string): boolean {
  return /t/i.test(text.charAt(10)) && isDate(text.slice(0, 10)) && TIME.test(text.slice(11));
}

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text);
}

function isCidr(text: string): boolean {
  const [, address = '', length] = /^(.*)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  return isIP(address) > 0 && Number(length) <= (isIP(address) === 4 ? 32 : 128);
}

/** The formats that are checked, and what each demands. The server ignores those that it does not know. */
const FORMATS = new Map<string | undefined, readonly [test: (text: string) => boolean, wanted: string]>([
  ['byte', [isBase64, 'base64']],
  ['cidr', [isCidr, 'an address range such as 192.0.2.0/24']],
  ['date', [isDate, 'a date such as 2030-01-31']],
  ['date-time', [isDateTime, 'a time such as 2030-01-31T12:00:00Z']],
  ['duration', [(text) => /^0$|\d\s*(ns|us|\u00b5s|[smhdw]|nano)/i.test(text), 'a duration such as 1h30m']],
  ['go-duration', [(text) => durationSeconds(text) !== undefined, 'a duration such as 1h30m']],
  [
    'go-micro-time',
    [(text) => isDateTime(text) && /\.\d{6}\D/.test(text), 'a time such as 2030-01-31T12:00:00.000000Z'],
  ],
  ['go-percentage', [(text) => /^\d+%$/.test(text), 'a percentage such as "25%", or a number without quotes']],
  ['go-quantity', [(text) => QUANTITY.test(text.trim()), 'a quantity such as 500m, 2G or 16Gi']],
  ['ipv4', [(text) => isIP(text) > 0 && text.includes('.'), 'an IPv4 address']],
  ['ipv6', [(text) => isIP(text) === 6, 'an IPv6 address']],
  ['uri', [(text) => /^([a-z][a-z\d+.-]*:|\/|\*$)/i.test(text), 'a URL or an absolute path']],
  ['uuid', [(text) => UUID.test(text), 'a UUID']],
]);

export function isCheckedFormat(format: string | undefined): boolean {
  return format === 'int32' || FORMATS.has(format);
}

export function formatProblem({ field, value, node }: Place, builtIn: boolean): Problem | undefined {
  const is32Bits = node?.format === 'int32' || node?.format === 'go-percentage';
  if (is32Bits && typeof value === 'number') return overflow(field, value);
  const format = FORMATS.get(node?.format);
  if (!format || typeof value !== 'string') return undefined;
  const [test, wanted] = format;
  const isBytes = node?.format === 'byte';
  // Go's decoder skips line breaks, and the check of a custom resource does not.
  if (test(isBytes && builtIn ? value.replace(/[\r\n]/g, '') : value)) return undefined;
  const message = `${isBytes ? 'The value' : shown(value, field)} is not ${wanted}.`;
  return { breach: 'invalid-value', field, message, fix: isBytes ? 'Encode it in base64.' : `Write ${wanted}.` };
}

/** The server stores a custom resource with such a number, and its controller then cannot read it. */
function overflow(field: string, value: number): Problem | undefined {
  if (value === (value | 0)) return undefined;
  const message = `${value} does not fit in 32 bits.`;
  return { breach: 'invalid-value', field, message, fix: 'Use a smaller number.' };
}
