import { counted } from '../../../support/wording';
import { type Prospects, prospectsOf } from '../../devices/allocation';
import { type Claim, claims, countOf, violation } from '../../devices/claims';
import { supplyFor } from '../../devices/supply';
import { unpublishedReads } from '../../devices/unpublished';
import { type IRule, Severity, type Violation } from '../../rule';

const FIX = 'Ask for less, or provide a newer dump of the ResourceSlices.';

export const noNodeMeetsClaim: IRule = {
  id: 'no-node-meets-claim',
  severity: Severity.ERROR,
  summary: 'Going by the provided ResourceSlices, some node could meet each claim if its devices were free.',
  check: (manifests) =>
    claims(manifests).flatMap((claim) => {
      const supply = supplyFor(manifests, claim.object);
      if (!supply || unpublishedReads(supply, claim.demands, claim.constraints).length > 0) return [];
      const prospects = prospectsOf(supply)(claim);
      return prospects.canBeMet ? [] : shortage(claim, prospects);
    }),
};

function shortage({ object, root, requests }: Claim, prospects: Prospects): Violation {
  const short = requests.find(({ ways }) => ways.every((way) => prospects.mostFor(way) < countOf(way)));
  if (!short) {
    return violation(object, root, 'No node can meet all of the requests and constraints together.', FIX);
  }
  const most = prospects.mostFor(short.ways[0]);
  const reason =
    most === 0
      ? 'no device matches it'
      : `it needs ${counted(countOf(short), 'device')} and no node has more than ${most}`;
  const message = `No node can meet ${short.hasAlternatives ? `any alternative of ${short.name}` : `${short.name}: ${reason}`}.`;
  return violation(object, short.field, message, FIX);
}
