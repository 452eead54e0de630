import { readFileSync } from 'node:fs';
import type { Assembly } from '@jsii/spec';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { APIS } from '../schemas';

// Loading some four hundred modules one by one takes longer than synthesizing a cluster. So jsii gives the types and
// the assembly, and what runs is one file for the library, one for the command line and one for the schemas.

const { name, version, types = {} }: Assembly = JSON.parse(readFileSync('.jsii', 'utf8'));
const classes = Object.values(types).flatMap(({ kind, fqn }) => (kind === 'class' ? fqn.slice(name.length + 1) : []));

/** What jsii's own output has on each class, for the other languages to know an object's type. */
const typeTags = `for (const path of ${JSON.stringify(classes)}) {
  const type = path.split('.').reduce((scope, key) => scope[key], module.exports);
  type[Symbol.for('jsii.rtti')] = { fqn: ${JSON.stringify(`${name}.`)} + path, version: ${JSON.stringify(version)} };
}`;

/** Only an object that fails needs its schema. So the schemas get a file of their own, and their names stay behind. */
const schemasOnFirstUse: Plugin = {
  name: 'schemas-on-first-use',
  setup: ({ onLoad }) =>
    onLoad({ filter: /./ }, ({ path }) => {
      if (path !== require.resolve('../schemas')) return undefined;
      const outline = JSON.stringify(APIS, (key, value) => (key === 'schema' ? undefined : value));
      const contents = `export const APIS = ${outline};
        APIS.forEach(({ kinds }, api) => kinds.forEach((kind, index) =>
          Object.defineProperty(kind, 'schema', { get: () => require('./schemas.js').APIS[api].kinds[index].schema })));`;
      return { contents };
    }),
};

const options: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  packages: 'external',
  // Less to parse. Names stay, and lines stay short, so that an uncaught error remains readable.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 100,
  // V8 defines a class field in its slow runtime once the class has more than four subclasses, as the L1 base does.
  tsconfigRaw: { compilerOptions: { alwaysStrict: true, useDefineForClassFields: false } },
};
const program: BuildOptions = { ...options, plugins: [schemasOnFirstUse], external: ['./schemas.js'] };
void Promise.all([
  build({ ...options, entryPoints: ['schemas/index.ts'], outfile: 'lib/bundle/schemas.js' }),
  build({ ...program, entryPoints: ['src/index.ts'], outfile: 'lib/bundle/index.js', footer: { js: typeTags } }),
  build({ ...program, entryPoints: ['src/cli/main.ts'], outfile: 'lib/bundle/cli.js' }),
]);
