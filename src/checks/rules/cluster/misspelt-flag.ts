import { distance } from 'fastest-levenshtein';
import { REMOVED_FLAGS } from '../../../kubernetes/flag-history';
import { flagNamesOf, hasListedFlags, LISTED_MINORS } from '../../../kubernetes/flag-names';
import { childField } from '../../../support/fields';
import { entryOf } from '../../../support/maps';
import { nearest } from '../../../support/nearest';
import { flagSetsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from './kubeadm-faults';

const MOST_EDITS = 2;

export const misspeltFlag: IRule = {
  id: 'misspelt-flag',
  severity: Severity.ERROR,
  summary:
    'A flag that its program does not list is not a near miss for one that it does. On a minor whose flags are not listed, it is a warning.',
  check: (manifests) => {
    const guesses = new Map<string, string>();
    return nodeFaults(manifests, (node) =>
      flagSetsOf(node).flatMap(({ component, path, flags }) =>
        Object.keys(flags).flatMap((name) => {
          const known = flagNamesOf(component);
          const key = `${component} ${name}`;
          if (known.has(name.replaceAll('_', '-')) || REMOVED_FLAGS.has(key)) return [];
          const meant = entryOf(guesses, key, () => nearest(name, known) ?? '');
          if (!meant || distance(name.toLowerCase(), meant) > MOST_EDITS) return [];
          const message = `${component} has no flag --${name} in Kubernetes ${LISTED_MINORS}, and exits on a flag that it does not know.`;
          const severity = hasListedFlags(node.minor) ? Severity.ERROR : Severity.WARNING;
          return { field: childField(path, name), message, fix: `Did you mean ${meant}?`, severity };
        }),
      ),
    );
  },
};
