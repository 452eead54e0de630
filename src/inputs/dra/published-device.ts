import { parseQuantity } from '../../kubernetes/quantity';
import { parseVersion } from '../../kubernetes/semver';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { listAt, numberAt, objectAt, textAt, valueAt } from '../../support/fields';
import { groupBy } from '../../support/maps';

/** An attribute's or a capacity's value, spelt so that equal values have equal text. */
export interface Value {
  readonly type: 'bool' | 'int' | 'quantity' | 'string' | 'version';
  readonly text: string;
}

/** An attribute has one value, or from Kubernetes 1.36 a list of them. */
export type Attribute = Value | Value[];

export const SCALAR_TYPES = ['bool', 'int', 'string', 'version'] as const;
export const LIST_TYPES = SCALAR_TYPES.map((type) => `${type}s`);

/** A device as its driver publishes it. Attributes and capacities are keyed `domain/id`. */
export interface PublishedDevice {
  readonly driver: string;
  readonly pool: string;
  readonly name: string;
  /** Absent where more than one node has access. */
  readonly node?: string;
  /** Whether several requests can each hold a share of it. */
  readonly shareable: boolean;
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly capacity: ReadonlyMap<string, Value>;
}

/** The devices of some ResourceSlices from v1alpha3 on. As for the scheduler, only a pool's last generation counts. */
export function devicesIn(slices: readonly Manifest[]): PublishedDevice[] {
  const specs = slices.map((slice) => objectAt(canonicalOf(slice), 'spec'));
  const generationOf = (spec: unknown): number => numberAt(spec, 'pool.generation') ?? 0;
  const pools = groupBy(specs, (spec) => `${textAt(spec, 'driver')} ${textAt(spec, 'pool.name')}`);
  return [...pools.values()].flatMap((pool) => {
    const last = Math.max(...pool.map(generationOf));
    const current = pool.filter((spec) => generationOf(spec) === last);
    return current.flatMap((spec) => listAt(spec, 'devices').map((device) => deviceOf(spec, device)));
  });
}

function deviceOf(spec: unknown, device: unknown): PublishedDevice {
  const driver = textAt(spec, 'driver') ?? '';
  const table = <T>(field: string, read: (json: unknown) => T | undefined): Map<string, T> =>
    new Map(
      Object.entries(objectAt(device, field) ?? {}).flatMap(([name, json]) => {
        const value = read(json);
        return value ? [[name.includes('/') ? name : `${driver}/${name}`, value] as const] : [];
      }),
    );
  return {
    driver,
    pool: textAt(spec, 'pool.name') ?? '',
    name: textAt(device, 'name') ?? '',
    node: textAt(spec, 'nodeName') || textAt(device, 'nodeName'),
    shareable: valueAt(device, 'allowMultipleAllocations') === true,
    attributes: table('attributes', attributeOf),
    capacity: table('capacity', capacityOf),
  };
}

function attributeOf(json: unknown): Attribute | undefined {
  const items = SCALAR_TYPES.flatMap((type) =>
    listAt(json, `${type}s`).flatMap((item) => scalarOf({ [type]: item }) ?? []),
  );
  return items.length > 0 ? items : scalarOf(json);
}

function scalarOf(json: unknown): Value | undefined {
  const [bool, int, string, version] = SCALAR_TYPES.map((type) => valueAt(json, type));
  if (typeof bool === 'boolean') return { type: 'bool', text: String(bool) };
  if (Number.isInteger(int)) return { type: 'int', text: String(BigInt(int as number)) };
  if (typeof string === 'string') return { type: 'string', text: string };
  const isVersion = typeof version === 'string' && parseVersion(version);
  return isVersion ? { type: 'version', text: version.replace(/\+.*/, '') } : undefined;
}

function capacityOf(json: unknown): Value | undefined {
  const amount = quantityIn(valueAt(json, 'value'));
  return amount === undefined ? undefined : { type: 'quantity', text: String(amount) };
}

/** A quantity as JSON holds it, which is as text or as a number. */
export function quantityIn(value: unknown): bigint | undefined {
  return typeof value === 'string' || typeof value === 'number' ? parseQuantity(String(value)) : undefined;
}
