import { MAX_DEVICES } from '../../devices/allocation';
import { claims, countOf, violation } from '../../devices/claims';
import { type IRule, Severity } from '../../rule';

export const tooManyDevices: IRule = {
  id: 'too-many-devices',
  severity: Severity.ERROR,
  summary: `A claim asks for at most ${MAX_DEVICES} devices. The server accepts more, and the scheduler fails the Pod.`,
  check: (manifests) =>
    claims(manifests).flatMap(({ object, root, requests, demands }) => {
      const fewest = requests.map(({ ways }) => ways.map(countOf).reduce((a, b) => Math.min(a, b)));
      const total = fewest.reduce((sum, count) => sum + count, 0);
      if (total <= MAX_DEVICES) return [];
      const field = demands.length === 1 ? `${demands[0].field}.count` : `${root}.requests`;
      const message = `The claim needs ${total} devices, and an allocation holds at most ${MAX_DEVICES}.`;
      return violation(object, field, message, 'Spread them over several claims.');
    }),
};
