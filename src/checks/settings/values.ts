import { kubernetesRelease, type Limit, namesIn, settingsOf, type Topic } from '../../kubernetes/settings';
import { TYPE_FORMS } from '../../kubernetes/settings/forms';
import type { Fault } from '../../manifests/fault';
import { nearest } from '../../support/nearest';
import { listed } from '../../support/wording';
import { missingName, type Problem } from './names';
import type { Reading } from './reading';

const NOUNS: Partial<Record<Topic, string>> = {
  'admission-plugins': 'admission plugin',
  'cipher-suites': 'cipher suite',
  controllers: 'controller',
};

/** The values, and the flags in combination, on which a program exits. */
export function refusedValues(reading: Reading): Fault[] {
  const { component, flags } = reading.program;
  const written = [...flags.values()].filter(({ field }) => field);
  if (written.length === 0) return [];
  const mistyped = written.flatMap(({ name, field = '' }) => {
    const [form, value] = [TYPE_FORMS[reading.typeOf(name) ?? ''], reading.valueOf(name)];
    return form && value !== undefined && !form.test(value, NaN)
      ? { field, ...refusal(reading, name, form.wants) }
      : [];
  });
  const minor = reading.node.minor ?? NaN;
  const broken = [...settingsOf(component)].flatMap(([name, { limits }]) =>
    limits.flatMap((limit) => {
      // A limit between two flags can be broken by the other one, while this one has its default.
      const field = [name, ...flagsIn(limit)].map((each) => flags.get(each)?.field).find(Boolean);
      if (!field || !reading.typeOf(name) || minor < (limit.since ?? 0) || minor > (limit.until ?? Infinity)) return [];
      if (mistyped.some((fault) => fault.field === field)) return [];
      if (!(limit.when ?? []).every((condition) => reading.holds(condition))) return [];
      const own = flags.get(name)?.field ? valueProblems(reading, name, limit) : [];
      return [...own, ...relationProblems(reading, name, limit)].map((problem) => ({ field, ...problem }));
    }),
  );
  return [...mistyped, ...broken];
}

function flagsIn({ needs = [], excludes = [], below, disjoint }: Limit): string[] {
  const named = [...needs, ...excludes].flatMap((condition) => condition.split('|')).map((each) => each.split('=')[0]);
  return named.concat(below?.flag ?? [], disjoint ?? []);
}

/** A value can hold a password, so only one word of it is shown. */
function shown(reading: Reading, name: string): string {
  const value = reading.valueOf(name) ?? '';
  return /^[\w.%+-]{0,40}$/.test(value) ? `--${name}=${value}` : `this --${name}`;
}

function refusal(reading: Reading, name: string, wants: string): Problem {
  return { message: `${reading.title} exits on ${shown(reading, name)}.`, fix: `Use ${wants}.` };
}

function valueProblems(
  reading: Reading,
  name: string,
  { oneOf, min = -Infinity, max = Infinity, form }: Limit,
): Problem[] {
  const [value, number] = [reading.valueOf(name), reading.numberOf(name) ?? NaN];
  if (value === undefined) return [];
  if (form && !form.test(value, reading.node.minor ?? NaN)) return [refusal(reading, name, form.wants)];
  if (number < min || number > max)
    return [refusal(reading, name, span(min, max, reading.typeOf(name) === 'duration' ? 's' : ''))];
  if (typeof oneOf === 'string') return unknownItems(reading, name, oneOf);
  const wrong = reading.itemsOf(name)?.find((item) => oneOf && !oneOf.includes(item));
  if (!oneOf || wrong === undefined) return [];
  const choices = oneOf.map((each) => each || 'an empty value');
  const meant = nearest(wrong, oneOf.filter(Boolean));
  return [
    refusal(
      reading,
      name,
      meant && choices.length > 4 ? `${meant}, if you mean that` : listed(choices, choices.length, 'or'),
    ),
  ];
}

function span(min: number, max: number, unit: string): string {
  if (min === -Infinity) return `at most ${max}${unit}`;
  if (max < Infinity) return `a value from ${min}${unit} to ${max}${unit}`;
  return min > 0 && min < 0.001 ? 'a value above 0' : `at least ${min}${unit}`;
}

function unknownItems(reading: Reading, name: string, topic: Topic): Problem[] {
  // etcd has Go's cipher suites too.
  const release = kubernetesRelease(reading.node.minor);
  const value = reading.valueOf(name) ?? '';
  if (!release || value === '' || value.includes('"')) return [];
  const items = value.split(',').map((item) => (topic === 'controllers' ? item.replace(/^-/, '') : item));
  return items
    .filter((item) => !namesIn(release, topic).has(item) && !(topic === 'controllers' && item === '*'))
    .map((item) =>
      missingName({ title: reading.title, release }, topic, item, `${NOUNS[topic]} ${JSON.stringify(item)}`),
    );
}

function relationProblems(
  reading: Reading,
  name: string,
  { is, needs = [], excludes = [], below, disjoint }: Limit,
): Problem[] {
  const { title } = reading;
  const problems: Problem[] = [];
  const own = is ? `${name}=${is}` : name;
  if (reading.holds(own)) {
    for (const other of needs.filter((each) => reading.holds(each) === false)) {
      problems.push({
        message: `${title} exits on ${worded(own)} without ${worded(other)}.`,
        fix: `Set both, or neither.`,
      });
    }
    for (const other of excludes.filter((each) => reading.holds(each))) {
      problems.push({
        message: `${title} exits on ${worded(own)} beside ${worded(other)}.`,
        fix: 'Remove one, or leave it empty if kubeadm sets it.',
      });
    }
  }
  const both = reading.itemsOf(name)?.filter((item) => disjoint && reading.itemsOf(disjoint)?.includes(item)) ?? [];
  if (both.length > 0) {
    problems.push({
      message: `${title} exits when --${name} and --${disjoint} both have ${listed(both)}.`,
      fix: `Set --${name} to a list without it, or take it out of the other.`,
    });
  }
  if (below) {
    const { flag, times = 1, orEqual } = below;
    const [lower, upper] = [(reading.numberOf(name) ?? NaN) * times, reading.numberOf(flag) ?? NaN];
    const sides = [name, flag].map(
      (each) => shown(reading, each) + (reading.program.flags.has(each) ? '' : ' (which no flag sets)'),
    );
    if (orEqual ? lower > upper : lower >= upper) {
      problems.push({
        message: `${title} exits on ${sides.join(' with ')}.`,
        fix: `Make ${flag} ${orEqual ? 'at least' : 'more than'} ${times === 1 ? '' : `${times} times `}${name}.`,
      });
    }
  }
  return problems;
}

function worded(condition: string): string {
  const each = condition
    .split('|')
    .map((one) => (one.startsWith('gate:') ? `the feature gate ${one.slice('gate:'.length)}` : `--${one}`));
  return listed(each, each.length, 'or');
}
