import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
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
  // A table of data stays a file of its own beside the bundle, and is read when it is needed.
  loader: { '.json': 'copy' },
  assetNames: '[name]',
  // V8 defines a class field in its slow runtime once the class has more than four subclasses, as the L1 base does.
  tsconfigRaw: { compilerOptions: { alwaysStrict: true, useDefineForClassFields: false } },
};

/** Above an uncaught error Node prints the line that threw it, unless that line holds this mark. */
const NO_EXCERPT = '/* node-do-not-add-exception-line */';

async function bundle(entry: string, outfile: string, footer = ''): Promise<void> {
  const { outputFiles = [] } = await build({
    ...options,
    entryPoints: [entry],
    outfile,
    footer: { js: footer },
    write: false,
  });
  mkdirSync(dirname(outfile), { recursive: true });
  // A user's mistake should show the line of their program, and none of ours.
  const marked = (code: string): string => code.replace(/^ *(?=(if \(.*\) |else )?throw )/gm, `$&${NO_EXCERPT} `);
  for (const { path, text } of outputFiles) writeFileSync(path, path.endsWith('.js') ? marked(text) : text);
}

void Promise.all([
  bundle('src/index.ts', 'lib/bundle/index.js', typeTags),
  bundle('src/cli/main.ts', 'lib/bundle/cli.js'),
]);
