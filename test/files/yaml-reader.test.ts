import { parseObjects, readObjects } from '../../src/files/object-reader';
import { readText } from '../../src/files/text-file';
import { parseYaml } from '../../src/files/yaml-reader';
import { scratchFile, scratchFolder } from '../support/scratch';

test.each([
  ['yes', true],
  ['Off', false],
  ['~', null],
  ['0777', 511],
  ['0o17', 15],
  ['0X1F', 31],
  ['1_000', 1000],
  ['-1e3', -1000],
  ['+.5', 0.5],
  ['1:20', '1:20'],
  ['2024-01-01', '2024-01-01'],
  ['1.2.3', '1.2.3'],
])('the plain scalar %s is read as kubectl reads it', (source, value) => {
  expect(parseYaml(`a: ${source}`, 'f.yaml')[0].value).toEqual({ a: value });
});

test.each(['\n', '\r\n'])('fields know their lines, past comments and empty documents (%j)', (lineEnd) => {
  const lines = ['# note', '---', '---', 'kind: A', 'spec:', '  hosts:', '    - a', '    - address: b', '  "x.y": 1'];
  const [{ originOf }] = parseYaml(lines.join(lineEnd), 'f.yaml');
  const fields = ['', 'spec.hosts[1].address', 'spec["x.y"]', 'spec.missing.below'];
  expect(fields.map(originOf)).toEqual(['f.yaml:4', 'f.yaml:8', 'f.yaml:9', 'f.yaml:5']);
});

test('the items of a typed List get their kind and keep their lines', () => {
  const [item] = parseObjects('apiVersion: v1\nkind: SecretList\nitems:\n- metadata:\n    name: a\n', 'f.yaml');
  expect(item.json).toEqual({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' } });
  expect(item.originOf('metadata.name')).toBe('f.yaml:5');
});

test('a syntax error names the line and quotes nothing', () => {
  expect(() => parseYaml('password: hunter2\npassword: again\n', 'f.yaml')).toThrow(
    /^f\.yaml:2: (?!.*hunter2).*duplicate/s,
  );
});

test('aliases may repeat a value, but not without bound', () => {
  expect(parseYaml('a: &x {b: 1}\nc: {<<: *x}\n', 'f.yaml')[0].value).toEqual({ a: { b: 1 }, c: { b: 1 } });
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  expect(() => parseYaml(['a0: &a0 x', ...levels].join('\n'), 'f.yaml')).toThrow('expand without bound');
  expect(() => parseYaml('a: &a [*a]', 'f.yaml')).toThrow('f.yaml');
});

test('files that cannot be read say why', () => {
  expect(() => readObjects(scratchFile('a.yaml', Buffer.from('\ufeffkind: A', 'utf16le')))).toThrow('not UTF-8');
  expect(() => readObjects(scratchFolder())).toThrow('this is a folder');
  expect(() => readObjects('missing.yaml')).toThrow('missing.yaml: no such file');
  expect(() => readText(scratchFile('big', 'x'.repeat(2 ** 20 + 1)), 2 ** 20)).toThrow('limit of 1 MiB');
});
