import { durationSeconds } from './duration';

interface Column {
  readonly unit: string;
  readonly first: number;
  readonly last: number;
  /** What may stand for the numbers from the first on. */
  readonly names?: readonly string[];
}

const COLUMNS: readonly Column[] = [
  { unit: 'minute', first: 0, last: 59 },
  { unit: 'hour', first: 0, last: 23 },
  { unit: 'day', first: 1, last: 31 },
  { unit: 'month', first: 1, last: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { unit: 'weekday', first: 0, last: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

/** Why kube-apiserver refuses a CronJob's schedule, if it does. npm's cron parsers take more, such as seconds and `L`. */
export function scheduleProblem(schedule: string): string | undefined {
  if (schedule.includes('TZ')) return 'a time zone belongs in timeZone';
  if (schedule.startsWith('@every ')) {
    return durationSeconds(schedule.slice('@every '.length)) === undefined ? '@every takes a duration' : undefined;
  }
  if (schedule.startsWith('@')) {
    return /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/.test(schedule)
      ? undefined
      : 'none has that name';
  }
  const parts = schedule.match(/\S+/g) ?? [];
  if (parts.length !== COLUMNS.length) return `it needs ${COLUMNS.length} fields, and has ${parts.length}`;
  const wrong = COLUMNS.find((column, at) => parts[at].split(',').some((range) => range && !isRange(range, column)));
  return wrong && `the ${wrong.unit} takes ${wrong.first} to ${wrong.last}, in rising ranges and with steps above 0`;
}

function isRange(text: string, { first, last, names = [] }: Column): boolean {
  const [, start, end = start, step = '1'] = /^([^-/]+)(?:-([^-/]+))?(?:\/\+?(\d+))?$/.exec(text.toLowerCase()) ?? [];
  if (start === undefined || Number(step) === 0) return false;
  const valueOf = (word: string): number =>
    names.includes(word) ? first + names.indexOf(word) : /^\+?\d+$/.test(word) ? Number(word) : NaN;
  return /^[*?]$/.test(start) || (first <= valueOf(start) && valueOf(start) <= valueOf(end) && valueOf(end) <= last);
}
