/** validators/ is not committed, so a test run first builds it if it is missing or stale. */
export default function globalSetup(): void {
  require('../../projenrc/validators');
}
