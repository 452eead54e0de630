import { quantityIn } from '../../../inputs/dra/published-device';
import { parseQualifiedName } from '../../../inputs/dra/values';
import { parseVersion } from '../../../inputs/semver';
import { RESOURCE_SLICE } from '../../../manifests/device-kinds';
import { childField, type FieldValue, objectAt, textAt, valueAt } from '../../../manifests/fields';
import type { Manifest } from '../../../manifests/manifest';
import { below, canonicalValues, violation } from '../../devices/claims';
import { malformed, malformedDrivers, repeated } from '../../devices/names';
import { type IRule, Severity, type Violation } from '../../rule';
import { DNS_LABEL } from '../../schema/syntax';

const REACH = ['nodeName', 'nodeSelector', 'allNodes', 'perDeviceNodeSelection'];

export const invalidResourceSlice: IRule = {
  id: 'invalid-resource-slice',
  severity: Severity.ERROR,
  summary: 'A ResourceSlice says in one way which nodes it is for, and its devices have valid names and values.',
  check: (manifests) =>
    manifests
      .ofKind(RESOURCE_SLICE)
      .flatMap((object) => canonicalValues(object, 'spec').flatMap((spec) => inSpec(object, spec))),
};

function inSpec(object: Manifest, spec: FieldValue): Violation[] {
  const names = below(spec, 'devices[].name');
  const ways = REACH.filter((field) => valueAt(spec.value, field)).length;
  const message = `The slice says in ${ways} ways which nodes have access.`;
  return [
    ...(ways === 1 ? [] : [violation(object, spec.field, message, `Set one of ${REACH.join(', ')}.`)]),
    ...malformedDrivers(object, below(spec, 'driver')),
    ...malformed(object, names, DNS_LABEL, 'device name'),
    ...repeated(object, names, 'device name'),
    ...below(spec, 'devices[]').flatMap((device) => inDevice(object, device)),
  ];
}

function inDevice(object: Manifest, device: FieldValue): Violation[] {
  const entries = ['attributes', 'capacity'].flatMap((table) =>
    Object.entries(objectAt(device.value, table) ?? {}).map(([name, value]) => ({ table, name, value })),
  );
  if (entries.length > 32) {
    const message = `The device has ${entries.length} attributes and capacities, and the limit is 32.`;
    return [violation(object, device.field, message, 'Remove some.')];
  }
  return entries.flatMap(({ table, name, value }) => {
    const fix = fixOf(table, name, value);
    return fix ? violation(object, childField(device.field, table, name), `The server refuses ${name}.`, fix) : [];
  });
}

function fixOf(table: string, name: string, value: unknown): string | undefined {
  if (!parseQualifiedName(name, 'driver'))
    return 'Name it with up to 32 letters, digits and "_", after an optional domain.';
  if (table === 'capacity')
    return quantityIn(valueAt(value, 'value')) === undefined ? 'Give it a quantity, such as 80Gi.' : undefined;
  if (Object.keys(objectAt(value, '') ?? {}).length !== 1) return 'Give it one of string, int, bool and version.';
  const version = textAt(value, 'version');
  if (version !== undefined && !parseVersion(version)) return 'Write the version in full, such as 1.0.0.';
  return Buffer.byteLength(version ?? textAt(value, 'string') ?? '') > 64 ? 'Keep its value to 64 bytes.' : undefined;
}
