import { type PropProblem, propProblems } from '../../../core/prop-problems';
import type { ManifestSet } from '../../../manifests/manifest-set';
import type { Violation } from '../../rule';

/** What constructs noted for one rule. */
export function noted(manifests: ManifestSet, id: PropProblem['rule']): Violation[] {
  const violations: Violation[] = [];
  for (const object of manifests.objects) {
    for (const { rule, ...problem } of propProblems.on(object._source.construct) ?? []) {
      if (rule === id) violations.push({ object, ...problem });
    }
  }
  return violations;
}
