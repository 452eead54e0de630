import { type PropProblem, propProblems } from '../../../core/prop-problems';
import { type IRule, Severity } from '../../rule';

const SUMMARIES: Readonly<Record<PropProblem['rule'], string>> = {
  'invalid-prop': 'A prop must have a value that can be written as it was meant.',
  'ssh-login': 'The hosts of a pool need one SSH user and one port.',
  'unsupported-prop': 'A prop must be one that the chosen API version can express.',
};

/** The rules for mistakes that the JSON cannot show. They report what the constructs noted. */
export const notedRules = Object.entries(SUMMARIES).map(([id, summary]): IRule => ({
  id,
  severity: Severity.ERROR,
  summary,
  check: ({ objects }) =>
    objects.flatMap((object) =>
      (propProblems.on(object._source.construct) ?? []).flatMap(({ rule, ...fault }) =>
        rule === id ? { object, ...fault } : [],
      ),
    ),
}));
