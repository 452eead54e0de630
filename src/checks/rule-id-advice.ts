import { nearest } from '../support/nearest';

export function ruleIdAdvice(unknownId: string, ids: Iterable<string>): string {
  const meant = nearest(unknownId, ids);
  return meant ? `Did you mean ${meant}?` : 'Use the id that the finding shows; docs/rules.md lists them all.';
}
