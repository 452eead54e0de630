import { groupBy } from '../../../support/maps';
import { type IRule, Severity, type Violation } from '../../rule';
import { violationOf } from './complaints';
import { byPosition, type MetalLbRange, metalLbRanges, positionOf, severityOf } from './metallb-pools';

function overlap(range: MetalLbRange, other: MetalLbRange): Violation {
  const { cluster, payload, held, at, text } = range;
  const severity = severityOf(range, other);
  const outcome =
    other.cluster === cluster && severity === Severity.ERROR
      ? 'MetalLB refuses pools that overlap.'
      : 'On one network, two Services could get the same address.';
  return violationOf(payload, {
    held,
    at,
    severity,
    message: `The range ${text} of ${cluster.object.name} overlaps ${other.text} of ${other.cluster.object.name}. ${outcome}`,
    fix: 'Give each pool of each cluster addresses of its own.',
  });
}

/** Whether one pool is written twice, as when a workload takes it over from an addon. */
function areCopies(a: MetalLbRange, b: MetalLbRange): boolean {
  // Namespaces can share a range of kube-vip.
  if (a.held === b.held && a.cluster === b.cluster && a.addon === 'kube-vip') return true;
  return a.cluster === b.cluster && a.held !== b.held && a.held.kind === b.held.kind && a.held.name === b.held.name;
}

function overlaps(ranges: readonly MetalLbRange[]): Violation[] {
  const spans = ranges.flatMap((each) => {
    if (!each.range) return [];
    const { family, first, last } = each.range;
    return { each, position: positionOf(family, first), end: positionOf(family, last) };
  });
  const violations: Violation[] = [];
  let furthest: (typeof spans)[number] | undefined;
  for (const span of spans.sort(byPosition)) {
    if (furthest && span.position <= furthest.end && !areCopies(span.each, furthest.each)) {
      violations.push(overlap(span.each, furthest.each));
    }
    if (!furthest || span.end > furthest.end) furthest = span;
  }
  return violations;
}

export const metalLbOverlap: IRule = {
  id: 'metallb-overlap',
  severity: Severity.ERROR,
  summary: 'No two MetalLB ranges share an address, in one cluster or in two of a network.',
  check: (manifests) => [...groupBy(metalLbRanges(manifests), ({ network }) => network).values()].flatMap(overlaps),
};
