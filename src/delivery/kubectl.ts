import { CRD, groupOf } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import { compareText } from '../support/json';
import { groupBy } from '../support/maps';
import { shellWord } from '../support/shell';
import { NOTICE } from '../trees/record';
import type { Stage } from '../views/stages';
import { clusterGuard } from './cluster-guard';
import type { Fleet, Instructions, Layout } from './fleet';
import { addStageKustomization } from './flux/folders';
import { applyWithRemovals, removalFunctions } from './kubectl-removals';
import { fileNameOf, NAMESPACES_FILE } from './names';
import { readyCondition } from './readiness';
import { addStage, needsSops, SOPS_SUFFIX } from './stage-files';

/** Server-side, because a client-side apply fails on an object above 256 KiB. */
const APPLY = 'kubectl "$@" apply --server-side --force-conflicts';

const PREAMBLE = `#!/bin/sh
${NOTICE}#
# Applies this folder stage by stage. Arguments go to kubectl: sh apply.sh --context NAME
# WAIT is how long to wait for each object that a later stage needs. WAIT=no waits for CRDs alone.
# It refuses any cluster but its own. CONFIRM=CLUSTER@URL says that a tunnel or a proxy leads there.
set -eu
dir=$(dirname -- "$0")
case $dir in *[,\\"]*)
  echo 'kubectl cannot read a path with a comma or a double quote. Run this script from its own folder.' >&2
  exit 1 ;;
esac
WAIT="\${WAIT:-30m}"
`;

/** Staged folders, and for each target a script that applies them in order. */
export const kubectlLayout: Layout = (fleet, targets) => targets.map((target) => addTarget(fleet, target));

function addTarget(fleet: Fleet, target: string): Instructions {
  const stages = fleet.stagesOf(target);
  const commands = new Map(stages.map((stage) => [stage, applyCommands(stage, addFolder(fleet, stage))]));
  stages.sort((a, b) => a.level - b.level || compareText(a.folder, b.folder));
  const paragraphs = [...groupBy(stages, ({ level }) => level).values()].map((together) => {
    const applies = together.flatMap((stage) => commands.get(stage) ?? []);
    const awaited = together.flatMap(({ objects }) => objects.filter((each) => fleet.staging.awaited.has(each)));
    return `\n${[...applies, ...awaited.flatMap(waitCommands)].join('\n')}\n`;
  });
  const functions = removalFunctions(
    stages.flatMap(({ objects }) => objects),
    APPLY,
  );
  fleet.tree.add(`${target}/apply.sh`, PREAMBLE + clusterGuard(fleet, target) + functions + paragraphs.join(''));
  return {
    target,
    command: 'sh <dir>/apply.sh',
    needs: stages.some(needsSops) ? ['sops, with the key of the encrypted files'] : [],
  };
}

/** An encrypted file cannot take Flux's guard, so its folder gets the patch for a Flux that still reads it. */
function addFolder(fleet: Fleet, stage: Stage): string[] {
  const files = addStage(fleet, stage);
  if (files.some((name) => name.endsWith(SOPS_SUFFIX))) addStageKustomization(fleet, stage, files);
  return files;
}

function applyCommands({ folder, objects, unit }: Stage, files: readonly string[]): string[] {
  const path = `"$dir"/${folder.slice(unit.target.length + 1)}`;
  if (!files.some((name) => name === NAMESPACES_FILE || name.endsWith(SOPS_SUFFIX))) {
    return applyWithRemovals(path, objects, APPLY);
  }
  return files.flatMap((name) => {
    // The server rewrites a Namespace that has only a name on its second server-side apply.
    if (name === NAMESPACES_FILE) return `kubectl "$@" apply -f ${path}/${name}`;
    return name.endsWith(SOPS_SUFFIX)
      ? `sops --decrypt ${path}/${name} | ${APPLY} -f -`
      : applyWithRemovals(
          `${path}/${name}`,
          objects.filter((each) => fileNameOf(each) === name),
          APPLY,
        );
  });
}

function waitCommands(manifest: Manifest): string[] {
  const condition = readyCondition(manifest);
  if (condition === undefined) return [];
  const { apiVersion, kind, namespace, name } = manifest;
  // Conditions differ between versions, so ask for the one that was written.
  const group = groupOf(apiVersion);
  const resource = `${kind.toLowerCase()}.${apiVersion.slice(group.length + 1)}.${group}/${name}`;
  const words = [resource, ...(namespace ? [`--namespace=${namespace}`] : []), `--for=condition=${condition}`];
  const wait = `kubectl "$@" wait ${words.map(shellWord).join(' ')}`;
  return [manifest.groupKind === CRD ? `${wait} --timeout=2m` : `[ "$WAIT" = no ] || ${wait} --timeout="$WAIT"`];
}
