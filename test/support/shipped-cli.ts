/** The command line as it ships, from the bundle that the global setup builds. */
export const { runCli }: typeof import('../../src/cli/main') = require('../../lib/bundle/cli');
