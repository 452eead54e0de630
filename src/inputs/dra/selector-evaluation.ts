import type { CelFunc, CelInput, CelMap } from '@bufbuild/cel';
import { cel, celEnvironment, celProgram, OVER_BUDGET } from '../../kubernetes/cel';
import { parseQuantity } from '../../kubernetes/quantity';
import { compareVersions, parseVersion, type Version } from '../../kubernetes/semver';
import { entryOf } from '../../support/maps';
import { derived, onFirstUse } from '../../support/on-first-use';
import type { PublishedDevice, Value } from './published-device';
import type { SelectorAnalysis, Table } from './selector-analysis';
import { OPTIONAL_FIELD } from './selector-syntax';
import { completeVersion } from './values';

/** Whether a device passes, or the error that stops the scheduler, or nothing where only the scheduler can tell. */
export type Verdict = boolean | { readonly error: string } | undefined;

/** Errors that the scheduler meets too. Any other can be a gap in this evaluator. */
const SHARED_ERROR = /^field not found|^not a valid|^cannot compare|overload for '(_[<>]=?_|compareTo|is\w+Than)'/;

export function evaluateSelector(analysis: SelectorAnalysis, device: PublishedDevice): Verdict | typeof OVER_BUDGET {
  const result = programOf(analysis)?.({ device: deviceValue(device, analysis.domains) });
  if (typeof result === 'boolean' || result === OVER_BUDGET) return result;
  const isShared = cel().isCelError(result) && !analysis.hasOptionals && SHARED_ERROR.test(result.message);
  return isShared ? { error: result.message } : undefined;
}

const environment = onFirstUse(() => celEnvironment([...orderedFunctions(), ...optionalFunctions()]));

const programOf = derived(({ tree, fault }: SelectorAnalysis) =>
  tree && !fault ? celProgram(environment(), tree) : undefined,
);

function deviceValue(device: PublishedDevice, domainsRead: Iterable<string>): CelInput {
  const byDomain = (table: Table): CelInput => {
    // A domain that the device knows nothing of is an empty map, and no error.
    const domains = new Map([...domainsRead].map((domain) => [domain, new Map<string, CelInput>()]));
    for (const [name, value] of device[table]) {
      const [domain, id] = name.split('/');
      entryOf(domains, domain, () => new Map()).set(id, celValue(value));
    }
    return domains;
  };
  return new Map<string, CelInput>([
    ['allowMultipleAllocations', device.shareable],
    ['attributes', byDomain('attributes')],
    ['capacity', byDomain('capacity')],
    ['driver', device.driver],
  ]);
}

/** A quantity or a version is a map with one entry, spelt so that equal values have equal maps. */
function celValue({ type, text }: Value): CelInput {
  if (type === 'string') return text;
  if (type === 'bool') return text === 'true';
  return type === 'int' ? BigInt(text) : new Map([[type, text]]);
}

function quantity(text: string): CelInput {
  const amount = parseQuantity(text);
  if (amount === undefined) throw new Error(`not a valid quantity: ${text}`);
  return celValue({ type: 'quantity', text: String(amount) });
}

function version(text: string): CelInput {
  if (!parseVersion(text)) throw new Error(`not a valid version: ${text}`);
  return celValue({ type: 'version', text: text.replace(/\+.*/, '') });
}

function order(...pair: CelMap[]): number {
  const both = (key: string): string[] | undefined =>
    pair.every((each) => each.has(key)) ? pair.map((each) => String(each.get(key))) : undefined;
  const amounts = both('quantity')?.map(BigInt);
  if (amounts) return Math.sign(Number(amounts[0] - amounts[1]));
  const versions = both('version')?.map(parseVersion) as Version[] | undefined;
  if (versions) return Math.sign(compareVersions(versions[0], versions[1]));
  throw new Error('cannot compare a quantity with a version');
}

function orderedFunctions(): CelFunc[] {
  const { celFunc, celMethod, mapType, CelScalar } = cel();
  const { BOOL, DYN, STRING } = CelScalar;
  const ORDERED = mapType(DYN, DYN);
  const comparison = (name: string, of: (sign: number) => CelInput): CelFunc =>
    celMethod(name, ORDERED, [ORDERED], DYN, function (other) {
      return of(order(this, other));
    });
  return [
    celFunc('quantity', [STRING], DYN, quantity),
    celFunc('semver', [STRING], DYN, version),
    celFunc('semver', [STRING, BOOL], DYN, (text, normalize) => version(normalize ? completeVersion(text) : text)),
    comparison('compareTo', BigInt),
    comparison('isGreaterThan', (sign) => sign > 0),
    comparison('isLessThan', (sign) => sign < 0),
  ];
}

/** An optional value is a list of one item or none. */
function optionalFunctions(): CelFunc[] {
  const { celMethod, listType, mapType, CelScalar } = cel();
  const { BOOL, DYN, STRING } = CelScalar;
  const OPTIONAL = listType(DYN);
  return [
    celMethod(OPTIONAL_FIELD, mapType(DYN, DYN), [STRING], DYN, function (field) {
      const value = this.get(field);
      return value === undefined ? [] : [value];
    }),
    celMethod('hasValue', OPTIONAL, [], BOOL, function () {
      return this.size > 0;
    }),
    celMethod('orValue', OPTIONAL, [DYN], DYN, function (fallback) {
      return this.get(0) ?? fallback;
    }),
  ];
}
