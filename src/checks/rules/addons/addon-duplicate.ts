import { isDeepStrictEqual } from 'node:util';
import { identityOf } from '../../../manifests/manifest';
import { isObject } from '../../../support/json';
import { derived } from '../../../support/on-first-use';
import { installed } from '../../../views/addons/installed';
import type { Contents, HeldObject, Payload } from '../../../views/addons/payloads';
import { type IRule, Severity, type Violation } from '../../rule';
import { violationOf } from './complaints';

const identity = derived(({ groupKind, namespace, name }: HeldObject) => identityOf(groupKind, namespace, name));

const repeatsAnObject = derived(({ objects }: Contents) => new Set(objects.map(identity)).size < objects.length);

function mayConflict(addons: readonly Payload[]): boolean {
  return addons.length > 1 || addons.some(({ contents }) => repeatsAnObject(contents));
}

function contradict(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return !isDeepStrictEqual(a, b);
  return Object.keys(a).some((key) => Object.hasOwn(b, key) && contradict(a[key], b[key]));
}

function conflictsIn(addons: readonly Payload[]): Violation[] {
  const violations: Violation[] = [];
  const first = new Map<string, [HeldObject, Payload]>();
  for (const payload of addons) {
    for (const held of payload.contents.objects) {
      const earlier = first.get(identity(held));
      if (!earlier) first.set(identity(held), [held, payload]);
      else if (held.name && !isDeepStrictEqual(held.json, earlier[0].json)) {
        const where = `${earlier[1].holder.name} (${earlier[0].originOf()})`;
        const message = `It is also in ${where}, with other content. Which of the two the cluster keeps is left to chance.`;
        const severity = contradict(held.json, earlier[0].json) ? Severity.ERROR : Severity.WARNING;
        violations.push(violationOf(payload, { held, message, fix: 'Keep one of them.', severity }));
      }
    }
  }
  return violations;
}

export const addonDuplicate: IRule = {
  id: 'addon-duplicate',
  severity: Severity.ERROR,
  summary: "A cluster's addons do not hold two versions of one object. Where no field has two values, it is a warning.",
  check: (manifests) => installed(manifests).flatMap(({ addons }) => (mayConflict(addons) ? conflictsIn(addons) : [])),
};
