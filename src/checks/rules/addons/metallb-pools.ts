import { InputError } from '../../../files/input-error';
import { parseYaml } from '../../../files/yaml-reader';
import { type IpRange, parseCidr, parseIp } from '../../../kubernetes/address';
import { CONFIG_MAP } from '../../../kubernetes/kinds';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { type FieldValue, textAt, valuesAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { installed } from '../../../views/addons/installed';
import type { Contents, HeldObject, Payload } from '../../../views/addons/payloads';
import type { ClusterView } from '../../../views/clusters';

/** Addresses that MetalLB gives to the Services of one cluster. */
export interface MetalLbRange {
  readonly cluster: ClusterView;
  readonly payload: Payload;
  readonly held: HeldObject;
  readonly at: string;
  readonly text: string;
  /** Absent where MetalLB cannot read the text. */
  readonly range?: IpRange;
}

function parseRange(text: string): IpRange | undefined {
  const ends = text.split('-').map((end) => end.trim());
  if (ends.length === 1) return parseCidr(text);
  // MetalLB refuses the short spellings that SSH takes, so `192.0.2.200-250` has no valid end.
  const [first, last] = ends.map((end) => (/:|^(\d+\.){3}\d+$/.test(end) ? parseIp(end) : undefined));
  if (ends.length > 2 || !first || first.family !== last?.family || first.value > last.value) return undefined;
  return { family: first.family, first: first.value, last: last.value };
}

/** Before 0.13, MetalLB read its pools from YAML in a ConfigMap. */
function legacyAddresses({ json }: HeldObject): FieldValue[] {
  const config = textAt(json, 'data.config');
  if (!config?.includes('address-pools')) return [];
  try {
    return parseYaml(config, 'config')
      .flatMap(({ value }) => valuesAt(value, 'address-pools[].addresses[]'))
      .map(({ value }) => ({ field: 'data.config', value }));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function addressesIn(held: HeldObject): FieldValue[] {
  if (/^(IP)?AddressPool\.metallb\.io$/.test(held.groupKind)) return valuesAt(held.json, 'spec.addresses[]');
  return held.groupKind === CONFIG_MAP ? legacyAddresses(held) : [];
}

const rangesOf = derived(({ objects }: Contents) =>
  objects.flatMap((held) =>
    addressesIn(held).flatMap(({ field, value }) =>
      typeof value === 'string' ? [{ held, at: field, text: value, range: parseRange(value) }] : [],
    ),
  ),
);

export const metalLbRanges = derived((manifests: ManifestSet): MetalLbRange[] =>
  installed(manifests).flatMap(({ cluster, payloads }) =>
    payloads.flatMap((payload) => rangesOf(payload.contents).map((each) => ({ ...each, cluster, payload }))),
  ),
);

/** Places the addresses of both families on one line. */
export function positionOf(family: 4 | 6, value: bigint): bigint {
  return family === 4 ? value : value + (1n << 32n);
}

export function byPosition(a: { position: bigint }, b: { position: bigint }): number {
  return a.position < b.position ? -1 : Number(a.position > b.position);
}
