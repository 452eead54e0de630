import { quantityIn } from '../../../inputs/dra/published-device';
import { CLAIM_SPEC_FIELDS } from '../../../kubernetes/device-kinds';
import { DNS_LABEL, DNS_SUBDOMAIN } from '../../../kubernetes/name-syntax';
import { wireField } from '../../../manifests/canonical';
import type { Manifest } from '../../../manifests/manifest';
import { below, childField, type FieldValue, numberAt, objectAt, textAt } from '../../../support/fields';
import {
  canonicalValues,
  type Claim,
  claims,
  type Demand,
  type Request,
  takesAll,
  violation,
} from '../../devices/claims';
import { malformed, repeated } from '../../devices/names';
import { type IRule, Severity, type Violation } from '../../rule';

export const invalidDeviceRequest: IRule = {
  id: 'invalid-device-request',
  severity: Severity.ERROR,
  summary: 'A request has a name of its own, either a class or alternatives, and either a count or all devices.',
  check: (manifests) =>
    claims(manifests).flatMap((claim) => {
      const { object, requests, demands } = claim;
      return [
        ...names(object, requests),
        ...requests.flatMap((request) => [
          ...shape(object, request),
          ...names(object, below(request, 'firstAvailable[]')),
        ]),
        ...demands.flatMap((demand) => [...amount(object, demand), ...shares(object, demand)]),
        ...malformed(object, classNames(claim), DNS_SUBDOMAIN, 'class name'),
        ...modes(object, oldSpec(claim), ['WaitForFirstConsumer', 'Immediate']),
      ];
    }),
};

function oldSpec({ object }: Claim): FieldValue[] {
  return canonicalValues(object, CLAIM_SPEC_FIELDS[object.groupKind]);
}

function classNames(claim: Claim): FieldValue[] {
  return [
    ...claim.demands.flatMap((demand) => below(demand, 'deviceClassName')),
    ...oldSpec(claim).flatMap((spec) => below(spec, 'resourceClassName')),
  ];
}

function names(object: Manifest, siblings: readonly FieldValue[]): Violation[] {
  const all = siblings.flatMap((each) => below(each, 'name'));
  return [...malformed(object, all, DNS_LABEL, 'request name'), ...repeated(object, all, 'request name')];
}

function shape(object: Manifest, { field, value, hasAlternatives, ways }: Request): Violation[] {
  const own = Object.keys(objectAt(value, '') ?? {}).filter((key) => key !== 'name' && key !== 'firstAvailable');
  if (hasAlternatives && own.length > 0) {
    const message = `A request with alternatives cannot have ${own[0]} too.`;
    return [violation(object, childField(field, own[0]), message, 'Say it in each alternative, or drop them.')];
  }
  const fix = 'Name a device class, or give the request alternatives.';
  return ways
    .filter((way) => textAt(way.value, 'deviceClassName') === undefined)
    .map((way) => violation(object, way.field, 'The request names no class of devices.', fix));
}

function modes(object: Manifest, parts: readonly FieldValue[], allowed: readonly string[]): Violation[] {
  return parts
    .flatMap((part) => below(part, 'allocationMode'))
    .filter(({ value }) => typeof value === 'string' && value !== '' && !allowed.includes(value))
    .map(({ field, value }) =>
      violation(object, field, `There is no mode ${value} here.`, `Use ${allowed.join(' or ')}.`),
    );
}

function amount(object: Manifest, demand: Demand): Violation[] {
  const field = `${demand.field}.count`;
  const count = numberAt(object.json, wireField(object, field));
  if (count && takesAll(demand)) {
    return [violation(object, field, 'A request for all devices cannot have a count.', 'Leave one of the two out.')];
  }
  if (count === undefined || count > 0 || takesAll(demand)) return modes(object, [demand], ['ExactCount', 'All']);
  if (count < 0) return [violation(object, field, `${count} is not a number of devices.`, 'Ask for one or more.')];
  return [violation(object, field, 'The server turns a count of 0 into 1.', 'Remove the request to get no device.')];
}

function shares(object: Manifest, { field, value }: Demand): Violation[] {
  return Object.entries(objectAt(value, 'capacity.requests') ?? {})
    .filter(([, share]) => quantityIn(share) === undefined)
    .map(([name]) =>
      violation(
        object,
        childField(field, 'capacity', 'requests', name),
        'This is no quantity.',
        'Write it like 10Gi or 10G.',
      ),
    );
}
