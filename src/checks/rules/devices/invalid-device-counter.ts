import { DRA_FEATURES, DRA_SINCE, DraFeature } from '../../../kubernetes/dra-releases';
import { DNS_LABEL } from '../../../kubernetes/name-syntax';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue, textAt } from '../../../support/fields';
import { minorOf, violation } from '../../devices/claims';
import { malformed, repeated, useInstead } from '../../devices/names';
import { entriesOf, malformedQuantities, setAmong, type Slice, slices } from '../../devices/slices';
import { type IRule, Severity, type Violation } from '../../rule';

const FIRST_VALUE_FROM = DRA_FEATURES[DraFeature.SHARED_CONSUMABLE_CAPACITY].first;

export const invalidDeviceCounter: IRule = {
  id: 'invalid-device-counter',
  severity: Severity.ERROR,
  summary: 'Shared counters have valid names and amounts, and devices draw only on those that exist.',
  check: (manifests) =>
    slices(manifests).flatMap((slice) => {
      const { object, spec, devices } = slice;
      const faults = [
        ...inSets(object, below(spec, 'sharedCounters[]'), 'name'),
        ...devices.flatMap((device) => inSets(object, below(device, 'consumesCounters[]'), 'counterSet')),
      ];
      return faults.length > 0 ? faults : placement(slice);
    }),
};

function inSets(object: Manifest, sets: readonly FieldValue[], key: string): Violation[] {
  const names = sets.flatMap((set) => below(set, key));
  return [
    ...malformed(object, names, DNS_LABEL, 'counter set name'),
    ...repeated(object, names, 'counter set'),
    ...sets.flatMap((set) => {
      const counters = entriesOf(set, 'counters');
      if (counters.length === 0) return violation(object, set.field, 'It has no counters.', 'Add one, or remove it.');
      const keys = counters.map(({ field, name }) => ({ field, value: name }));
      const amounts = counters.flatMap((counter) => below(counter, 'value'));
      // Without valueFrom, the server reads a missing value as 0.
      const ways = key === 'counterSet' && (minorOf(object) ?? 0) >= FIRST_VALUE_FROM ? [1] : [0, 1];
      const unclear = counters.filter((each) => !ways.includes(setAmong(each, ['value', 'valueFrom']).length));
      return [
        ...malformed(object, keys, DNS_LABEL, 'counter name'),
        ...malformedQuantities(object, amounts),
        ...unclear.map(({ field }) =>
          violation(object, field, 'It must say in one way how much it takes.', 'Set either value or valueFrom.'),
        ),
      ];
    }),
  ];
}

function placement({ object, spec, devices }: Slice): Violation[] {
  const sets = below(spec, 'sharedCounters[]');
  const minor = minorOf(object);
  if (minor === undefined ? sets.length > 0 : minor < DRA_SINCE.separateCounters) {
    const byName = new Map(sets.map((set) => [textAt(set.value, 'name') ?? '', set]));
    return devices
      .flatMap((device) => below(device, 'consumesCounters[]'))
      .flatMap((draw) => unknownCounters(object, draw, byName));
  }
  if (sets.length === 0 || devices.length === 0) return [];
  const message = `From Kubernetes 1.${DRA_SINCE.separateCounters}, a slice holds either devices or counters.`;
  return [violation(object, 'spec.sharedCounters', message, 'Move them to another slice of the pool.')];
}

function unknownCounters(object: Manifest, draw: FieldValue, sets: ReadonlyMap<string, FieldValue>): Violation[] {
  const setName = textAt(draw.value, 'counterSet') ?? '';
  const set = sets.get(setName);
  if (!set) {
    const fix = useInstead(setName, [...sets.keys()], 'Add it to sharedCounters.');
    return [violation(object, `${draw.field}.counterSet`, `The slice has no counter set ${setName}.`, fix)];
  }
  const known = entriesOf(set, 'counters').map(({ name }) => name);
  return entriesOf(draw, 'counters')
    .filter(({ name }) => !known.includes(name))
    .map(({ field, name }) =>
      violation(object, field, `The set ${setName} has no counter ${name}.`, useInstead(name, known, 'Add it.')),
    );
}
