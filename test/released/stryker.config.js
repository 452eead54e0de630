// Mutates the canonical forms and the name hash, to find a change of a hash that hashes.test.ts would miss.
// The test is bundled once and runs without jest, whose start would take most of each mutant's time.
const bundle = 'esbuild test/released/hashes.test.ts --bundle --platform=node --outfile=hashes.js';

module.exports = {
  mutate: ['src/manifests/canonical/*.ts', 'src/kubernetes/cluster-api-shapes.ts', 'src/core/content-name.ts'],
  ignorePatterns: ['/lib', '/validators', '/dist', '/examples', '/imports', '/tsconfig.json'],
  buildCommand: `${bundle} --banner:js=globalThis.test=(title,run)=>run();`,
  commandRunner: { command: 'node hashes.js' },
  reporters: ['clear-text'],
  concurrency: 1,
};
