import fc from 'fast-check';
import { parseYaml } from '../../src/files/yaml-reader';
import { toYaml } from '../../src/files/yaml-writer';
import { awkwardText } from '../support/fleet';

const readBack = (json: object) => parseYaml(toYaml(json), 'written.yaml')[0].value;

test('writes maps, lists and scripts as a person would', () => {
  const json = { spec: { hosts: [{ address: '192.0.2.1', port: 22 }], nested: [[1], []], none: {}, run: 'a\n\nb\n' } };
  expect(toYaml(json)).toBe(
    'spec:\n  hosts:\n    - address: 192.0.2.1\n      port: 22\n  nested:\n    - - 1\n    - []\n  none: {}\n  run: |\n    a\n\n    b\n',
  );
});

test.each(['yes', 'Y', 'off', 'null', '0o777', '1_000', '1:20', '1.34', 'e3', '<<', '', 'a: b', 'a #b', 'a:'])(
  'quotes %j as a value and as a key',
  (text) => expect(toYaml({ [text]: text })).toBe(`"${text}": "${text}"\n`),
);

test('leaves out what is undefined, as JSON does', () => {
  expect(readBack({ a: undefined, b: { c: undefined }, d: [undefined] })).toEqual({ b: {}, d: [null] });
});

test('writes a key that is too long to stand alone', () => {
  const json = { list: [{ ['k'.repeat(2000)]: { a: 1 } }] };
  expect(readBack(json)).toEqual(json);
});

test('replaces half a surrogate pair, which no UTF-8 file can hold', () => {
  expect(readBack({ a: 'x\ud800', b: 'x\n\udc00' })).toEqual({ a: 'x\ufffd', b: 'x\n\ufffd' });
});

test('any JSON is read back as it was', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      awkwardText,
      fc.constantFrom(null, true, 0, -1.5, 1e21, 1e-7),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(awkwardText, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const survives = (each: unknown) => JSON.stringify(readBack({ each })) === JSON.stringify({ each });
  fc.assert(fc.property(value, survives), { seed: 1, numRuns: 2000 });
});
