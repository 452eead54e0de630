import { createHash } from 'node:crypto';
import { listAt, textAt, valueAt } from '../../support/fields';

const MAX_NAME = 63;

/** Joins two parts as OLM does. Like OLM, it exceeds the limit by one if the parts fill it exactly. */
export function joinName(base: string, suffix: string): string {
  return `${base.length + suffix.length > MAX_NAME ? base.slice(0, MAX_NAME - 1 - suffix.length) : base}-${suffix}`;
}

export function accountOf(entry: unknown): string {
  return textAt(entry, 'serviceAccountName') || 'default';
}

/** The name of the role and the binding for one entry of a CSV's `permissions` or `clusterPermissions`. */
export function generatedName(csvName: string, entry: unknown): string {
  const digest = createHash('sha224').update(asGoWritesIt(entry)).digest('hex');
  return joinName(`${csvName}-${accountOf(entry)}`, BigInt(`0x${digest}`).toString(36));
}

function asGoWritesIt(entry: unknown): string {
  const rules = valueAt(entry, 'rules');
  const json = JSON.stringify({
    serviceAccountName: textAt(entry, 'serviceAccountName') ?? '',
    rules: Array.isArray(rules) ? rules.map(inFieldOrder) : null,
  });
  const escaped = json.replace(
    /[<>&\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${escaped}\n`;
}

function inFieldOrder(rule: unknown): object {
  // A bare `-` in YAML is null, which Go reads into a list of strings as the empty one.
  const texts = (field: string): unknown[] => listAt(rule, field).map((item) => item ?? '');
  const lists = ['apiGroups', 'resources', 'resourceNames', 'nonResourceURLs']
    .map((field) => [field, texts(field)] as const)
    .filter(([, items]) => items.length > 0);
  return { verbs: valueAt(rule, 'verbs') ? texts('verbs') : null, ...Object.fromEntries(lists) };
}
