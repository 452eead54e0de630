import type { IRule } from '../../rule';
import { incompleteReference } from './incomplete-reference';
import { missingReference } from './missing-reference';
import { missingSecretKey } from './missing-secret-key';
import { misspeltReference } from './misspelt-reference';
import { selectorMatchesNothing } from './selector-matches-nothing';
import { wrongReferenceKind } from './wrong-reference-kind';
import { wrongReferenceNamespace } from './wrong-reference-namespace';
import { wrongReferenceVersion } from './wrong-reference-version';

export const referencesRules: readonly IRule[] = [
  incompleteReference,
  wrongReferenceKind,
  wrongReferenceNamespace,
  wrongReferenceVersion,
  missingReference,
  misspeltReference,
  missingSecretKey,
  selectorMatchesNothing,
];
