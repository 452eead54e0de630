import { posix } from 'node:path';
import { toYaml } from '../../files/yaml-writer';
import { groupOf } from '../../kubernetes/kinds';
import { FLUX_PRUNE } from '../../manifests/guards';
import type { Manifest } from '../../manifests/manifest';
import { textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { Stage, Unit } from '../../views/stages';
import type { FileTree } from '../file-tree';
import type { Fleet } from '../fleet';
import { addStage, annotationOf, isUntouchable } from '../stage-files';

const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

/** Lists a folder's resources. Without the list Flux would also apply whatever else lies below the folder. */
export function addKustomization(tree: FileTree, folder: string, resources: string[], patches: object[] = []): void {
  const type = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization' };
  tree.addObjects(`${folder}/kustomization.yaml`, [{ ...type, resources, ...(patches.length > 0 && { patches }) }]);
}

export function addStageFolder(fleet: Fleet, stage: Stage): void {
  addStageKustomization(fleet, stage, addStage(fleet, stage, substitution));
}

/** Lists a stage's files, with patches for what Flux needs and the files do not or cannot say. */
export function addStageKustomization(fleet: Fleet, stage: Stage, files: string[]): void {
  const guarded = fleet.guarded();
  const patches = stage.objects.flatMap((manifest) => [
    ...(manifest.namespace && !textAt(manifest.json, 'metadata.namespace') ? [namespacePatch(manifest)] : []),
    ...(isUntouchable(manifest) && guarded.has(manifest) ? [guardPatch(manifest)] : []),
  ]);
  addKustomization(fleet.tree, stage.folder, files, patches);
}

/** Lets `kubectl apply -k` take a unit alone, with the shared Namespace that it lives in. */
export function addUnitFolder(tree: FileTree, { folder, target, stages }: Unit): void {
  const shared = stages.flatMap(({ after }) =>
    [...after].filter(({ level, unit }) => level === 0 && unit.target === target),
  );
  const resources = [...new Set([...shared, ...stages])].map((stage) =>
    posix.relative(`/${folder}`, `/${stage.folder}`),
  );
  addKustomization(tree, folder, resources);
}

function substitution(manifest: Manifest): JsonObject {
  const isAtRisk = holdsVariable(manifest.json) && annotationOf(manifest, SUBSTITUTE) === undefined;
  return isAtRisk ? { [SUBSTITUTE]: 'disabled' } : {};
}

function holdsVariable(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('${');
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsVariable);
}

/** kubectl puts an object that names no namespace in `default`. Flux refuses it. */
function namespacePatch(manifest: Manifest): object {
  const patch = JSON.stringify([{ op: 'add', path: '/metadata/namespace', value: manifest.namespace }]);
  return { target: selectorOf(manifest), patch };
}

function guardPatch(manifest: Manifest): object {
  const { apiVersion, kind, name } = manifest;
  const patch = toYaml({ apiVersion, kind, metadata: { annotations: { [FLUX_PRUNE]: 'disabled' }, name } });
  return { target: selectorOf(manifest), patch };
}

/** kustomize reads each value as a regular expression. */
function selectorOf({ apiVersion, kind, namespace, name }: Manifest): object {
  return { group: groupOf(apiVersion) || undefined, kind, name: name.replace(/[^\w:-]/g, '\\$&'), namespace };
}
