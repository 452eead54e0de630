import { verbatimFile } from '../core/notes';
import { isSopsEncrypted } from '../inputs/encrypted-secret';
import { ARGO_GUARD, ARGO_SYNC_OPTIONS, FLUX_PRUNE, holdsState, optionsIn } from '../manifests/guards';
import type { Manifest } from '../manifests/manifest';
import { objectAt } from '../support/fields';
import { compareText, type JsonObject } from '../support/json';
import { groupBy } from '../support/maps';
import type { Stage } from '../views/stages';
import type { Fleet } from './fleet';
import { fileNameOf, slug } from './names';

export const SOPS_SUFFIX = '.sops.yaml';

/**
 * Adds a stage's objects to the tree, and gives the names of their files: one a chart, and each copied file.
 * `annotate` gives the annotations that a tool needs beside the guards.
 */
export function addStage(fleet: Fleet, stage: Stage, annotate?: (manifest: Manifest) => JsonObject): string[] {
  const { tree } = fleet;
  const render = (manifest: Manifest): JsonObject =>
    annotated(manifest, { ...annotate?.(manifest), ...pruneMark(fleet, manifest) });
  const names: string[] = [];
  for (const [source, objects] of groupBy(stage.objects, (manifest) => bytesOf(manifest) ?? fileNameOf(manifest))) {
    const name = typeof source === 'string' ? source : nameOfCopy(objects[0], names);
    if (typeof source === 'string') tree.addObjects(`${stage.folder}/${name}`, objects.map(render));
    else tree.add(`${stage.folder}/${name}`, source);
    tree.objects.set(`${stage.folder}/${name}`, objects);
    names.push(name);
  }
  return names.sort(compareText);
}

export function needsSops({ objects }: Stage): boolean {
  return objects.some(({ json }) => isSopsEncrypted(json));
}

/** Whether the object's file cannot take an annotation, because it is copied or its content is signed. */
export function isUntouchable(manifest: Manifest): boolean {
  return bytesOf(manifest) !== undefined || isSopsEncrypted(manifest.json);
}

export function annotationOf({ json }: Manifest, key: string): unknown {
  return objectAt(json, 'metadata.annotations')?.[key];
}

/** Returns one of Argo CD's annotations with more options. Those that the object already has take precedence. */
export function withOptions(manifest: Manifest, key: string, options: readonly string[]): JsonObject {
  const nameOf = (option: string): string => option.split('=', 1)[0];
  const written = optionsIn(annotationOf(manifest, key));
  const missing = options.filter((option) => !written.map(nameOf).includes(nameOf(option)));
  return missing.length > 0 ? { [key]: [...written, ...missing].join(',') } : {};
}

/**
 * Every tool's tree has both guards, because a Flux or Argo CD that is still running after a move goes on reading
 * the stage folders. A freed object says so, since an annotation that is left out stays while another tool owns it.
 */
function pruneMark(fleet: Fleet, manifest: Manifest): JsonObject {
  if (fleet.guarded().has(manifest)) {
    return { ...withOptions(manifest, ARGO_SYNC_OPTIONS, ARGO_GUARD), [FLUX_PRUNE]: 'disabled' };
  }
  return holdsState(manifest) ? { [FLUX_PRUNE]: 'enabled' } : {};
}

/** An object with further annotations. The manifest itself stays as it is. */
function annotated(manifest: Manifest, added: JsonObject): JsonObject {
  const { json } = manifest;
  if (Object.keys(added).length === 0 || isUntouchable(manifest)) return json;
  const { annotations, ...metadata } = objectAt(json, 'metadata') ?? {};
  return { ...json, metadata: { annotations: { ...(annotations as JsonObject), ...added }, ...metadata } };
}

function bytesOf({ _source }: Manifest): Uint8Array | undefined {
  return verbatimFile.on(_source.construct);
}

function nameOfCopy(manifest: Manifest, taken: readonly string[], attempt = 1): string {
  const stem = [slug(manifest.namespace ?? ''), slug(manifest.name), ...(attempt > 1 ? [attempt] : [])].join('_');
  const name = stem + (isSopsEncrypted(manifest.json) ? SOPS_SUFFIX : '.k8s.yaml');
  return taken.includes(name) ? nameOfCopy(manifest, taken, attempt + 1) : name;
}
