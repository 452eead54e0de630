import type { CelInput, CelValue } from '@bufbuild/cel';
import { cel, celEnvironment, celProgram, OVER_BUDGET } from '../../kubernetes/cel';
import { quantityValue, versionValue } from '../../kubernetes/cel/functions/amounts';
import { isIn } from '../../kubernetes/cel/values';
import { parseVersion, type Version } from '../../kubernetes/semver';
import { entryOf } from '../../support/maps';
import { derived, onFirstUse } from '../../support/on-first-use';
import type { PublishedDevice, Value } from './published-device';
import type { SelectorAnalysis, Table } from './selector-analysis';

/** Whether a device passes, or the error that stops the scheduler, or nothing where only the scheduler can tell. */
export type Verdict = boolean | { readonly error: string } | undefined;

export function evaluateSelector(analysis: SelectorAnalysis, device: PublishedDevice): Verdict | typeof OVER_BUDGET {
  const result = programOf(analysis)?.({ device: deviceValue(device) });
  if (typeof result === 'boolean' || result === OVER_BUDGET) return result;
  return cel().isCelError(result) ? { error: result.message } : undefined;
}

/** Whether a list has an item, or a single value is that item. */
const includes = (value: CelValue, item: CelValue): boolean => isIn(cel().isCelList(value) ? value : [value])(item);

const environment = onFirstUse(() => celEnvironment({ 'dyn includes(dyn)': includes }));

const programOf = derived(({ tree, fault }: SelectorAnalysis) =>
  tree && !fault ? celProgram(environment(), tree) : undefined,
);

function deviceValue(device: PublishedDevice): CelInput {
  const byDomain = (table: Table): CelInput => {
    const domains = new Map<string, Map<string, CelInput>>();
    for (const [name, value] of device[table]) {
      const [domain, id] = name.split('/');
      entryOf(domains, domain, () => new Map()).set(id, Array.isArray(value) ? value.map(celValue) : celValue(value));
    }
    // A domain that the device knows nothing of is an empty map, and no error.
    const get = (domain: string): CelInput => cel().celMap(domains.get(domain) ?? new Map());
    return Object.assign(cel().celMap(domains), { get, has: (domain: string) => domains.has(domain) });
  };
  return new Map<string, CelInput>([
    ['allowMultipleAllocations', device.shareable],
    ['attributes', byDomain('attributes')],
    ['capacity', byDomain('capacity')],
    ['driver', device.driver],
  ]);
}

function celValue({ type, text }: Value): CelInput {
  if (type === 'string') return text;
  if (type === 'bool') return text === 'true';
  if (type === 'int') return BigInt(text);
  return type === 'quantity' ? quantityValue(BigInt(text)) : versionValue(parseVersion(text) as Version);
}
