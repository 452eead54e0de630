import { parseYaml } from '../../src/files/yaml-reader';

const parse = (text: string) => parseYaml(text, 'file')[0];

test('a quoted or bracketed value may go on at the indentation of its key', () => {
  const { value, originOf } = parse("a:\n  b: 'one\n  two'\n  c: [1,\n  2,\n]\n  d: 3\n");
  expect([value, originOf('a.d')]).toEqual([{ a: { b: 'one two', c: [1, 2], d: 3 } }, 'file:7']);
});

test('a quote that is never closed is still refused', () => {
  expect(() => parse("a:\n  b: 'one\n  c: 2\n")).toThrow('not valid YAML');
});
