import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

// Records the released API for jsii-diff: the assembly less its prose, one type a line so that changes read in review.

const FOLDER = 'test/released/api';
const PROSE = ['docs', 'locationInModule', 'symbolId', 'readme', 'dependencyClosure', 'bundled', 'metadata'];

const { types, ...assembly } = JSON.parse(readFileSync('.jsii', 'utf8'), (key, value) =>
  PROSE.includes(key) ? undefined : value,
);
const { name, version, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const lines = Object.entries(types).map(([fqn, type]) => `${JSON.stringify(fqn)}:${JSON.stringify(type)}`);

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/.jsii`, `${JSON.stringify(assembly).slice(0, -1)},"types":{\n${lines.join(',\n')}\n}}\n`);
writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify({ name, version, jsii: {}, peerDependencies }, null, 2)}\n`);
