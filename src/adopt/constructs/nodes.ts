import { TaintEffect } from '../../cluster';
import type { ApiServerSetup } from '../../cluster/node/api-server';
import { pairList } from '../../cluster/node/flags';
import { routeNodeLabels } from '../../cluster/node/labels';
import { PROVIDER_FLAGS } from '../../cluster/node/node-model';
import { listAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { without } from '../as-written';
import { fingerprint } from '../json-diff';
import type { SideFiles } from '../program/side-files';
import { kubeletConfigOf } from './kubelet-config';
import { nodeFiles } from './node-files';
import { enumMember, filled, textMapAt, unless } from './values';

/** What a kubeadm spec puts on a host, and no prop has accounted for yet. */
export interface HostSetup {
  readonly files: readonly unknown[];
  readonly preKubeadmCommands: readonly string[];
  readonly postKubeadmCommands: readonly string[];
  readonly skipPhases: readonly string[];
  /** Those of the API server. */
  readonly args: Readonly<Record<string, string>>;
  readonly volumes: readonly unknown[];
}

export function hostSetupOf(kubeadm: unknown): HostSetup {
  // `registrationProps` accounts for this one.
  const kubeletPatch = kubeletConfigOf(kubeadm)?.file;
  return {
    files: listAt(kubeadm, 'files').filter((file) => file !== kubeletPatch),
    skipPhases: textsAt(kubeadm, 'initConfiguration.skipPhases[]'),
    preKubeadmCommands: textsAt(kubeadm, 'preKubeadmCommands[]'),
    postKubeadmCommands: textsAt(kubeadm, 'postKubeadmCommands[]'),
    args: textMapAt(kubeadm, 'clusterConfiguration.apiServer.extraArgs'),
    volumes: listAt(kubeadm, 'clusterConfiguration.apiServer.extraVolumes'),
  };
}

function isIn(items: readonly unknown[]): (item: unknown) => boolean {
  const known = new Set(items.map(fingerprint));
  return (item) => known.has(fingerprint(item));
}

/** Returns the setup without what a feature writes, or undefined if the feature writes something it lacks. */
export function lessFeature(setup: HostSetup, feature: Partial<ApiServerSetup>): HostSetup | undefined {
  const { args = {}, volumes = [], preKubeadmCommands = [], postKubeadmCommands = [], skipPhases = [] } = feature;
  let fits = !feature.problems?.length && Object.entries(args).every(([name, value]) => setup.args[name] === value);
  const less = <T>(items: readonly T[], given: readonly unknown[]): T[] => {
    fits &&= given.every(isIn(items));
    return items.filter((item) => !isIn(given)(item));
  };
  const rest = {
    files: less(setup.files, feature.files?.map(({ _model }) => _model) ?? []),
    preKubeadmCommands: less(setup.preKubeadmCommands, preKubeadmCommands),
    postKubeadmCommands: less(setup.postKubeadmCommands, postKubeadmCommands),
    skipPhases: less(setup.skipPhases, skipPhases),
    args: without(setup.args, (name) => Object.hasOwn(args, name)),
    volumes: less(setup.volumes, volumes),
  };
  return fits ? rest : undefined;
}

/** Returns the files and leading commands that all pools share. They go on the stack, so new pools get them. */
export function sharedSetup([first, ...others]: readonly HostSetup[]): HostSetup {
  const start = (list: 'postKubeadmCommands' | 'preKubeadmCommands'): string[] => {
    const end = first[list].findIndex((command, index) => others.some((other) => other[list][index] !== command));
    return first[list].slice(0, end < 0 ? undefined : end);
  };
  if (others.length === 0) return hostSetupOf({});
  return {
    ...hostSetupOf({}),
    files: others.reduce((files, other) => files.filter(isIn(other.files)), first.files),
    preKubeadmCommands: start('preKubeadmCommands'),
    postKubeadmCommands: start('postKubeadmCommands'),
  };
}

/** The props for a setup, less what the stack gives every node. */
export function setupProps(files: SideFiles, setup: HostSetup, shared = hostSetupOf({})): JsonObject {
  const isShared = isIn(shared.files);
  return {
    files: nodeFiles(
      files,
      setup.files.filter((file) => !isShared(file)),
    ),
    preKubeadmCommands: filled(setup.preKubeadmCommands.slice(shared.preKubeadmCommands.length)),
    postKubeadmCommands: filled(setup.postKubeadmCommands.slice(shared.postKubeadmCommands.length)),
  };
}

/** A pool's node labels, taints and kubelet settings. */
export function registrationProps(kubeadm: unknown, machineLabels: Record<string, string>): JsonObject {
  const registration =
    objectAt(kubeadm, 'joinConfiguration.nodeRegistration') ?? objectAt(kubeadm, 'initConfiguration.nodeRegistration');
  const flags = textMapAt(registration, 'kubeletExtraArgs', PROVIDER_FLAGS);
  const listed = Object.fromEntries((flags['node-labels'] ?? '').split(',').map((pair) => [...pair.split('='), '']));
  // Another order or spelling of the flag would replace the machines.
  const { kubelet } = routeNodeLabels(listed);
  const isPlain = pairList(kubelet) === flags['node-labels'];
  const taints = valueAt(registration, 'taints');
  return {
    nodeLabels: filled({ ...(isPlain && kubelet), ...routeNodeLabels(machineLabels).machine }),
    taints: Array.isArray(taints) ? taints.map(taintOf) : undefined,
    kubeletArgs: filled(without(flags, (name) => isPlain && name === 'node-labels')),
    kubeletConfig: kubeletConfigOf(kubeadm)?.code,
  };
}

function taintOf(taint: unknown): JsonObject {
  return {
    key: textAt(taint, 'key') ?? '',
    value: textAt(taint, 'value'),
    effect: enumMember('TaintEffect', TaintEffect, unless(textAt(taint, 'effect'), TaintEffect.NO_SCHEDULE)),
  };
}
