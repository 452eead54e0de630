import { CLUSTER_NAME_LABEL, DEPLOYMENT_NAME_LABEL } from '../../kubernetes/labels';
import { canonicalOf } from '../../manifests/canonical';
import { objectAt, textAt } from '../../support/fields';
import { listed } from '../../support/wording';
import { isMet, type MachineGroup, requirementsOf } from '../../views/clusters';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { editsWithin } from '../diff/edits';
import type { Verdict } from './verdict';

/** Judges a pool whose new selector misses its running machines. They get new labels only while it finds them. */
export function judgeSelector(comparison: Comparison, before: MachineGroup, after: MachineGroup): Verdict | undefined {
  if (before.replicas === 0 || editsWithin(comparison.editsOf(after.object), ['spec.selector']).length === 0) {
    return undefined;
  }
  const { json, name } = before.object;
  const labels = {
    ...objectAt(json, 'spec.template.metadata.labels'),
    [CLUSTER_NAME_LABEL]: textAt(json, 'spec.clusterName'),
    [DEPLOYMENT_NAME_LABEL]: name,
  };
  const missed = requirementsOf(objectAt(canonicalOf(after.object), 'spec.selector')).filter(
    (requirement) => !isMet(requirement, labels),
  );
  if (missed.length === 0) return undefined;
  return {
    impact: Impact.DESTRUCTIVE,
    summary: `The pool loses sight of its machines, which do not match the selector's ${listed(missed.map(({ key }) => key))}. They keep their hosts, so new machines get none. Change the machines' labels first, and the selector in a later commit.`,
    hosts: comparison.hostsInUse(before),
  };
}
