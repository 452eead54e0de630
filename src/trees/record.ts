import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../files/input-error';
import { MAX_FILE_BYTES, readText } from '../files/text-file';
import { CRD } from '../kubernetes/kinds';
import { identityOf, type Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import type { Target } from '../manifests/target';
import { listAt, textAt, valueAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';

/** The record's name, at the top of a synthesized tree. No cluster's name starts with an underscore. */
export const RECORD_FILE = '_fleet.json';

const FORMAT = 1;
const MAX_RECORD_BYTES = 4 * MAX_FILE_BYTES;

/** Whether a path stays below its folder on every platform. */
export function isPathBelow(path: unknown): boolean {
  return typeof path === 'string' && /^\w[\w.-]*(\/\w[\w.-]*)*$/.test(path);
}

/** An object that will exist on a target, reduced to what identifies it. */
export interface RecordedProvision {
  readonly target: string;
  readonly object: JsonObject;
  /** The key of the written object that brings it about. */
  readonly by?: string;
}

export interface RecordedSuppression {
  /** The key of the object. */
  readonly object: string;
  readonly rule: string;
  readonly reason: string;
}

/** What a tree's files cannot say about themselves. */
export interface FleetRecord {
  /** The files that synthesis wrote, and so may remove. */
  readonly files: readonly string[];
  readonly targets: readonly Target[];
  readonly provided: readonly RecordedProvision[];
  readonly suppressions: readonly RecordedSuppression[];
}

const hasText = (entry: unknown, ...fields: string[]): boolean =>
  fields.every((field) => textAt(entry, field) !== undefined);
const mayHaveText = (entry: unknown, ...fields: string[]): boolean =>
  fields.every((field) => valueAt(entry, field) === undefined || hasText(entry, field));

const SOUND_ENTRY: Readonly<Record<keyof FleetRecord, (entry: unknown) => boolean>> = {
  files: isPathBelow,
  targets: (entry) => hasText(entry, 'name') && mayHaveText(entry, 'kubernetesVersion', 'olm'),
  provided: (entry) => hasText(entry, 'target') && isObject(valueAt(entry, 'object')) && mayHaveText(entry, 'by'),
  suppressions: (entry) => hasText(entry, 'object', 'rule', 'reason'),
};
const SECTIONS = Object.keys(SOUND_ENTRY) as (keyof FleetRecord)[];

/** Names an object across a whole fleet. */
export function recordKey({ target, groupKind, namespace, name }: Manifest): string {
  return `${target.name} ${identityOf(groupKind, namespace, name)}`;
}

export function recordOf(
  manifests: ManifestSet,
  files: readonly string[],
  suppressed: readonly { readonly rule: string; readonly reason: string; readonly object: Manifest }[],
): FleetRecord {
  return {
    files,
    targets: manifests.targets.map(({ name, kubernetesVersion, olm }) => ({ name, kubernetesVersion, olm })),
    provided: manifests.provided.map((manifest) => ({
      target: manifest.target.name,
      object: outlineOf(manifest),
      by: manifest._source.providedBy && recordKey(manifest._source.providedBy),
    })),
    suppressions: suppressed.map(({ object, rule, reason }) => ({ object: recordKey(object), rule, reason })),
  };
}

/** Sorted, with an entry a line, so that two branches' changes to it merge. */
export function formatRecord(record: FleetRecord): string {
  const sections = SECTIONS.map((section) => {
    const sorted = record[section].map((entry) => JSON.stringify(entry)).sort();
    const entries = sorted.filter((entry, index) => entry !== sorted[index - 1]);
    return `  "${section}": [${entries.length > 0 ? '\n    ' : ''}${entries.join(',\n    ')}\n  ]`;
  });
  return `{\n  "format": ${FORMAT},\n${sections.join(',\n')}\n}\n`;
}

/** The record of the tree whose top is `folder`, if there is one. */
export function readRecord(folder: string): FleetRecord | undefined {
  const path = join(folder, RECORD_FILE);
  if (!existsSync(path)) return undefined;
  const damaged = (how: string): InputError =>
    new InputError(
      path,
      `this record is damaged: ${how}. Restore it from git, or delete the tree and synthesize again.`,
    );

  const text = readText(path, MAX_RECORD_BYTES);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged('it is not JSON');
  }
  const format = valueAt(json, 'format');
  if (typeof format === 'number' && format > FORMAT) {
    throw new InputError(path, `a later release wrote this tree, in format ${format}. Upgrade cdk8s-preprovisioned.`);
  }
  if (format !== FORMAT) throw damaged('it names no known format');
  for (const section of SECTIONS) {
    if (!Array.isArray(valueAt(json, section))) throw damaged(`it has no list of ${section}`);
    const index = listAt(json, section).findIndex((entry) => !SOUND_ENTRY[section](entry));
    if (index >= 0) throw damaged(`${section}[${index}] is not an entry that synthesis writes`);
  }
  return json as FleetRecord;
}

/** A CRD is also known by the kind that it defines. Its schemas stay out, like every other object's content. */
function outlineOf({ apiVersion, kind, groupKind, namespace, name, json }: Manifest): JsonObject {
  const outline = { apiVersion, kind, metadata: { name, namespace } };
  if (groupKind !== CRD || !isObject(json.spec)) return outline;
  const spec = {
    group: textAt(json, 'spec.group'),
    names: { kind: textAt(json, 'spec.names.kind'), plural: textAt(json, 'spec.names.plural') },
    scope: textAt(json, 'spec.scope'),
    versions: listAt(json, 'spec.versions').map((version) => ({
      name: textAt(version, 'name'),
      served: valueAt(version, 'served'),
    })),
  };
  return { ...outline, spec };
}
