import { readFileSync } from 'node:fs';
import type { Assembly } from '@jsii/spec';
import { build, type BuildOptions } from 'esbuild';

// Loading some four hundred modules one by one takes longer than synthesizing a cluster. So jsii gives the types and
// the assembly, and what runs is one file for the library and one for the command line.

const { name, version, types = {} }: Assembly = JSON.parse(readFileSync('.jsii', 'utf8'));
const classes = Object.values(types).flatMap(({ kind, fqn }) => (kind === 'class' ? fqn.slice(name.length + 1) : []));

/** What jsii's own output has on each class, for the other languages to know an object's type. */
const typeTags = `for (const path of ${JSON.stringify(classes)}) {
  const type = path.split('.').reduce((scope, key) => scope[key], module.exports);
  type[Symbol.for('jsii.rtti')] = { fqn: ${JSON.stringify(`${name}.`)} + path, version: ${JSON.stringify(version)} };
}`;

const options: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  packages: 'external',
  // V8 defines a class field in its slow runtime once the class has more than four subclasses, as the L1 base does.
  tsconfigRaw: { compilerOptions: { alwaysStrict: true, useDefineForClassFields: false } },
};

void Promise.all([
  build({ ...options, entryPoints: ['src/index.ts'], outfile: 'lib/bundle/index.js', footer: { js: typeTags } }),
  build({ ...options, entryPoints: ['src/cli/main.ts'], outfile: 'lib/bundle/cli.js' }),
]);
