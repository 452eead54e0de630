import { CRD } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { MANAGEMENT, placementOf } from '../manifests/target';
import { listAt, textAt, valueAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { entryOf } from '../support/maps';
import {
  clusterOfFile,
  FORMAT,
  type ImageRole,
  pathOfPart,
  type RecordedFile,
  type RecordHead,
  recordKey,
  type RecordPart,
} from './record';

type GrowingPart = { -readonly [Section in keyof RecordPart]: NonNullable<RecordPart[Section]>[number][] };

/** The parts of a fleet's record, by their paths. */
export function recordPartsOf(
  manifests: ManifestSet,
  files: readonly RecordedFile[],
  suppressed: readonly { readonly rule: string; readonly reason: string; readonly object: Manifest }[],
  upgrades: readonly { readonly object: Manifest; readonly from: string }[] = [],
  enforced: readonly { readonly rule: string; readonly object?: Manifest }[] = [],
  images: readonly { readonly object: Manifest; readonly image: string; readonly role: ImageRole }[] = [],
): Map<string, RecordPart> {
  const parts = new Map<string, GrowingPart>();
  const partOf = (cluster: string): GrowingPart =>
    entryOf(parts, pathOfPart(cluster), () => ({ files: [], targets: [], provided: [], suppressions: [] }));
  // Every tree has this part, so that a reader can tell a lost folder from an empty fleet.
  partOf(MANAGEMENT);
  const clusters = new Set(manifests.targets.map(({ name }) => name));
  for (const file of files) partOf(clusterOfFile(file.path, clusters)).files.push(file);
  for (const { name, kubernetesVersion, olm } of manifests.targets) {
    partOf(name).targets.push({ name, kubernetesVersion, olm });
  }
  const outlines = new Map<object, JsonObject>();
  for (const manifest of manifests.provided) {
    const { providedBy } = manifest._source;
    const provision = {
      target: manifest.target.name,
      object: entryOf(outlines, manifest.json, () => outlineOf(manifest)),
      by: providedBy && recordKey(providedBy),
    };
    partOf(clusterOfObject(manifest)).provided.push(provision);
  }
  for (const { object, rule, reason } of suppressed) {
    partOf(clusterOfObject(object)).suppressions.push({ object: recordKey(object), rule, reason });
  }
  for (const { object, from } of upgrades) {
    (partOf(clusterOfObject(object)).upgrades ??= []).push({ object: recordKey(object), from });
  }
  for (const { rule, object } of enforced) {
    const part = partOf(object ? clusterOfObject(object) : MANAGEMENT);
    (part.enforced ??= []).push({ rule, object: object && recordKey(object) });
  }
  for (const { object, image, role } of images) {
    (partOf(clusterOfObject(object)).images ??= []).push({ object: recordKey(object), image, role });
  }
  return parts;
}

export function formatHead({ reserved, unfinished }: RecordHead): string {
  return `{\n  "format": ${FORMAT},\n${formatSections({ reserved, ...(unfinished && { unfinished }) })}\n}\n`;
}

export function formatPart(part: RecordPart): string {
  return `{\n${formatSections({ ...part })}\n}\n`;
}

/** Sorted, with an entry a line, so that two branches' changes to it merge. */
function formatSections(sections: Readonly<Record<string, readonly unknown[]>>): string {
  const texts = Object.entries(sections).map(([section, list]) => {
    const entries = [...new Set(list.map((entry) => JSON.stringify(entry)))].sort();
    return `  "${section}": [${entries.length > 0 ? '\n    ' : ''}${entries.join(',\n    ')}\n  ]`;
  });
  return texts.join(',\n');
}

/** The stack that an object belongs to, or else its target. */
function clusterOfObject({ target, _source: { construct } }: Manifest): string {
  return (construct && placementOf(construct).creates) ?? target.name;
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
