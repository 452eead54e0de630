import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { readBundle } from '../../../src/inputs/olm/bundle-reader';
import { InputError } from '../../../src/files/input-error';
import { bundleFolder, crd, csv } from '../../support/operators';
import { scratchFolder } from '../../support/scratch';

const withFile = (path: string, content: string) => () => readBundle(bundleFolder({ files: { [path]: content } }));
const upTo = (text: string, mark: string) => text.slice(0, text.lastIndexOf(mark));

test('a bundle is read once, and again when a file has changed', () => {
  const folder = bundleFolder();
  const first = readBundle(folder);
  expect(readBundle(`${folder}/.`)).toBe(first);
  writeFileSync(join(folder, 'manifests/csv.yaml'), dump(csv({ version: '1.10.0' })));
  expect([first.version.text, readBundle(folder).version.text]).toEqual(['1.0.0', '1.10.0']);
});

test('files of any name, with a BOM, CRLF, JSON or a List, give the same objects', () => {
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [crd()] });
  const files = {
    'manifests/csv.yaml': `\ufeff${dump(csv()).replaceAll('\n', '\r\n')}`,
    'manifests/crds.txt': list,
    'manifests/.gitkeep': '',
  };
  const bundle = readBundle(bundleFolder({ manifests: [], files }));
  expect([bundle.csv.json, bundle.manifests.map(({ json }) => json)]).toEqual([csv(), [crd()]]);
});

test('a wrong folder is named, with the one that was probably meant', () => {
  const folder = bundleFolder();
  expect(() => readBundle(join(folder, 'nothing'))).toThrow(`${join(folder, 'nothing')}: no such file or folder.`);
  expect(() => readBundle(join(folder, 'manifests'))).toThrow(`Did you mean ${folder}?`);
  const parent = scratchFolder({ '1.0.0/manifests/csv.yaml': '' });
  expect(() => readBundle(parent)).toThrow(`Did you mean ${join(parent, '1.0.0')}?`);
  const several = scratchFolder({ '1.0.0/manifests/csv.yaml': '', '1.1.0/manifests/csv.yaml': '' });
  expect(() => readBundle(several)).toThrow(`${join(several, '1.0.0')} or ${join(several, '1.1.0')}?`);
  rmSync(join(folder, 'metadata'), { recursive: true });
  expect(() => readBundle(folder)).toThrow(/annotations\.yaml: no such file/);
});

test.each([
  ['manifests/csv.yaml', '', /manifests: none of its 1 objects is a ClusterServiceVersion/],
  ['metadata/properties.yaml', 'a: b\n  c: d', /properties\.yaml:2: not valid YAML/],
  ['manifests/csv.yaml', dump(crd()), /manifests: none of its 2 objects is a ClusterServiceVersion/],
  ['manifests/csv2.yaml', dump(csv({ version: '1.1.0' })), /csv2\.yaml:1: a bundle has one ClusterServiceVersion/],
  [
    'manifests/csv.yaml',
    upTo(dump(csv()), '  version'),
    /csv\.yaml:1: .* has no spec\.version\. Is the file cut short/,
  ],
  ['manifests/csv.yaml', JSON.stringify(csv()).slice(0, 200), /csv\.yaml:\d+: not valid YAML/],
  ['manifests/csv.yaml', dump(csv({ version: 'v1' })), /csv\.yaml:\d+: spec\.version is not a version/],
  ['manifests/others.yaml', upTo(dump(crd()), '      served'), /others\.yaml:1: .* has no spec\.versions\[0\]\.schema/],
  ['manifests/README', 'Read this first.', /README:1: expected a Kubernetes object/],
  ['metadata/annotations.yaml', 'annotations:\n', /annotations\.yaml: the annotation .* must name the package/],
])('a faulty %s is named (%#)', (path, content, message) => {
  expect(withFile(path, content)).toThrow(InputError);
  expect(withFile(path, content)).toThrow(message);
});

test('dependencies come from both metadata files and from the CSV', () => {
  const spec = { customresourcedefinitions: { required: [{ name: 'gears.example.com', kind: 'Gear' }] } };
  const metadata = { name: 'widgets.v1.0.0', annotations: { 'olm.properties': '[{"type":"olm.constraint"}]' } };
  const files = {
    'manifests/csv.yaml': dump({ ...csv({ spec }), metadata }),
    'metadata/dependency.yml': dump({
      dependencies: [{ type: 'olm.package', value: { packageName: 'bolts' } }, { type: 'olm.label' }],
    }),
    'metadata/properties.yaml': dump({
      properties: [{ type: 'olm.gvk.required', value: { group: 'example.com', kind: 'Nut' } }],
    }),
  };
  expect(readBundle(bundleFolder({ files })).dependencies).toEqual([
    'the package bolts',
    'the API Nut.example.com',
    'an olm.constraint',
    'the API Gear.example.com',
  ]);
});

const map = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
const [stored] = crd().spec.versions;
const twoVersions = crd(undefined, { versions: [stored, { name: 'v2', served: true, schema: stored.schema }] });

test.each([
  ['a repeated key', `${dump(map('first'))}  name: later\n`, [map('later')]],
  ['JSON objects in a row', JSON.stringify(map('a'), undefined, 2) + JSON.stringify(map('b')), [map('a'), map('b')]],
  ['a tagged date', dump(map('x')).replace('name: x', 'name: !!timestamp 2024-01-01'), [map('2024-01-01')]],
  ['a version that leaves storage out', dump(twoVersions), [twoVersions]],
  ['only a comment', '# Generated.\n---\n', []],
])('a manifest with %s is read as OLM reads it', (_, content, objects) => {
  expect(withFile('manifests/others.yaml', content)().manifests.map(({ json }) => json)).toEqual(objects);
});

test('of two copies of the ClusterServiceVersion the later counts, and the other is named', () => {
  const later = csv({ modes: ['OwnNamespace'] });
  const { csv: read, manifests, skipped } = withFile('manifests/csv2.yaml', dump(later))();
  expect([read.json, manifests.length, skipped]).toEqual([later, 1, [expect.stringMatching(/csv\.yaml:1: .*csv2/)]]);
});
