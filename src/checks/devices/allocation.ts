import type { PublishedDevice } from '../../inputs/dra/published-device';
import { type FieldValue, textAt, valueAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { type Claim, countOf, covers, type Demand, derivedNames } from './claims';
import type { Supply } from './supply';

/** The search for one claim stops after this many devices, and the claim then passes. */
const MOST_STEPS = 100_000;

/** A claim holds no more devices than this. */
export const MAX_DEVICES = 32;

interface Pick {
  readonly demand: Demand;
  readonly device: PublishedDevice;
}

/** For each demand, the devices that one node can offer it. */
type Offer = (demand: Demand) => readonly PublishedDevice[];

/** What each node of an idle cluster can do for a claim. */
export class Prospects {
  private readonly offers: readonly Offer[];
  private steps = 0;
  private met?: boolean;

  constructor(
    private readonly claim: Claim,
    supply: Supply,
  ) {
    const matching = derived((demand: Demand) =>
      groupBy(supply.match(claim.object, demand).devices, ({ node }) => node),
    );
    const on = (demand: Demand, node?: string): PublishedDevice[] => matching(demand).get(node) ?? [];
    const nodes = new Set([undefined, ...supply.devices.map(({ node }) => node)]);
    this.offers = [...nodes].map((node) => (demand) => [...(node ? on(demand, node) : []), ...on(demand)]);
  }

  /** The most matching devices that any node has for a demand. */
  public mostFor(demand: Demand): number {
    return this.offers.reduce((most, offer) => Math.max(most, offer(demand).length), 0);
  }

  /** Whether some node can meet all of the requests and constraints at once. */
  public get canBeMet(): boolean {
    // A claim beyond the server's limits is another rule's finding.
    const isOversize =
      this.claim.requests.length > MAX_DEVICES || this.claim.demands.some((each) => countOf(each) > MAX_DEVICES);
    return (this.met ??= isOversize || this.offers.some((offer) => this.meet(offer, 0, [])));
  }

  private meet(offer: Offer, index: number, picks: readonly Pick[]): boolean {
    const request = this.claim.requests[index];
    if (!request) return true;
    return request.ways.some((demand) => {
      const devices = offer(demand);
      const take = (from: number, missing: number, taken: readonly Pick[]): boolean => {
        if (missing <= 0) return this.meet(offer, index + 1, taken);
        for (let next = from; next + missing <= devices.length; next++) {
          if (++this.steps > MOST_STEPS) return true;
          const pick = { demand, device: devices[next] };
          if (this.fits(pick, taken) && take(next + 1, missing - 1, [...taken, pick])) return true;
        }
        return false;
      };
      return take(0, countOf(demand), picks);
    });
  }

  private fits(pick: Pick, taken: readonly Pick[]): boolean {
    const excludes = ({ demand, device }: Pick): boolean => !device.shareable && !valueAt(demand.value, 'adminAccess');
    if (excludes(pick) && taken.some((other) => other.device === pick.device && excludes(other))) return false;
    return this.claim.constraints.every((constraint) => holds(constraint, pick, taken));
  }
}

function holds(constraint: FieldValue, pick: Pick, taken: readonly Pick[]): boolean {
  const match = textAt(constraint.value, 'matchAttribute');
  const attribute = match ?? textAt(constraint.value, 'distinctAttribute');
  // A derived attribute is not computed here, so it is taken to fit.
  const isJudged = ({ demand }: Pick): boolean =>
    covers(constraint, demand) && !derivedNames(demand).includes(attribute ?? '');
  if (attribute === undefined || !isJudged(pick)) return true;
  // A single value counts as a list of one.
  const valuesOf = ({ device }: Pick): string[] =>
    [device.attributes.get(attribute) ?? []].flat().map(({ type, text }) => `${type} ${text}`);
  const [own, peers] = [valuesOf(pick), taken.filter(isJudged).map(valuesOf)];
  if (match !== undefined) return own.some((value) => peers.every((peer) => peer.includes(value)));
  return own.length > 0 && !own.some((value) => peers.some((peer) => peer.includes(value)));
}

export const prospectsOf = derived((supply: Supply) => derived((claim: Claim) => new Prospects(claim, supply)));
