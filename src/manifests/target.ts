import type { IConstruct } from 'constructs';
import { derived } from '../support/on-first-use';
import { Context } from './context';

/** The target of whatever names no other. */
export const MANAGEMENT = 'management';

/** The folder of that target for what belongs to no one cluster. */
export const SHARED_FOLDER = '_shared';

/**
 * The one cluster that an object is applied to.
 */
export interface Target {
  /**
   * The cluster's name, which is also its folder in a fleet's tree.
   */
  readonly name: string;

  /**
   * The cluster's Kubernetes version, such as `1.34.3`.
   *
   * @default - not known
   */
  readonly kubernetesVersion?: string;

  /**
   * The cluster's OLM release, such as `upstream-1.10.0` or `openshift-4.18`.
   *
   * @default - not known
   */
  readonly olm?: string;
}

/**
 * A cluster that objects can be applied to: a `PreprovisionedClusterStack` or an `ExistingCluster`.
 */
export interface ICluster {
  /**
   * The cluster's name, unique in the app.
   */
  readonly clusterName: string;
}

/**
 * How a cluster's files reach it. Make one with `Delivery`; you cannot implement it yourself.
 */
export interface IDelivery {
  /**
   * The tool that applies the files: `kubectl`, `flux` or `argocd`.
   */
  readonly tool: string;
}

/** What a cluster construct says about its cluster. */
export interface TargetDeclaration {
  readonly target: Target;
  readonly construct: IConstruct;
  readonly delivery?: IDelivery;
  /** For a cluster that the app creates: the target and namespace of its Cluster object. */
  readonly createdIn?: { readonly target: string; readonly namespace: string };
}

/** Where the objects below a scope go. */
export interface Placement {
  readonly target: string;
  /** The cluster that these objects create, when they are a stack's own. */
  readonly creates?: string;
}

export const placement = new Context<Placement>();

export function placementOf(construct: IConstruct | undefined): Placement {
  return placement.of(construct) ?? { target: MANAGEMENT };
}

/** The clusters of an app by name. A name with several declarations is a finding; the first one counts. */
export const declarationsOf = derived<IConstruct, Map<string, TargetDeclaration[]>>(() => new Map());

export function declareTarget(declaration: TargetDeclaration): void {
  const declarations = declarationsOf(declaration.construct.node.root);
  const { name } = declaration.target;
  declarations.set(name, [...(declarations.get(name) ?? []), declaration]);
}

/** The cluster that a construct's objects are applied to, as far as the app has declared it by now. */
export function targetOf(construct: IConstruct): Target {
  const name = placementOf(construct).target;
  return declarationsOf(construct.node.root).get(name)?.[0].target ?? { name };
}

/** On a FleetApp: the delivery of each cluster that names none. */
export const appDelivery = new Context<IDelivery>();

/** Returns how a target's files reach it. A plain App has no delivery. */
export function deliveryOf(root: IConstruct, target: string): IDelivery | undefined {
  const usual = appDelivery.on(root);
  return usual && (declarationsOf(root).get(target)?.[0].delivery ?? usual);
}
