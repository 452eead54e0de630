import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { VERSION_RANGE } from '../../../schemas/olm/formats';
import { compareVersions, parseVersion, type Version } from '../../../src/kubernetes/semver';
import { skipRangeHolds } from '../../../src/inputs/olm/skip-range';
import { listedVersions, parseRange, rangeAdmits } from '../../../src/inputs/olm/version-range';
import { readYaml } from '../../../src/files/yaml-reader';
import { describeUpstream, upstream } from '../../support/upstream';

const version = (text: string) => parseVersion(text) as Version;
const admits = (range: string, text: string, minor = 10) => rangeAdmits(parseRange(range)!, version(text), { minor });
const crdPattern = new RegExp(VERSION_RANGE.pattern!, 'u');

test('versions sort by precedence', () => {
  const sorted = ['1.0.0-2', '1.0.0-10', '1.0.0-rc', '1.0.0-rc.1', '1.0.0', '1.2.0', '1.10.0'];
  expect([...sorted].reverse().sort((a, b) => compareVersions(version(a), version(b)))).toEqual(sorted);
});

test('a comma is AND, and a partial version is a wildcard', () => {
  expect(['1.1.9', '1.2.7', '1.3.0'].map((each) => admits('>=1.0.0, 1.2', each))).toEqual([false, true, false]);
});

test('one prerelease opens its whole group only from OLM 1.4', () => {
  expect([3, 4].map((minor) => admits('>=1.2.0-0 <2.0.0', '1.3.0-rc.1', minor))).toEqual([false, true]);
});

test('a range of single versions lists them', () => {
  expect(listedVersions(parseRange('1.0.0 || =v1.1.0')!)?.map(({ text }) => text)).toEqual(['1.0.0', '1.1.0']);
  expect(listedVersions(parseRange('1.0.0 || 1.1')!)).toBeUndefined();
});

test('the schema refuses a range with many runs of spaces without backtracking for ever', () => {
  expect(crdPattern.test(`${'1   '.repeat(200)}!`)).toBe(false);
});

describeUpstream("against the answers of OLM's own libraries", () => {
  const answers = () => JSON.parse(readFileSync(upstream('olm/version-ranges.json'), 'utf8'));

  test('every range parses and matches alike, before and after the change to prereleases', () => {
    const { cases } = answers();
    const wrong = cases.filter(({ range, version: text, invalid, matches, matchesBefore3_4: before = matches }: any) =>
      invalid || !parseRange(range)
        ? !invalid || parseRange(range)
        : admits(range, text) !== matches || admits(range, text, 0) !== before,
    );
    expect([cases.length > 700, wrong]).toEqual([true, []]);
  });

  test('every skipRange holds the same versions', () => {
    const cases = answers().skipRangeCases;
    const wrong = cases.filter(
      ({ range, version: text = '1.2.3', matches = false }: any) => skipRangeHolds(range, version(text)) !== matches,
    );
    expect([cases.length > 100, wrong]).toEqual([true, []]);
  });

  test("our pattern admits what the CRD's does", () => {
    expect(answers().cases.filter(({ range, crdAccepts }: any) => crdPattern.test(range) !== crdAccepts)).toEqual([]);
    const crd: any = readYaml(upstream('olm/crds/v1alpha1/clusterextensions.yaml'))[0].value;
    const theirs = new RegExp(crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.version.pattern);
    const token = fc.constantFrom(...'1 1 1 0 x * *] | || . . , - + rc v > < = ! ~ ^'.split(' '), ' ', ' ');
    fc.assert(
      fc.property(
        fc.array(token, { maxLength: 7 }),
        (tokens) => crdPattern.test(tokens.join('')) === theirs.test(tokens.join('')),
      ),
      { seed: 1, numRuns: 20_000 },
    );
  });
});
