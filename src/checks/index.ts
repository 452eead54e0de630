export type { CheckFilesOptions } from './check-files';
export { Checks } from './checks';
export { type Finding, type IRule, Severity, type Violation } from './rule';
