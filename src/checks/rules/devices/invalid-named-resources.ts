import { SelectorAnalysis } from '../../../inputs/dra/selector-analysis';
import * as kinds from '../../../kubernetes/device-kinds';
import { DNS_LABEL, DNS_SUBDOMAIN } from '../../../kubernetes/name-syntax';
import { parseVersion } from '../../../kubernetes/semver';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue, textAt, valueAt, valuesAt } from '../../../support/fields';
import { draVersionIn, violation } from '../../devices/claims';
import { itemsIn, malformed, malformedDrivers, repeated } from '../../devices/names';
import { malformedQuantities, setAmong } from '../../devices/slices';
import { type IRule, Severity, type Violation } from '../../rule';

const VALUE_TYPES = ['bool', 'int', 'intSlice', 'quantity', 'string', 'stringSlice', 'version'];

const CHECKS: Readonly<Record<string, (object: Manifest) => Violation[]>> = {
  [kinds.RESOURCE_CLASS]: (object) => namespaceOf(object, 'parametersRef'),
  [kinds.RESOURCE_CLAIM_PARAMETERS]: inClaimParameters,
  [kinds.RESOURCE_CLASS_PARAMETERS]: inClassParameters,
  [kinds.RESOURCE_SLICE]: inSlice,
};

export const invalidNamedResources: IRule = {
  id: 'invalid-named-resources',
  severity: Severity.ERROR,
  summary: 'The parameters and slices of v1alpha2 name each driver once, and have valid selectors, names and values.',
  check: (manifests) =>
    Object.entries(CHECKS).flatMap(([kind, check]) =>
      manifests.ofKind(kind).flatMap((object) => (draVersionIn(object) === 'v1alpha2' ? check(object) : [])),
    ),
};

function inClaimParameters(object: Manifest): Violation[] {
  const entries = itemsIn({ field: '', value: object.json }, 'driverRequests', {});
  return [
    ...drivers(object, entries),
    ...entries.flatMap((entry) => {
      const requests = itemsIn(entry, 'requests', {});
      return requests.length > 0
        ? requests.flatMap((request) => selector(object, request))
        : violation(object, `${entry.field}.requests`, 'The entry has no requests.', 'Add one, or remove the entry.');
    }),
  ];
}

function inClassParameters(object: Manifest): Violation[] {
  const [filters, settings] = ['filters', 'vendorParameters'].map((list) =>
    itemsIn({ field: '', value: object.json }, list, {}),
  );
  return [
    ...namespaceOf(object, 'generatedFrom'),
    ...drivers(object, filters),
    ...drivers(object, settings),
    ...filters.flatMap((filter) => selector(object, filter)),
  ];
}

function inSlice(object: Manifest): Violation[] {
  const instances = valuesAt(object.json, 'namedResources.instances[]');
  const nodes = valuesAt(object.json, 'nodeName').filter(({ value }) => value !== '');
  return [
    ...(valueAt(object.json, 'namedResources')
      ? []
      : [violation(object, 'namedResources', 'The slice has no namedResources.', 'List its devices there.')]),
    ...malformedDrivers(object, valuesAt(object.json, 'driverName')),
    ...malformed(object, nodes, DNS_SUBDOMAIN, 'node name'),
    ...names(object, instances, 'device name'),
    ...instances.flatMap((instance) => {
      const attributes = below(instance, 'attributes[]');
      return [...names(object, attributes, 'attribute name'), ...attributes.flatMap((each) => valueOf(object, each))];
    }),
  ];
}

function namespaceOf(object: Manifest, reference: string): Violation[] {
  const namespaces = valuesAt(object.json, `${reference}.namespace`).filter(({ value }) => value !== '');
  return malformed(object, namespaces, DNS_LABEL, 'namespace');
}

function drivers(object: Manifest, entries: readonly FieldValue[]): Violation[] {
  const all = entries.map(({ field, value }) => ({
    field: `${field}.driverName`,
    value: valueAt(value, 'driverName') ?? '',
  }));
  return [...malformedDrivers(object, all), ...repeated(object, all, 'driver')];
}

function names(object: Manifest, items: readonly FieldValue[], what: string): Violation[] {
  const all = items.flatMap((item) => below(item, 'name'));
  return [...malformed(object, all, DNS_SUBDOMAIN, what), ...repeated(object, all, what)];
}

function selector(object: Manifest, { field, value }: FieldValue): Violation[] {
  const expression = textAt(value, 'namedResources.selector');
  if (expression === undefined) {
    return [violation(object, field, 'It selects no devices.', 'Set namedResources.selector, to "true" for any.')];
  }
  const { fault } = new SelectorAnalysis(expression, 'attributes');
  const fix = 'Write a test such as attributes.quantity["memory"].isGreaterThan(quantity("1Gi")).';
  return fault ? [violation(object, `${field}.namedResources.selector`, fault.message, fix)] : [];
}

function valueOf(object: Manifest, attribute: FieldValue): Violation[] {
  const { length } = setAmong(attribute, VALUE_TYPES);
  if (length !== 1) {
    return [violation(object, attribute.field, `It has ${length} values.`, `Set one of ${VALUE_TYPES.join(', ')}.`)];
  }
  const version = textAt(attribute.value, 'version');
  return version === undefined || parseVersion(version)
    ? malformedQuantities(object, below(attribute, 'quantity'))
    : [violation(object, `${attribute.field}.version`, `"${version}" is not a version.`, 'Write it like 1.0.0.')];
}
