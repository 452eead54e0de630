import { devicesIn, type PublishedDevice } from '../../inputs/dra/published-device';
import { analysisOf } from '../../inputs/dra/selector-analysis';
import { evaluateSelector, type Verdict } from '../../inputs/dra/selector-evaluation';
import { OVER_BUDGET } from '../../kubernetes/cel';
import { DEVICE_CLASS, RESOURCE_SLICE } from '../../kubernetes/device-kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { type FieldValue, objectAt, textAt } from '../../support/fields';
import { entryOf, groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { canonicalValues, type Demand, expressionsOf } from './claims';

/** A selector that stops the scheduler when it comes to a device. */
export interface Failure {
  readonly object: Manifest;
  readonly field: string;
  readonly device: PublishedDevice;
  readonly error: string;
}

/** The devices that a cluster is known to have. A device counts as a match when that cannot be decided. */
export class Supply {
  /** The names of all attributes and all capacities, as `domain/id`. */
  public readonly names: Readonly<Record<'attributes' | 'capacity', ReadonlySet<string>>>;
  /** The selectors that only the scheduler can judge on some device. */
  public readonly unevaluated = new Set<string>();
  /** Those that used up their budget. They are tried on no other device. */
  private readonly tooCostly = new Set<string>();
  private readonly verdicts = new Map<string, Map<PublishedDevice, Verdict>>();

  constructor(
    private readonly manifests: ManifestSet,
    public readonly devices: readonly PublishedDevice[],
  ) {
    this.names = {
      attributes: new Set(devices.flatMap(({ attributes }) => [...attributes.keys()])),
      capacity: new Set(devices.flatMap(({ capacity }) => [...capacity.keys()])),
    };
  }

  /** Returns the devices that pass the selectors of a demand and its class, and the first error of a selector. */
  public match(claim: Manifest, demand: Demand): { devices: PublishedDevice[]; failure?: Failure } {
    const className = textAt(demand.value, 'deviceClassName') ?? '';
    const deviceClass = this.manifests.find(claim.target, DEVICE_CLASS, className);
    const isKnown = deviceClass !== undefined && objectAt(deviceClass.json, 'spec') !== undefined;
    const selectorsOf = (object: Manifest, parts: FieldValue[]): Selector[] =>
      parts.flatMap(expressionsOf).map((each) => ({ ...each, object }));
    const selectors = [
      ...(isKnown ? selectorsOf(deviceClass, canonicalValues(deviceClass, 'spec')) : []),
      ...selectorsOf(claim, [demand]),
    ];
    // By convention a class that is named like a driver has no other driver's devices.
    const namesakes = isKnown ? [] : this.devices.filter(({ driver }) => driver === className);
    const pool = namesakes.length > 0 ? namesakes : this.devices;
    const outcomes = pool.map((device) => this.outcome(selectors, device));
    return {
      devices: pool.filter((_, index) => outcomes[index] === true),
      // No error is reported for an unknown class, since it may exclude the devices that cause the error.
      failure: isKnown ? outcomes.find((each) => typeof each === 'object') : undefined,
    };
  }

  private verdict(expression: string, device: PublishedDevice): Verdict {
    const verdict = this.tooCostly.has(expression) ? OVER_BUDGET : evaluateSelector(analysisOf(expression), device);
    if (verdict !== OVER_BUDGET && verdict !== undefined) return verdict;
    if (verdict === OVER_BUDGET) this.tooCostly.add(expression);
    if (!analysisOf(expression).fault) this.unevaluated.add(expression);
    return undefined;
  }

  private outcome(selectors: readonly Selector[], device: PublishedDevice): boolean | Failure {
    for (const { object, field, expression } of selectors) {
      const verdicts = entryOf(this.verdicts, expression, () => new Map());
      const verdict = entryOf(verdicts, device, () => this.verdict(expression, device));
      if (verdict === false) return false;
      if (typeof verdict === 'object') return { object, field, device, ...verdict };
    }
    return true;
  }
}

interface Selector {
  readonly object: Manifest;
  readonly field: string;
  readonly expression: string;
}

const supplies = derived((manifests: ManifestSet): ReadonlyMap<string, Supply> => {
  const slices = manifests.provided.filter(
    ({ groupKind, json }) => groupKind === RESOURCE_SLICE && objectAt(json, 'spec'),
  );
  const byTarget = groupBy(slices, ({ target }) => target.name);
  return new Map([...byTarget].map(([target, own]) => [target, new Supply(manifests, devicesIn(own))]));
});

/** The devices of an object's cluster, if its ResourceSlices were provided. */
export function supplyFor(manifests: ManifestSet, { target }: Manifest): Supply | undefined {
  return supplies(manifests).get(target.name);
}

/** The selectors that the rules had to give up on. */
export function unevaluatedSelectors(manifests: ManifestSet): Set<string> {
  return new Set([...supplies(manifests).values()].flatMap(({ unevaluated }) => [...unevaluated]));
}
