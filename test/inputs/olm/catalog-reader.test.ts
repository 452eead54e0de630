import { readdirSync, truncateSync } from 'node:fs';
import { dump } from 'js-yaml';
import { OlmRelease, OperatorBundle } from '../../../src';
import { readCatalog } from '../../../src/inputs/olm/catalog-reader';
import { InputError } from '../../../src/files/input-error';
import { catalogDocuments, catalogFile, csv } from '../../support/operators';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { describeUpstream, upstream } from '../../support/upstream';

const awkward = { type: 'note', value: 'a "}" and a \\ and\n---\nmore é\\' };
const documents = catalogDocuments({ properties: { '1.0.0': [awkward] } });
const yaml = documents.map((each) => `---\n${dump(each)}`).join('');
const indented = documents.map((each) => JSON.stringify(each, undefined, 2)).join('\n');

const summary = (path: string) =>
  [...readCatalog(path).packages].map(([name, { channels, bundles, deprecations }]) => ({
    name,
    channels,
    deprecations,
    bundles: [...bundles.values()].map(({ open }) => [open().name, open().version.text, open().dependencies]),
  }));

test.each([
  ['YAML', yaml],
  ['indented JSON', indented],
  ['JSON without line ends', documents.map((each) => JSON.stringify(each)).join('')],
  ['YAML with a BOM, CRLF, comments and empty documents', `\ufeff# rendered\n---\n${yaml}---`.replaceAll('\n', '\r\n')],
  ['JSON with a BOM and CRLF', `\ufeff\n${indented}\n`.replaceAll('\n', '\r\n')],
  ['JSON in UTF-16', Buffer.from(`\ufeff${indented}`, 'utf16le')],
  ['YAML in big-endian UTF-16', Buffer.from(`\ufeff${yaml}`, 'utf16le').swap16()],
])('%s gives the same catalog', (_, text) => {
  expect(summary(scratchFile('catalog', text))).toEqual(summary(catalogFile()));
});

test('a folder is read to any depth, less what .indexignore names', () => {
  const folder = scratchFolder({
    '.indexignore': '# not catalogs\n*.md\n/notes/\n**/objects/*.yaml\n',
    'README.md': '# Read me\nText.',
    'notes/one.txt': 'Text.',
    'widgets/objects/csv.yaml': dump(csv()),
    'widgets/.indexignore': '*.y[a]ml\n!index.yaml\n',
    'widgets/template.yaml': 'Text.',
    'widgets/index.yaml': yaml,
  });
  expect(summary(folder)).toEqual(summary(catalogFile()));
});

test.each([
  ['cut JSON', indented.slice(0, 150), /catalog:6: this is not a whole JSON object/],
  ['broken YAML', 'schema: a\n---\nschema: b\n---\nschema: c\nschema: d\n', /catalog:6: not valid YAML/],
  [
    'cut YAML',
    yaml.slice(0, yaml.lastIndexOf('---\nschema: olm.bundle')),
    /lists widgets.v1.2.0, but there is no such bundle/,
  ],
  ['an array', JSON.stringify(documents), /catalog:1: every document of a catalog needs "schema"/],
  ['a manifest', dump(csv()), /needs "schema"/],
  ['a channel whose name is a number', 'schema: olm.channel\npackage: a\nname: 4.10\n', /needs "name" as text/],
  ['a bundle without a version', 'schema: olm.bundle\npackage: a\nname: a.v1\n', /a.v1 has no olm.package property/],
  ['nothing', '', /has no package/],
  ['a Windows code page', Buffer.from('schema: caf\xe9\n', 'latin1'), /not UTF-8/],
  ['cut JSON in UTF-16', Buffer.from(`\ufeff${indented.slice(0, 150)}`, 'utf16le'), /catalog:6: this is not a whole/],
])('%s is refused with its file', (_, text, message) => {
  const read = () => readCatalog(scratchFile('catalog', text));
  expect(read).toThrow(InputError);
  expect(read).toThrow(message);
});

test('a file past the limit is refused unread', () => {
  const path = scratchFile('catalog', '');
  truncateSync(path, 2 ** 30 + 1);
  expect(() => readCatalog(path)).toThrow('larger than the limit of 1024 MiB');
});

describeUpstream('real catalogs', () => {
  const catalog = (...parts: string[]) => upstream('olm/catalogs', ...parts);

  test('all are read', () => {
    expect(readdirSync(catalog()).map((name) => readCatalog(catalog(name)).packages.size)).toEqual([1, 2, 6, 1, 2, 1]);
  });

  test('JSON and YAML agree', () => {
    expect(summary(catalog('json-stream/multiarch-tuning-operator.json'))).toEqual(summary(catalog('multiarch-v4.18')));
  });

  test('an embedded bundle gives the objects of its folder', () => {
    const site = { olm: OlmRelease.openShift('4.18'), installNamespace: 'ops' };
    const objects = (bundle: OperatorBundle) =>
      bundle
        .objects(site)
        .map((each) => JSON.stringify(each))
        .sort();
    const embedded = OperatorBundle.fromCatalog(catalog('community-v4.16'), 'ecr-secret-operator', '0.4.1');
    expect(objects(embedded)).toEqual(
      objects(OperatorBundle.fromDirectory(upstream('olm/bundles/ecr-secret-operator/0.4.1'))),
    );
  });
});
