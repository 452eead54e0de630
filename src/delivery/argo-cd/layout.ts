import type { Manifest } from '../../manifests/manifest';
import { compareText, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';
import { listed } from '../../support/wording';
import { clusterOf, roleOf, type Unit } from '../../views/stages';
import { sizeOf } from '../file-tree';
import type { Fleet, Instructions, Layout } from '../fleet';
import { Patcher } from '../patches';
import { treePath } from '../repository';
import { addStage } from '../stage-files';
import { syncAnnotations } from './annotations';
import { project, rootApplication, unitApplication } from './applications';
import type { ArgoCdSettings, PlacedSettings } from './options';
import { earlyWaves } from './waves';

/** The bytes of manifests that Argo CD reads for one Application. */
const DEFAULT_SIZE_LIMIT = 10e6;

/** A folder for each unit, and on each cluster that runs Argo CD an `_argocd` folder that leads to them. */
export function argoCdLayout(settings: ArgoCdSettings): Layout {
  return (fleet, targets) => {
    const patcher = new Patcher('argoCd', settings.patches ?? [], fleet.ownObjects);
    const placed = (): PlacedSettings => ({ ...settings, path: treePath(settings, fleet.outdir) });
    const instructions = [...groupBy(targets, (target) => settings.hub ?? fleet.controllerOf(target))].map(
      ([controller, reached]) => addController(fleet, placed(), patcher, controller, reached),
    );
    patcher.finish();
    return instructions;
  };
}

function addController(
  fleet: Fleet,
  settings: PlacedSettings,
  patcher: Patcher,
  controller: string,
  targets: string[],
): Instructions {
  const folder = `${controller}/_argocd`;
  const remotes = targets.filter((target) => target !== controller).sort(compareText);
  const units = targets.flatMap((target) => fleet.unitsOf(target));
  const ownFiles: string[] = [];
  const sources = new Map([[folder, ownFiles]]);
  const add = (name: string, cluster: string, objects: object[]): void => {
    ownFiles.push(`${folder}/${name}.yaml`);
    fleet.tree.addObjects(
      `${folder}/${name}.yaml`,
      objects.map((each) => patcher.patched(each, controller, cluster)),
    );
  };

  add('_root', controller, [
    ...(settings.existingProject ? [] : [project(settings, remotes)]),
    rootApplication(settings, folder),
  ]);
  for (const unit of units) {
    sources.set(unit.folder, addUnit(fleet, unit));
    add(roleOf(unit).join('-'), clusterOf(unit), [unitApplication(settings, unit, unit.target !== controller)]);
  }

  const needs = [
    `Argo CD 3.2 or later in ${settings.namespace}, with access to ${settings.repositoryUrl}`,
    ...(settings.existingProject ? [`AppProject ${settings.namespace}/${settings.existingProject}`] : []),
    ...(remotes.length > 0 ? [`these clusters registered with Argo CD by name: ${listed(remotes, 10)}`] : []),
    ...sizeNeeds(fleet, sources),
  ];
  return { target: controller, command: 'kubectl apply --server-side -f <dir>/_argocd/_root.yaml', needs };
}

/** Adds a unit's stages to the tree, and returns the paths of their files. */
function addUnit(fleet: Fleet, unit: Unit): string[] {
  const waves = earlyWaves(fleet, unit);
  const annotate = (manifest: Manifest): JsonObject => syncAnnotations(fleet, manifest, waves.get(manifest));
  return unit.stages.flatMap((stage) => addStage(fleet, stage, annotate).map((name) => `${stage.folder}/${name}`));
}

/** Asks for a higher limit if the files that one Application reads, given by its folder, are over the default. */
function sizeNeeds({ tree }: Fleet, sources: ReadonlyMap<string, readonly string[]>): string[] {
  const [largest] = [...sources]
    .map(([folder, paths]) => ({
      folder,
      bytes: paths.reduce((sum, path) => sum + sizeOf(tree.files.get(path)), 0),
    }))
    .sort((a, b) => b.bytes - a.bytes);
  if (largest.bytes <= DEFAULT_SIZE_LIMIT) return [];
  return [
    `reposerver.max.combined.directory.manifests.size of ${Math.ceil(largest.bytes / 1e6)}M or more in the ConfigMap ` +
      `argocd-cmd-params-cm: with the default of 10M, Argo CD reads nothing of the folder ${largest.folder}`,
  ];
}
