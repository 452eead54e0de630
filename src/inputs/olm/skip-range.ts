import { compareVersions, parseVersion, type Version } from '../../kubernetes/semver';

/** On which side of a bound each operator admits a version: below, within, above. */
const ADMITTED: Readonly<Record<string, readonly number[]>> = {
  '': [0],
  '=': [0],
  '==': [0],
  '!': [-1, 1],
  '!=': [-1, 1],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
};

/** Whether a channel entry's `skipRange` holds a version. Its grammar is blang/semver's; a faulty one holds none. */
export function skipRangeHolds(range: string, version: Version): boolean {
  const groups = range
    .replace(/ +/g, ' ')
    .trim()
    .replace(/([=<>]) /g, '$1')
    .split(' || ')
    .map((group) => group.split(' ').map((comparison) => verdict(comparison, version)));
  return !groups.flat().includes(undefined) && groups.some((group) => group.every(Boolean));
}

function verdict(comparison: string, version: Version): boolean | undefined {
  const [, operator = '', bound = ''] = /^([!=<>]=?)?(\d.*)$/.exec(comparison) ?? [];
  const side = sideOf(version, bound);
  return side === undefined ? undefined : ADMITTED[operator].includes(side);
}

function sideOf(version: Version, bound: string): number | undefined {
  const [, major, minor] = /^(\d+)\.(?:(\d+)\.x|x|x\.x)$/.exec(bound) ?? [];
  const first = parseVersion(major ? `${major}.${minor ?? 0}.0` : bound);
  if (!first) return undefined;
  const side = Math.sign(compareVersions(version, first));
  if (!major || side < 0) return side;
  const numbers = minor ? [Number(major), Number(minor) + 1, 0] : [Number(major) + 1, 0, 0];
  return compareVersions(version, { ...first, numbers }) < 0 ? 0 : 1;
}
