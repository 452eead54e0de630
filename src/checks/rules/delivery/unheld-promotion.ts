import { clusterObjects } from '../../../manifests/order/needs';
import { groupBy } from '../../../support/maps';
import { listed } from '../../../support/wording';
import { type Gap, holdsOf } from '../../../views/promotions';
import { standInFor } from '../../app-settings';
import { type IRule, Severity } from '../../rule';

/** By tool: why it lets a change through, and what else holds one back. */
const TOOLS: Readonly<Record<string, readonly [why: string, remedy: string]>> = {
  kubectl: ['kubectl does not know which commit a cluster has taken', 'deliver both with one Flux'],
  argocd: [
    "Argo CD's Applications do not wait for one another",
    "patch a branch of their own into its Applications' targetRevision",
  ],
  flux: ['a Flux can wait only for what it applies itself', 'give it a delivery that follows a branch of its own'],
};

export const unheldPromotion: IRule = {
  id: 'unheld-promotion',
  severity: Severity.WARNING,
  summary: 'A cluster that depends on another is held back until that one is healthy, which takes one Flux for both.',
  check: (manifests) => {
    const created = clusterObjects(manifests);
    // Depending on the existing cluster that holds a stack's objects asks only for an order among them.
    const isOrder = ({ promotion, awaited }: Gap): boolean =>
      !created.has(awaited) && created.get(promotion.cluster)?.target.name === awaited;
    const gaps = holdsOf(manifests).gaps.filter((gap) => !isOrder(gap));
    return [...groupBy(gaps, ({ promotion }) => promotion)].map(([{ cluster, construct }, all]) => {
      const awaited = listed([...new Set(all.map((gap) => gap.awaited))]);
      const parts = new Set(all.map(({ unit }) => (unit.creates ? 'its machines' : 'what runs on it')));
      const [why, remedy] = TOOLS[all[0].tool];
      return {
        object: standInFor(construct),
        message: `${cluster} depends on ${awaited}, but a change can reach ${listed([...parts])} before all of that is healthy on it: ${why}.`,
        fix: `Change ${cluster} in a later commit, or ${remedy}. Then suppress this rule.`,
      };
    });
  },
};
