import { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { entryOf } from '../maps';
import { derived } from '../on-first-use';
import { components } from './components';
import { isFoundation, type Need, needsLookup } from './needs';

/** An object in the order of application, or a group of objects that others need as a whole. */
export interface Step {
  readonly manifest?: Manifest;
  edges: Edge[];
  /** Objects are applied by rising level. Level 0 holds Namespaces and CRDs alone. */
  level: number;
}

export interface Edge extends Omit<Need, 'on'> {
  readonly to: Step;
}

export interface Order {
  readonly steps: ReadonlyMap<Manifest, Step>;
  /** Each knot of steps that wait for one another. */
  readonly cycles: readonly (readonly Step[])[];
}

/** The order in which a fleet's objects can be applied. It takes time in proportion to the objects and their needs. */
export const orderOf = derived((manifests: ManifestSet): Order => {
  const steps = linkedSteps(manifests);
  let sorted = components(steps.values());
  const contested = sorted.filter(waitsForItself);
  for (const component of contested) {
    const members = new Set(component);
    for (const step of component) step.edges = step.edges.filter(({ to, optional }) => !optional || !members.has(to));
  }
  if (contested.length > 0) sorted = components(steps.values());

  for (const component of sorted) {
    let level = 0;
    for (const step of component) {
      level = Math.max(level, step.level);
      for (const { to, wait } of step.edges) level = Math.max(level, wait ? to.level + 1 : to.level);
    }
    for (const step of component) step.level = level;
  }
  return { steps, cycles: contested.length > 0 ? sorted.filter(waitsForItself) : [] };
});

/** The objects that a step stands for. */
export function objectsOf(step: Step): Manifest[] {
  return step.manifest ? [step.manifest] : step.edges.flatMap(({ to }) => objectsOf(to));
}

function linkedSteps(manifests: ManifestSet): Map<Manifest, Step> {
  const steps = new Map<Manifest, Step>();
  for (const manifest of manifests.objects) {
    steps.set(manifest, { manifest, edges: [], level: isFoundation(manifest) ? 0 : 1 });
  }
  const groups = new Map<readonly Manifest[], Step>();
  const stepOf = (on: Need['on']): Step | undefined =>
    on instanceof Manifest
      ? steps.get(on)
      : entryOf(groups, on, () => ({
          level: 0,
          edges: on.map((member) => ({ to: stepOf(member) as Step, reason: 'dependency', wait: false })),
        }));

  const needsOf = needsLookup(manifests);
  for (const [manifest, { edges }] of steps) {
    for (const { on, reason, wait, optional } of needsOf(manifest)) {
      const to = stepOf(on);
      if (to) edges.push({ to, reason, wait, optional });
    }
  }
  return steps;
}

function waitsForItself(component: readonly Step[]): boolean {
  const members = component.length > 1 ? new Set(component) : undefined;
  return component.some((step) => step.edges.some(({ to, wait }) => wait && (members?.has(to) ?? to === step)));
}
