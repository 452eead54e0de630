import type { Constraints } from '../schema';

// Upstream's v1 CRDs state most formats in CEL. A pattern gives the same verdict without loading a CEL engine.

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
export const DNS_LABEL: Constraints = { maxLength: 63, pattern: `^${LABEL}$` };
export const DNS_SUBDOMAIN: Constraints = { maxLength: 253, pattern: `^${LABEL}(\\.${LABEL})*$` };

export const IMMUTABLE: Constraints = {
  'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'cannot change once it is set' }],
};

const SPACE = '[\\t\\n\\f\\r ]';
const NUMBER = '0|[1-9]\\d*|x|X';
const IDENTIFIERS = '[0-9A-Za-z-]+(\\.[0-9A-Za-z-]+)*';

function comparison(major: string, minor: string, patch: string): string {
  const version = `v?(${NUMBER}|${major})(\\.(${NUMBER}|${minor}))?(\\.(${NUMBER}|${patch}))?`;
  return `((!?=|[<>]=?|=[<>]|~>?|\\^)${SPACE}*)?${version}(-${IDENTIFIERS})?(\\+${IDENTIFIERS})?`;
}

const FIRST_COMPARISON = comparison('[*|]', '\\*\\]', '\\*');
const NEXT_COMPARISON = comparison('\\*\\]', '\\*', '\\*\\]');

/**
 * What upstream's pattern admits, slips included: in three places it wants `*]` for `*`. It is arranged otherwise,
 * because upstream's matches a run of spaces in many ways, which takes a backtracking engine exponential time.
 */
export const VERSION_RANGE: Constraints = {
  maxLength: 64,
  pattern: `^${SPACE}*${FIRST_COMPARISON}((${SPACE}+|${SPACE}*(,|\\|\\|)${SPACE}*)${NEXT_COMPARISON})*${SPACE}*$`,
};
