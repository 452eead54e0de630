import type { ApiObject } from 'cdk8s';
import type { PropProblem } from '../../core/prop-problems';
import { resolved } from '../../core/resolved';
import type { NodeModel } from '../model';
import { type Flags, mergeFlags, pairList } from './flags';
import { kubeletSetup } from './kubelet-patch';
import { routeNodeLabels } from './labels';
import { type NodeOptions, type NodeTaint, type PoolSettings, TaintEffect } from './node-options';
import type { Clash, NodeSetup } from './setup';

/** The provider replaces the placeholder with the host's address, which ties the Node to its Machine. */
export const PROVIDER_FLAGS: Flags = { 'cloud-provider': '', 'provider-id': '{{ .ProviderID }}' };

/** Everything that has a say in a pool's nodes. */
export interface NodeSources {
  readonly minor: number;
  readonly switches: Flags;
  /** What comes before the user's own files and commands. */
  readonly setups: readonly NodeSetup[];
  /** The user's settings, from the widest to the narrowest. */
  readonly layers: readonly NodeOptions[];
  readonly pool: Pick<PoolSettings, 'nodeLabels' | 'taints'>;
  /** What must happen right around kubeadm, inside the user's own commands. */
  readonly inner?: readonly NodeSetup[];
}

export interface Nodes {
  readonly node: NodeModel;
  /** The node labels that travel by way of the Machine. */
  readonly machineLabels: Readonly<Record<string, string>>;
  readonly problems: readonly Clash[];
}

export function nodesOf({ minor, switches, setups, layers, pool, inner = [] }: NodeSources): Nodes {
  const labels = routeNodeLabels(pool.nodeLabels);
  const labelFlag = { 'node-labels': pairList(labels.kubelet) };
  const kubeletArgs = mergeFlags(PROVIDER_FLAGS, switches, labelFlag, ...layers.map((each) => each.kubeletArgs));
  const kubeletConfigs = layers.flatMap((each) => each.kubeletConfig ?? []);
  const kubelet = kubeletSetup(kubeletConfigs, kubeletArgs, minor);
  const features = [...setups, kubelet, ...inner];
  const before = [...setups, ...layers, kubelet, ...inner];
  const after = [...inner, ...setups, ...layers];
  return {
    node: {
      kubeletArgs,
      taints: pool.taints && withEffects(pool.taints),
      files: unlessEmpty(before.flatMap(({ files = [] }) => files.map((file) => file._model))),
      preKubeadmCommands: unlessEmpty(before.flatMap((each) => each.preKubeadmCommands ?? [])),
      postKubeadmCommands: unlessEmpty(after.flatMap((each) => each.postKubeadmCommands ?? [])),
      patchFolder: kubelet.patchFolder,
      skipPhases: unlessEmpty(features.flatMap((each) => each.skipPhases ?? [])),
    },
    machineLabels: labels.machine,
    problems: [...splitLabels(labels.kubelet), ...features.flatMap((each) => each.problems ?? [])],
  };
}

/** Offers the text of each file in base64 to the app's resolvers, which would see only its encoded form. */
export function withResolvedFiles(node: NodeModel, object: ApiObject): NodeModel {
  const files = node.files?.map((file) => {
    if (!file.encoding) return file;
    const { content } = resolved(object, { content: Buffer.from(file.content ?? '', 'base64').toString() });
    return { ...file, content: Buffer.from(String(content)).toString('base64') };
  });
  return { ...node, files };
}

export function withEffects(taints: readonly NodeTaint[]): (NodeTaint & { effect: TaintEffect })[] {
  return taints.map(({ key, value, effect = TaintEffect.NO_SCHEDULE }) => ({
    key,
    ...(value !== undefined && { value }),
    effect,
  }));
}

function splitLabels(labels: Readonly<Record<string, string>>): PropProblem[] {
  return Object.entries(labels)
    .filter((label) => /[,=]/.test(label.join('')))
    .map(([key, value]) => ({
      rule: 'invalid-prop',
      field: '',
      message: `The kubelet would split the node label ${JSON.stringify(key)}: ${JSON.stringify(value)} at "," or "=".`,
      fix: 'Give each label an entry of its own in nodeLabels.',
    }));
}

export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
