import { objectAt } from '../manifests/fields';
import { compareText, type JsonObject } from '../manifests/json';
import type { Manifest } from '../manifests/manifest';
import { groupBy } from '../manifests/maps';
import { verbatimFile } from '../manifests/notes';
import { toYaml } from '../manifests/yaml-writer';
import type { FileTree } from './file-tree';
import { fileStemOf, slug, type Stage } from './stages';

/** The names of a stage's files. */
export interface StageFiles {
  readonly plain: readonly string[];
  readonly encrypted: readonly string[];
}

/** Adds a stage's objects to the tree: a file for each chart, and each encrypted file as it is. */
export function addStage(tree: FileTree, stage: Stage, render: (manifest: Manifest) => string): StageFiles {
  const plain: string[] = [];
  const encrypted: string[] = [];
  const bytesOf = ({ _source }: Manifest): Uint8Array | undefined => verbatimFile.on(_source.construct);
  for (const [source, objects] of groupBy(stage.objects, (manifest) => bytesOf(manifest) ?? fileStemOf(manifest))) {
    if (typeof source === 'string') {
      plain.push(`${source}.k8s.yaml`);
      tree.addYaml(`${stage.folder}/${source}.k8s.yaml`, objects.map(render));
    } else {
      const name = freeName(`${slug(objects[0].namespace ?? '')}_${slug(objects[0].name)}`, encrypted);
      encrypted.push(name);
      tree.add(`${stage.folder}/${name}`, source);
    }
  }
  return { plain: plain.sort(compareText), encrypted: encrypted.sort(compareText) };
}

/** Whether SOPS has encrypted the object, so that any change to its file would fail the integrity check. */
export function isEncrypted({ json }: Manifest): boolean {
  return json.sops !== undefined;
}

export function annotationOf({ json }: Manifest, key: string): unknown {
  return objectAt(json, 'metadata.annotations')?.[key];
}

/** An object's YAML with further annotations. The manifest itself stays as it is. */
export function annotatedYaml(manifest: Manifest, added: JsonObject): string {
  const { json } = manifest;
  if (Object.keys(added).length === 0 || isEncrypted(manifest)) return toYaml(json);
  const { annotations, ...metadata } = objectAt(json, 'metadata') ?? {};
  return toYaml({ ...json, metadata: { annotations: { ...(annotations as JsonObject), ...added }, ...metadata } });
}

function freeName(stem: string, taken: readonly string[], attempt = 1): string {
  const name = `${stem}${attempt > 1 ? `_${attempt}` : ''}.sops.yaml`;
  return taken.includes(name) ? freeName(stem, taken, attempt + 1) : name;
}
