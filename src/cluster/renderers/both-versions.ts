import { Lazy } from 'cdk8s';
import type { ClusterResourceSetProps, ResourceKind, ResourceSetStrategy } from '../../../imports/addons_v1beta1';
import type { ClusterSpec } from '../../../imports/cluster_v1beta1';
import type { HostFile, KubeadmConfigSpec } from '../../../imports/controlplane_v1beta1';
import type { ClusterModel, ComponentsModel, NodeModel, ResourceSetModel } from '../model';
import type { Flags } from '../node/flags';

// What both Cluster API versions spell alike. `F` is a version's way to write flags.

/** Keeps a part only when it says something, since v1beta2 refuses empty objects. */
export function unlessBlank<T extends object>(part: T): T | undefined {
  return Object.values(part).some((value) => value !== undefined) ? part : undefined;
}

/** A part of an object's props that is made at synthesis. */
export function lazily<T>(produce: () => T): T {
  return Lazy.any({ produce });
}

export function clusterSpec(
  model: ClusterModel,
): Pick<ClusterSpec, 'clusterNetwork' | 'controlPlaneEndpoint' | 'paused'> {
  return {
    clusterNetwork: {
      pods: { cidrBlocks: model.podCidrs },
      services: { cidrBlocks: model.serviceCidrs },
      serviceDomain: model.serviceDomain,
    },
    controlPlaneEndpoint: model.endpoint,
    paused: model.paused,
  };
}

export function resourceSetProps({
  metadata,
  selector,
  resources,
  strategy,
}: ResourceSetModel): ClusterResourceSetProps {
  return {
    metadata,
    spec: {
      clusterSelector: { matchLabels: selector },
      resources: resources.map(({ kind, name }) => ({ kind: kind as ResourceKind, name })),
      strategy: strategy as ResourceSetStrategy,
    },
  };
}

interface Registration<F> {
  readonly nodeRegistration: Pick<NodeModel, 'taints'> & {
    readonly criSocket: string;
    readonly ignorePreflightErrors: string[];
    readonly kubeletExtraArgs?: F;
  };
  readonly patches?: { readonly directory: string };
}

interface WorkerSpec<F> extends Pick<KubeadmConfigSpec, 'files' | 'postKubeadmCommands' | 'preKubeadmCommands'> {
  readonly joinConfiguration: Registration<F>;
}

interface Binding {
  readonly localApiEndpoint?: { readonly bindPort: number };
}

interface ControlPlaneSpec<F> extends WorkerSpec<F> {
  readonly clusterConfiguration: {
    readonly apiServer?: { certSans?: string[]; extraArgs?: F; extraVolumes?: ComponentsModel['apiServerVolumes'] };
    readonly controllerManager?: { extraArgs?: F };
    readonly scheduler?: { extraArgs?: F };
    readonly etcd?: { external?: ComponentsModel['externalEtcd']; local?: { extraArgs?: F } };
    readonly imageRepository?: string;
  };
  readonly initConfiguration: Registration<F> & Binding & Pick<NodeModel, 'skipPhases'>;
  readonly joinConfiguration: Registration<F> & { readonly controlPlane?: Binding };
}

export function workerKubeadmSpec<F>(node: NodeModel, write: (flags: Flags) => F): WorkerSpec<F> {
  return {
    files: node.files as HostFile[] | undefined,
    preKubeadmCommands: node.preKubeadmCommands,
    postKubeadmCommands: node.postKubeadmCommands,
    joinConfiguration: {
      nodeRegistration: {
        criSocket: 'unix:///run/containerd/containerd.sock',
        ignorePreflightErrors: ['SystemVerification'],
        kubeletExtraArgs: node.kubeletArgs && write(node.kubeletArgs),
        taints: node.taints,
      },
      patches: node.patchFolder === undefined ? undefined : { directory: node.patchFolder },
    },
  };
}

export function controlPlaneKubeadmSpec<F>(
  components: ComponentsModel,
  node: NodeModel,
  write: (flags: Flags) => F,
): ControlPlaneSpec<F> {
  const { files, joinConfiguration, postKubeadmCommands, preKubeadmCommands } = workerKubeadmSpec(node, write);
  const withFlags = (flags: Flags | undefined): { extraArgs: F } | undefined => flags && { extraArgs: write(flags) };
  const { bindPort } = components;
  const binding = bindPort === undefined ? undefined : { localApiEndpoint: { bindPort } };
  return {
    clusterConfiguration: {
      apiServer: unlessBlank({
        certSans: components.certificateNames,
        extraArgs: components.apiServerArgs && write(components.apiServerArgs),
        extraVolumes: components.apiServerVolumes,
      }),
      controllerManager: withFlags(components.controllerManagerArgs),
      scheduler: withFlags(components.schedulerArgs),
      etcd: unlessBlank({ external: components.externalEtcd, local: withFlags(components.etcdArgs) }),
      imageRepository: components.imageRepository,
    },
    files,
    initConfiguration: {
      localApiEndpoint: binding?.localApiEndpoint,
      ...joinConfiguration,
      skipPhases: node.skipPhases,
    },
    joinConfiguration: { controlPlane: binding, ...joinConfiguration },
    postKubeadmCommands,
    preKubeadmCommands,
  };
}
