import {
  compareNumbers,
  comparePrereleases,
  compareVersions,
  IDENTIFIERS,
  parseVersion,
  type Version,
} from '../../kubernetes/semver';
import type { Release } from './releases';

interface Comparison {
  readonly operator: string;
  /** The version, with zeros for the parts that are open. */
  readonly bound: Version;
  /** How many of major, minor and patch are given. */
  readonly given: number;
}

/** The `version` of a ClusterExtension: any one of the groups must hold, and all comparisons in it. */
export type VersionRange = readonly (readonly Comparison[])[];

const PART = '(\\d+|[xX*])';
const COMPARISON = new RegExp(
  `^(!?=|[<>]=?|=[<>]|~>?|\\^)?v?${PART}(?:\\.${PART})?(?:\\.${PART})?(-${IDENTIFIERS})?(?:\\+${IDENTIFIERS})?$`,
);
const SPELLINGS: Readonly<Record<string, string>> = { '=>': '>=', '=<': '<=', '~>': '~' };

/** Reads a range in the grammar of Masterminds/semver, which differs from npm's in many details. */
export function parseRange(text: string): VersionRange | undefined {
  const groups = text
    .replace(/\s+/g, ' ')
    .split('||')
    .map((group) =>
      group
        .trim()
        .replace(/(?<![^ ,])([^ ,]+) - /g, '>=$1 <=')
        .replace(/([=<>~^]) /g, '$1')
        .split(/ ?, ?| /)
        .map(parseComparison),
    );
  return groups.every((group) => group.every(Boolean)) ? (groups as VersionRange) : undefined;
}

/** Returns the exact versions that a range lists, or undefined if it also admits others. */
export function listedVersions(range: VersionRange): Version[] | undefined {
  const pins = range.map((group) => group.find(({ operator, given }) => operator === '=' && given === 3)?.bound);
  return pins.every(Boolean) ? (pins as Version[]) : undefined;
}

/** Whether every version that a range admits is lower than every one that another does. */
export function isBelow(range: VersionRange, other: VersionRange): boolean {
  const isUnder = (floor: Version): boolean =>
    range.every((group) =>
      group.some(
        (each) =>
          !['>', '>=', '!='].includes(each.operator) && compareVersions(each.bound, floor) <= 0 && !holds(each, floor),
      ),
    );
  return other.every((group) => group.some(({ operator, bound }) => !/[<!]/.test(operator) && isUnder(bound)));
}

export function rangeAdmits(range: VersionRange, version: Version, { minor }: Pick<Release, 'minor'>): boolean {
  return range.some(
    (group) =>
      (version.prerelease.length === 0 || admitsPrereleases(group, minor)) &&
      group.every((comparison) => holds(comparison, version)),
  );
}

function admitsPrereleases(group: readonly Comparison[], minor: number): boolean {
  const asks = ({ bound }: Comparison): boolean => bound.prerelease.length > 0;
  if (minor >= 4) return group.some(asks);
  return group.every((each) => asks(each) || (each.operator === '!=' && each.given === 3));
}

function parseComparison(text: string): Comparison | undefined {
  const match = COMPARISON.exec(text);
  if (!match) return undefined;
  const [, operator = '=', major, minor, patch, prerelease = ''] = match;
  const parts = [major, minor, patch].map(Number);
  const given = [...parts, NaN].findIndex(Number.isNaN);
  const bound = parseVersion(parts.map((part, index) => (index < given ? part : 0)).join('.') + prerelease);
  return bound && { operator: SPELLINGS[operator] ?? operator, bound, given };
}

function holds(comparison: Comparison, version: Version): boolean {
  const { operator, bound, given } = comparison;
  const order = compareVersions(version, bound);
  const orderIn = (count: number): number => compareNumbers(version, bound, count);
  const partial = given === 1 || given === 2;
  switch (operator) {
    case '<':
      return order < 0;
    case '>=':
      return order >= 0;
    case '>':
      return (partial ? orderIn(given) : order) > 0;
    case '<=':
      return (given === 3 ? order : orderIn(given || 2)) <= 0;
    case '!=':
      return (partial ? orderIn(given) : order) !== 0 || (given === 2 && comparePrereleases(version, bound) !== 0);
    default:
      return operator === '=' && given === 3 ? order === 0 : order >= 0 && orderIn(fixedParts(comparison)) === 0;
  }
}

/** How many leading numbers a caret, a tilde or a wildcard keeps as they are. */
function fixedParts({ operator, bound: { numbers }, given }: Comparison): number {
  if (given === 1) return 1;
  if (operator === '^') return numbers[0] > 0 ? 1 : numbers[1] > 0 || given === 2 ? 2 : 3;
  return given !== 2 && numbers.every((number) => number === 0) ? 0 : 2;
}
