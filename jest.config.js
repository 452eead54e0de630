const common = {
  testEnvironment: 'node',
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022', parser: { syntax: 'typescript' } } }] },
  moduleNameMapper: { '^cdk8s-preprovisioned$': '<rootDir>/src' },
  roots: ['<rootDir>/test'],
  globalSetup: '<rootDir>/test/support/global-setup.ts',
};

/** Suites that need more than Node, each in its own folder of test/. */
const slowSuites = ['conformance', 'controllers', 'languages'];

/** Tests that need only Node, but run many whole programs or try every field. They would make `npm test` slow. */
const thorough = [
  'adopt/round-trip',
  'checks/broken-references',
  'checks/users-text',
  'delivery/procedures',
  'delivery/review',
  'examples',
  'plan/every-field',
  'plan/prop-decisions',
  'released/programs',
  'secrets/inputs',
  'secrets/props',
  'trees/record',
].map((name) => `<rootDir>/test/${name}.test.ts`);

module.exports = {
  testTimeout: 300_000,
  // jest leaves one core free, which on two cores halves the speed.
  maxWorkers: Math.max(2, require('node:os').availableParallelism() - 1),
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: [...slowSuites.map((suite) => `<rootDir>/test/${suite}/`), ...thorough],
    },
    { ...common, displayName: 'thorough', testMatch: thorough },
    ...slowSuites.map((suite) => ({
      ...common,
      displayName: suite,
      testMatch: [`<rootDir>/test/${suite}/**/*.test.ts`],
    })),
  ],
};
