import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { components } from './components';
import { isFoundation, type Reason, reportNeeds } from './needs';

/** An object in the order of application, or a group of objects that others need as a whole. */
export interface Step {
  readonly id: number;
  readonly manifest?: Manifest;
  edges: Edge[];
  /** Objects are applied by rising level. Level 0 holds Namespaces and CRDs alone. */
  level: number;
}

export interface Edge {
  readonly to: Step;
  readonly reason: Reason;
  /** Whether the other must be ready first. If not, it must only come no later. */
  readonly wait: boolean;
  /** Whether the edge gives way when it would close a cycle. */
  readonly optional: boolean;
}

export interface Order {
  readonly steps: ReadonlyMap<Manifest, Step>;
  /** Each knot of steps that wait for one another. */
  readonly cycles: readonly (readonly Step[])[];
}

/** The order in which a fleet's objects can be applied. It takes time in proportion to the objects and their needs. */
export const orderOf = derived((manifests: ManifestSet): Order => {
  const { steps, all } = linkedSteps(manifests);
  let sorted = components(all);
  const contested = sorted.filter(waitsForItself);
  for (const component of contested) {
    const members = new Set(component);
    for (const step of component) step.edges = step.edges.filter(({ to, optional }) => !optional || !members.has(to));
  }
  if (contested.length > 0) sorted = components(all);

  sorted.forEach((component) => {
    const level = component.reduce((highest, step) => step.edges.reduce(levelAfter, Math.max(highest, step.level)), 0);
    component.forEach((step) => (step.level = level));
  });
  return { steps, cycles: contested.length > 0 ? sorted.filter(waitsForItself) : [] };
});

function levelAfter(level: number, { to, wait }: Edge): number {
  return Math.max(level, wait ? to.level + 1 : to.level);
}

/** The objects that a step stands for. */
export function objectsOf(step: Step): Manifest[] {
  return step.manifest ? [step.manifest] : step.edges.flatMap(({ to }) => objectsOf(to));
}

/** The step of each object, and all steps with those of the groups. */
function linkedSteps(manifests: ManifestSet): { steps: Map<Manifest, Step>; all: Step[] } {
  const all: Step[] = [];
  const add = (manifest: Manifest | undefined, level: number, edges: Edge[]): Step =>
    all[all.push({ id: all.length, manifest, edges, level }) - 1];
  const steps = new Map<Manifest, Step>();
  manifests.objects.forEach((manifest) => steps.set(manifest, add(manifest, isFoundation(manifest) ? 0 : 1, [])));

  const groups = new Map<readonly Manifest[], Step>();
  const memberEdge = (member: Manifest): Edge => ({
    to: steps.get(member) as Step,
    reason: 'dependency',
    wait: false,
    optional: false,
  });
  const groupOf = (members: readonly Manifest[]): Step =>
    entryOf(groups, members, () => add(undefined, 0, members.map(memberEdge)));

  reportNeeds(manifests, (manifest, on, reason, wait, optional) => {
    const to = Array.isArray(on) ? groupOf(on) : steps.get(on as Manifest);
    if (to) steps.get(manifest)?.edges.push({ to, reason, wait, optional });
  });
  return { steps, all };
}

function waitsForItself(component: readonly Step[]): boolean {
  const members = component.length > 1 ? new Set(component) : undefined;
  return component.some((step) => step.edges.some(({ to, wait }) => wait && (members?.has(to) ?? to === step)));
}
