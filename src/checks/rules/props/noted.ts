import { type PropProblem, propProblems } from '../../../core/prop-problems';
import { Manifest } from '../../../manifests/manifest';
import { derived } from '../../../support/on-first-use';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';

const SUMMARIES: Readonly<Record<PropProblem['rule'], string>> = {
  'conflicting-values': 'The props and the calls of configure() give each setting one value.',
  'dropped-taint': "Taints from configure() keep kubeadm's taint on the control plane, unless its props give that up.",
  'invalid-prop': 'A prop must have a value that can be written as it was meant.',
  'ssh-login': 'The hosts of a pool need one SSH user and one port.',
  'unsupported-prop': 'A prop must be one that the chosen API version can express.',
};

const notedIn = derived((objects: Manifest[]) => objects.filter(({ _source }) => propProblems.on(_source.construct)));

/** The rules for mistakes that the JSON cannot show. They report what the constructs noted. */
export const notedRules = Object.entries(SUMMARIES).map(([id, summary]): IRule => ({
  id,
  severity: id === 'dropped-taint' ? Severity.WARNING : Severity.ERROR,
  summary,
  check: ({ objects }) =>
    faultsIn(notedIn(objects), ({ _source }) =>
      (propProblems.on(_source.construct) ?? []).filter(({ rule }) => rule === id),
    ),
}));
