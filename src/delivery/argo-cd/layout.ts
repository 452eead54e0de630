import { compareText } from '../../support/json';
import { groupBy } from '../../support/maps';
import { listed } from '../../support/wording';
import type { Fleet, Instructions, Layout } from '../fleet';
import { treePath } from '../repository';
import { addStage, annotatedYaml, needsSops } from '../stage-files';
import { roleOf, type Unit } from '../stages';
import { syncAnnotations } from './annotations';
import { project, rootApplication, unitApplication } from './applications';
import type { ArgoCdSettings, PlacedSettings } from './options';

/** A folder for each unit, and on each cluster that runs Argo CD an `_argocd` folder that leads to them. */
export function argoCdLayout(settings: ArgoCdSettings): Layout {
  return (fleet, targets) =>
    [...groupBy(targets, (target) => settings.hub ?? fleet.controllerOf(target))].map(([controller, reached]) =>
      addController(fleet, { ...settings, path: treePath(settings, fleet.outdir) }, controller, reached),
    );
}

function addController(fleet: Fleet, settings: PlacedSettings, controller: string, targets: string[]): Instructions {
  const folder = `${controller}/_argocd`;
  const remotes = targets.filter((target) => target !== controller).sort(compareText);
  const units = targets.flatMap((target) => fleet.unitsOf(target));
  fleet.tree.addObjects(`${folder}/_root.yaml`, [
    ...(settings.existingProject ? [] : [project(settings, remotes)]),
    rootApplication(settings, folder),
  ]);
  for (const unit of units) {
    addUnit(fleet, unit);
    const application = unitApplication(settings, unit, unit.target !== controller);
    fleet.tree.addObjects(`${folder}/${roleOf(unit).join('-')}.yaml`, [application]);
  }

  const encrypted = units.some(({ stages }) => stages.some(needsSops));
  const needs = [
    `Argo CD in ${settings.namespace}, with access to ${settings.repositoryUrl}`,
    ...(settings.existingProject ? [`AppProject ${settings.namespace}/${settings.existingProject}`] : []),
    ...(remotes.length > 0 ? [`these clusters registered with Argo CD by name: ${listed(remotes, 10)}`] : []),
    ...(encrypted ? ['a plugin that decrypts SOPS files, which Argo CD cannot do itself'] : []),
  ];
  return { target: controller, command: 'kubectl apply --server-side -f <dir>/_argocd/_root.yaml', needs };
}

/** The first ordinary stage is wave 0, the default, so most objects need no annotation. */
function addUnit(fleet: Fleet, { stages }: Unit): void {
  let wave = stages[0].level === 0 ? -1 : 0;
  for (const stage of stages) {
    addStage(fleet.tree, stage, (manifest) => annotatedYaml(manifest, syncAnnotations(fleet, manifest, wave)));
    wave++;
  }
}
