import { quantityIn } from '../../../inputs/dra/published-device';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue, listAt, objectAt, valueAt } from '../../../support/fields';
import { violation } from '../../devices/claims';
import { amountOf, entriesOf, malformedQuantities, slices } from '../../devices/slices';
import { type IRule, Severity, type Violation } from '../../rule';

const AMOUNTS = ['default', 'validValues[]', 'validRange.min', 'validRange.max', 'validRange.step'];

type Problem = readonly [message: string, fix: string];

export const invalidCapacityPolicy: IRule = {
  id: 'invalid-capacity-policy',
  severity: Severity.ERROR,
  summary: 'Only a shared device has a request policy, whose shares fit the capacity and include its default.',
  check: (manifests) =>
    slices(manifests).flatMap(({ object, devices }) =>
      devices.flatMap((device) =>
        entriesOf(device, 'capacity').flatMap((capacity) =>
          below(capacity, 'requestPolicy').flatMap((policy) => inPolicy(object, device, amountOf(capacity), policy)),
        ),
      ),
    ),
};

function inPolicy(object: Manifest, device: FieldValue, total: bigint | undefined, policy: FieldValue): Violation[] {
  const unreadable = malformedQuantities(
    object,
    AMOUNTS.flatMap((field) => below(policy, field)),
  );
  if (unreadable.length > 0 || total === undefined) return unreadable;
  const problem: Problem | undefined =
    valueAt(device.value, 'allowMultipleAllocations') === true
      ? problemOf(policy.value, total)
      : ['The device cannot be shared.', 'Set allowMultipleAllocations on it, or remove the policy.'];
  return problem ? [violation(object, policy.field, ...problem)] : [];
}

function problemOf(policy: unknown, total: bigint): Problem | undefined {
  const values = listAt(policy, 'validValues').map((value) => quantityIn(value) ?? 0n);
  const range = objectAt(policy, 'validRange');
  if (values.length === 0 && !range) return undefined;
  if (values.length > 0 && range) return ['It has both validValues and validRange.', 'Keep one.'];
  const usual = quantityIn(valueAt(policy, 'default'));
  if (usual === undefined) return ['It limits the shares, but has no default.', 'Set default to one of them.'];
  return range ? rangeProblem(range, usual, total) : valuesProblem(values, usual, total);
}

function valuesProblem(values: readonly bigint[], usual: bigint, total: bigint): Problem | undefined {
  if (values.some((value, index) => index > 0 && value <= values[index - 1]))
    return ['validValues do not rise.', 'List each once, the smallest first.'];
  if (values.some((value) => value > total)) return ['A share is more than the capacity.', 'Remove it.'];
  return values.includes(usual) ? undefined : ['The default is not among validValues.', 'Use one of them.'];
}

function rangeProblem(range: unknown, usual: bigint, total: bigint): Problem | undefined {
  const [min, max, step] = ['min', 'max', 'step'].map((field) => quantityIn(valueAt(range, field)));
  if (min === undefined) return ['The range has no min.', 'Set it to the smallest share.'];
  if ([min + (step ?? 0n), max ?? 0n].some((share) => share > total))
    return ['The range goes beyond the capacity.', 'Keep max, and min plus one step, within it.'];
  if (usual < min || usual > (max ?? usual)) return ['The default is outside the range.', 'Put it from min to max.'];
  const isOffStep = step && [usual, max ?? min].some((share) => (share - min) % step !== 0n);
  return isOffStep ? ['The default or max lies between two steps.', 'Use min plus a multiple of step.'] : undefined;
}
