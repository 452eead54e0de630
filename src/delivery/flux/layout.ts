import { compareText } from '../../support/json';
import { groupBy } from '../../support/maps';
import { clusterOf, roleOf } from '../../views/stages';
import type { Fleet, Instructions, Layout } from '../fleet';
import { Patcher } from '../patches';
import { needsSops } from '../stage-files';
import { addKustomization, addStageFolder, addUnitFolder } from './folders';
import { Kustomizations } from './kustomizations';
import { type FluxSettings, FluxSourceKind } from './options';

/** A folder for each stage, and on each cluster that runs Flux a `_flux` folder that leads to them. */
export function fluxLayout(settings: FluxSettings): Layout {
  return (fleet, targets) => {
    const patcher = new Patcher('flux', settings.patches, fleet.ownObjects);
    const instructions = [...groupBy(targets, (target) => fleet.controllerOf(target))].map(([controller, reached]) =>
      addController(fleet, settings, patcher, controller, reached),
    );
    patcher.finish();
    return instructions;
  };
}

function addController(
  fleet: Fleet,
  settings: FluxSettings,
  patcher: Patcher,
  controller: string,
  targets: string[],
): Instructions {
  const { tree } = fleet;
  const kustomizations = new Kustomizations(fleet, settings);
  const folder = `${controller}/_flux`;
  const files: string[] = [];
  const write = (name: string, cluster: string, objects: object[]): void =>
    tree.addObjects(
      `${folder}/${name}.yaml`,
      objects.map((each) => patcher.patched(each, controller, cluster)),
    );
  const add = (name: string, cluster: string, objects: object[]): void => {
    files.push(`${name}.yaml`);
    write(name, cluster, objects);
  };

  add('_root', controller, [...(settings.source ? [settings.source] : []), kustomizations.root(folder)]);
  for (const unit of targets.flatMap((target) => fleet.unitsOf(target))) {
    for (const stage of unit.stages) addStageFolder(fleet, stage);
    if (unit.folder !== controller) addUnitFolder(tree, unit);
    const name = roleOf(unit).join('-');
    const ofStages = unit.stages.map((stage) => kustomizations.stage(stage));
    const cluster = kustomizations.remoteCluster(unit.target);
    if (cluster) {
      // These live in the Cluster's namespace. They are applied separately, since its absence would block the root.
      write(`${name}/stages`, unit.target, ofStages);
      addKustomization(tree, `${folder}/${name}`, ['stages.yaml']);
    }
    add(name, clusterOf(unit), cluster ? [kustomizations.workload(unit, cluster, `${folder}/${name}`)] : ofStages);
  }
  addKustomization(tree, folder, files.sort(compareText));
  addKustomization(tree, controller, ['_flux']);

  const encrypted = targets.flatMap((target) => fleet.stagesOf(target)).filter(needsSops);
  const keyNamespaces = new Set(encrypted.map((stage) => kustomizations.addressOf(stage).namespace));
  return {
    target: controller,
    command: 'kubectl apply --server-side -k <dir>',
    needs: needsOf(settings, [...keyNamespaces]),
  };
}

function needsOf(settings: FluxSettings, keyNamespaces: readonly string[]): string[] {
  const { namespace, source, sourceRef, secretName, sopsSecretName } = settings;
  const keys = keyNamespaces.map((each) =>
    sopsSecretName ? `Secret ${each}/${sopsSecretName}, the SOPS key` : "a SOPS key of Flux's own, or sopsSecretName",
  );
  return [
    `Flux ${sourceRef.kind === FluxSourceKind.OCI_REPOSITORY ? '2.6' : '2.5'} or later, and Namespace ${namespace}`,
    ...(source ? [] : [`${sourceRef.kind} ${sourceRef.namespace}/${sourceRef.name}`]),
    ...(secretName ? [`Secret ${namespace}/${secretName}, the repository's credentials`] : []),
    ...new Set(keys),
  ];
}
