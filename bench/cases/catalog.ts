import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { type BenchCase, type Contender, LIBRARY, measure, node, printCosts } from '../measure';

const VERSIONS = 20;

const PROGRAM = `
const { App } = require(${JSON.stringify(require.resolve('cdk8s'))});
const { Checks, OlmRelease, OperatorCatalog, OperatorExtension } = require(${JSON.stringify(LIBRARY)});
const app = new App();
new OperatorExtension(app, 'operator', {
  olm: OlmRelease.upstream('1.11.0'),
  installNamespace: 'operator',
  packageName: 'PACKAGE',
  version: '1.x',
  catalog: OperatorCatalog.fromName('large', { contents: process.argv[2] }),
});
const [finding, ...others] = Checks.of(app).run();
if (!finding?.message.includes('PACKAGE.v1.${VERSIONS - 1}.0') || others.length > 0) throw new Error('resolved wrongly');
`.replaceAll('PACKAGE', 'package-7');

/** A package whose bundles are about 20 KB of small values each, like real ones that describe their CRDs. */
function documentsOf(name: string): object[] {
  const names = Array.from({ length: VERSIONS }, (_, minor) => `${name}.v1.${minor}.0`);
  const specDescriptors = Array.from({ length: 120 }, (_, index) => ({
    description: `What the setting ${index} does to the workload, and when to change it from the "default".`,
    displayName: `Setting ${index}`,
    path: `settings.setting${index}`,
  }));
  const bundle = (bundleName: string, minor: number): object => ({
    schema: 'olm.bundle',
    package: name,
    name: bundleName,
    image: `registry.example.com/${name}:1.${minor}.0`,
    properties: [
      { type: 'olm.package', value: { packageName: name, version: `1.${minor}.0` } },
      { type: 'olm.csv.metadata', value: { crdDescriptions: { owned: [{ specDescriptors }] } } },
    ],
  });
  const entries = names.map((entry, index) => ({ name: entry, replaces: names[index - 1] ?? '' }));
  // With every bundle deprecated, the one warning tells which of them was resolved.
  const deprecated = names.map((entry) => ({ reference: { schema: 'olm.bundle', name: entry }, message: 'Old.' }));
  return [
    { schema: 'olm.package', name, defaultChannel: 'stable' },
    { schema: 'olm.channel', package: name, name: 'stable', entries },
    ...names.map(bundle),
    { schema: 'olm.deprecations', package: name, entries: deprecated },
  ];
}

const FORMATS = {
  JSON: (document: object): string => `${JSON.stringify(document, undefined, 4)}\n`,
  YAML: (document: object): string => `---\n${dump(document)}`,
};

function writeCatalog(path: string, template: string, megabytes: number): void {
  const file = openSync(path, 'w');
  for (let index = 0, bytes = 0; bytes < megabytes * 1e6; index++) {
    bytes += writeSync(file, template.replaceAll('PACKAGE', `package-${index}`));
  }
  closeSync(file);
}

/** One extension resolved and checked against catalogs of growing size. */
export const run: BenchCase = (folder) => {
  const program = join(folder, 'resolve.js');
  writeFileSync(program, PROGRAM);
  for (const [format, write] of Object.entries(FORMATS)) {
    const template = documentsOf('PACKAGE').map(write).join('');
    const contenders = [50, 100, 200].map((megabytes): [string, Contender] => {
      const path = join(folder, `catalog-${megabytes}`);
      writeCatalog(path, template, megabytes);
      return [`${megabytes} MB`, { command: node(program, path) }];
    });
    printCosts(`${format} catalog`, measure(Object.fromEntries(contenders)));
  }
};
