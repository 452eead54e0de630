import { parseObjects, readObjects } from '../../src/files/object-reader';
import { readText } from '../../src/files/text-file';
import { parseYaml } from '../../src/files/yaml-reader';
import { readPayload } from '../../src/inputs/addons/payload-files';
import { LOST_BY_KUBECTL, READ_BY_KUBECTL } from '../support/saved-manifests';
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

test.each([
  ['a:\n-\n- ~\n-\n  # note\n  b: 1\n', 'a[2].b', 6],
  ['{\n "a": [\n  1,\n  {"b":\n   2}]}', 'a[1].b', 4],
  ['a: {b,\n  c: 1,\n  d: 2}', 'a.d', 3],
  ['a: [b: 1,\n  c]', 'a[1]', 2],
  ['? a\n? b\n: c: 1\n  d: 2\n', 'b.d', 4],
  ['a:\n- &x !!map\n  b: 1\n', 'a[0]', 3],
  ['a: &x {b: 1}\nc:\n  <<: *x\n  d: *x\n', 'c.d.b', 4],
  ['a:\nb: |\n  c: 1\nc: 2\n', 'c', 4],
  ['a: 1\r80: b\r', '80', 2],
])('in %j, %s is on line %d', (text, field, line) => {
  expect(parseYaml(text, 'f')[0].originOf(field)).toBe(`f:${line}`);
});

test('a quoted or bracketed value may go on at the indentation of its key', () => {
  const [{ value, originOf }] = parseYaml("a:\n  b: 'one\n  two'\n  c: [1,\n  2,\n]\n  d: 3\n", 'f');
  expect([value, originOf('a.d')]).toEqual([{ a: { b: 'one two', c: [1, 2], d: 3 } }, 'f:7']);
  expect(() => parseYaml("a:\n  b: 'one\n  c: 2\n", 'f')).toThrow('not valid YAML');
});

test.each([
  '*hunter2',
  '!hunter2',
  '!hunter2!x',
  '!hunter2%',
  '!hunter2^',
  '!!int hunter2',
  '*a"hunter2',
  '!a>hunter2',
])('the unquoted password %s is not in the message', (password) => {
  expect(() => parseYaml(`password: ${password}\n`, 'f')).toThrow(/^f:\d: not valid YAML(?!.*hunter2)/s);
});

test.each(['b: {{ .Values.name }}', '{{ name }}: 1', 'b: {[c]: 1}', '[b]: 1', '*x : 1'])(
  'a map or a list as a key is refused: %s',
  (line) => {
    expect(() => parseYaml(`a: &x [1]\n${line}\nz: 1\n`, 'f')).toThrow('f:2: not valid YAML: a key is a map or a list');
  },
);

test('__proto__ is a key like any other, also when it is merged', () => {
  const [{ value }] = parseYaml('a: &x {__proto__: {b: 1}}\nc: {<<: *x}\n', 'f');
  expect(JSON.stringify(value)).toBe('{"a":{"__proto__":{"b":1}},"c":{"__proto__":{"b":1}}}');
});

test.each(['[', '{a: ', '- ', '? '])('deep nesting of %j is refused', (opening) => {
  expect(() => parseYaml(opening.repeat(100_000), 'f')).toThrow('f:1: its values nest deeper than the limit of 100');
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
  expect(() => readObjects(scratchFolder())).toThrow('this is a folder');
  expect(() => readObjects('missing.yaml')).toThrow('missing.yaml: no such file');
  expect(() => readText(scratchFile('big', 'x'.repeat(2 ** 20 + 1)), 2 ** 20)).toThrow('limit of 1 MiB');
});

test.each(READ_BY_KUBECTL)('%s: a manifest and an addon are read as kubectl reads them', (_, file, data) => {
  const path = scratchFile('a.yaml', file);
  expect(readObjects(path).map(({ json }) => json.data)).toEqual(data);
  expect(readPayload(path).map(({ text }) => parseObjects(text, 'f')[0].json.data)).toEqual(data);
});

test.each(LOST_BY_KUBECTL)('%s: the message names the cause', (_, file, message) => {
  for (const read of [readObjects, readPayload]) expect(() => read(scratchFile('a.yaml', file))).toThrow(message);
});

test('the objects of a JSON stream know their lines', () => {
  const origins = parseYaml('{"a":\n1}{"a": 2}\n\n{\n"a": 3}', 'f').map(({ originOf }) => originOf('a'));
  expect(origins).toEqual(['f:1', 'f:2', 'f:5']);
});

test('a banner is no conflict', () => {
  const banner = '<<<<<<< WELCOME\n=======\n';
  expect(readText(scratchFile('motd', banner))).toBe(banner);
});

test.each([
  ['```yaml\na: 1\nb: 2\n```\n', 'f:1: not valid YAML: this line is a Markdown code fence'],
  ['// note\n{\n  "a": 1\n}\n', 'f:1: not valid YAML: neither JSON nor YAML has // comments'],
  ['a: 1\nb:\u00a02\nc: 3\n', 'f:2: not valid YAML: this line has a non-breaking space'],
])('what was pasted along is named: %j', (text, message) => {
  expect(() => parseYaml(text, 'f')).toThrow(message);
});

test('the long texts of a large file keep their own content, though they have one length', () => {
  const lines = 'line\n'.repeat(60_000);
  const texts = ['a', 'b', 'a', 'a'].map((last) => `${lines}${last}\n`);
  const file = texts.map((text) => `- |\n${text.replace(/^(?=.)/gm, '  ')}`).join('');
  expect(parseYaml(file, 'dump.yaml')[0].value).toEqual(texts);
});
