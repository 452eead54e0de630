import { isBuiltInGroup } from '../../../kubernetes/kind-catalog';
import { groupOf } from '../../../kubernetes/kinds';
import { POD_PLACES } from '../../../kubernetes/pod-places';
import { textAt } from '../../../support/fields';
import type { HeldObject } from '../../../views/addons/payloads';

export const HOOK = 'metadata.annotations["helm.sh/hook"]';
export const WITHOUT_HOOKS =
  "Remove it, or render the chart with helmFlags: ['--no-hooks'], or ['--skip-tests'] for a test.";

type Hook = Pick<HeldObject, 'groupKind' | 'json'>;

/** Whether creating an object starts something: it is a workload or a custom resource. */
export function runsSomething({ groupKind, json }: Hook): boolean {
  return POD_PLACES.has(groupKind) || !isBuiltInGroup(groupOf(textAt(json, 'apiVersion') ?? ''));
}

/** Returns the events at which Helm creates an object that runs something. */
export function hookEvents(object: Hook): string[] {
  const hook = textAt(object.json, HOOK);
  return hook && runsSomething(object) ? (hook.toLowerCase().match(/[^\s,]+/g) ?? []) : [];
}

/** Whether a tool that knows no hooks, and so creates the object with the others, does so at the wrong time. */
export function skipsInstall(events: readonly string[]): boolean {
  return events.length > 0 && !events.some((event) => event.endsWith('-install'));
}
