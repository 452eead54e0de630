import { releaseOf } from '../../inputs/olm/releases';
import { impliedKubernetesVersion } from '../../kubernetes/openshift';
import type { Manifest } from '../../manifests/manifest';
import { MANAGEMENT, type Target } from '../../manifests/target';
import type { JsonObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import type { Adoption } from '../adoption';
import { call, cdk8s, type Code, construct, library, member } from '../program/code';
import { Printer } from '../program/print';
import { deliveriesOf } from './delivery';
import { filled, unless } from './values';

/** The `OlmRelease` with an id such as `openshift-4.18`. */
export function olmRelease(id: string | undefined): Code {
  const release = releaseOf(id);
  if (!release) return undefined;
  const factory = library(release.distribution === 'openshift' ? 'OlmRelease.openShift' : 'OlmRelease.upstream');
  return call(factory, /\d[\d.]*/.exec(release.id)?.[0], release.preview ? { preview: true } : undefined);
}

/** The app, and the constructs that stand for its clusters. */
export class Targets {
  public readonly app: Code;
  /** The delivery of each target that the input shows one for. */
  public readonly deliveries = new Map<string, Code>();
  private readonly appDelivery: Code;
  private readonly stacks = new Map<string, Code>();
  private readonly existing = new Map<string, Code>();

  private readonly facts: ReadonlyMap<string, Target>;

  /** @param chosen the delivery that the user asked for, where the input shows none */
  constructor(
    private readonly adoption: Adoption,
    chosen?: Code,
  ) {
    this.facts = new Map(adoption.wanted.targets.map((target) => [target.name, target]));
    // Equal deliveries share a variable. A cluster is reached from its manager only if both have one instance.
    const variables = new Map<string, Code>();
    for (const [target, code] of deliveriesOf(adoption.input)) {
      const declare = (): Code => adoption.program.add(code, variables.size === 0 ? 'delivery' : `${target} delivery`);
      this.deliveries.set(target, entryOf(variables, new Printer().flat(code), declare));
    }
    this.appDelivery =
      this.deliveries.get(MANAGEMENT) ??
      [...variables.values()][0] ??
      (chosen && adoption.program.add(chosen, 'delivery'));
    this.app = adoption.add(construct(library('FleetApp'), filled({ delivery: this.appDelivery })), 'app');
  }

  public has(name: string): boolean {
    return this.stacks.has(name) || this.existing.has(name);
  }

  public addStack(name: string, handle: Code): void {
    this.stacks.set(name, handle);
  }

  public deliveryOf(name: string): Code {
    return this.deliveries.get(name) ?? this.appDelivery;
  }

  /** The props that place a stack in the fleet. */
  public placementProps({ name, target }: Manifest): JsonObject {
    const isManaged = target.name !== name && target.name !== MANAGEMENT;
    if (target.name === MANAGEMENT && name !== MANAGEMENT && filled(this.factsOf(MANAGEMENT))) this.chartOf(MANAGEMENT);
    const { olm, delivery } = this.factsOf(name);
    return {
      selfManaged: target.name === name || undefined,
      management: isManaged ? (this.stacks.get(target.name) ?? this.chartOf(target.name)) : undefined,
      olm,
      delivery,
    };
  }

  /** Returns the scope that sends an object to its target and, in a tree, to its cluster's folder. */
  public scopeOf(object: Manifest): Code {
    const [, folder] = this.adoption.input.foldersOf(object);
    const runner = this.stacks.get(object.target.name);
    return this.stacks.get(folder) ?? (runner ? member(runner, 'workload') : this.chartOf(object.target.name));
  }

  private chartOf(name: string): Code {
    return entryOf(this.existing, name, () => {
      const { adoption, app } = this;
      const facts = this.factsOf(name);
      const id = adoption.freeId(app, name);
      const props = filled({ clusterName: id === name ? undefined : name, ...facts });
      const type = name === MANAGEMENT && !filled(facts) ? cdk8s('Chart') : library('ExistingCluster');
      adoption.program.startParagraph();
      return adoption.add(construct(type, app, id, props), name);
    });
  }

  private factsOf(name: string): JsonObject {
    const target = this.facts.get(name);
    const delivery = this.deliveryOf(name);
    return {
      kubernetesVersion: unless(target?.kubernetesVersion, impliedKubernetesVersion(target?.olm)),
      olm: olmRelease(target?.olm),
      delivery: delivery === this.appDelivery ? undefined : delivery,
    };
  }
}
