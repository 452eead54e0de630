import { call, type Code, library, SharedText, Variable } from '../../src/adopt/program/code';
import { sourceOf } from '../../src/adopt/program/source';

const programOf = (...codes: Code[]) =>
  sourceOf(codes.map((code) => ({ code, variable: new Variable(''), opensParagraph: false })));
const secretFile = (path: string) =>
  call(library('NodeFile.fromSecret'), new SharedText(path, 'mirror path'), 's', 'k');

test('a text that stands in several places is named once, and one that does not stays in place', () => {
  const paths = ['/a/mirror', '/b/mirror', '/c/mirror', '/a/mirror', '/b/mirror'];
  expect(
    programOf(...paths.map(secretFile))
      .split('\n')
      .slice(2, 7),
  ).toEqual([
    "const mirrorPath = '/a/mirror';",
    "const mirrorPath2 = '/b/mirror';",
    "NodeFile.fromSecret(mirrorPath, 's', 'k');",
    "NodeFile.fromSecret(mirrorPath2, 's', 'k');",
    "NodeFile.fromSecret('/c/mirror', 's', 'k');",
  ]);
});

test('addresses fill their lines, and commands have one each', () => {
  const addresses = Array.from({ length: 40 }, (_, index) => `192.0.2.${100 + index}`);
  const lines = programOf(addresses).trim().split('\n');
  expect(lines).toHaveLength(8);
  expect(lines.filter((line) => line.length > 120)).toEqual([]);
  expect(new Function(`return ${lines.join('\n')}`)()).toEqual(addresses);
  const commands = addresses.map((address) => `ping ${address}`);
  expect(programOf(commands).trim().split('\n')).toHaveLength(42);
});
