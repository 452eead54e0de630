import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import type { KubeObject } from '../core/kube-object';
import type { Flags } from './node/flags';

// What the stack decides, in terms that hold in every Cluster API version. Durations are seconds.
// What `configure()` can still change is a function, which a renderer calls at synthesis.

type Labels = Readonly<Record<string, string>>;

export interface Metadata {
  readonly name: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
}

export interface FileModel {
  readonly path: string;
  readonly permissions?: string;
  readonly owner?: string;
  readonly append?: boolean;
  readonly content?: string;
  readonly encoding?: 'base64';
  readonly contentFrom?: { readonly secret: { readonly name: string; readonly key: string } };
}

export interface VolumeModel {
  readonly name: string;
  readonly hostPath: string;
  readonly mountPath: string;
  readonly readOnly?: boolean;
}

export interface NodeModel {
  readonly kubeletArgs?: Flags;
  readonly taints?: { readonly key: string; readonly value?: string; readonly effect: string }[];
  readonly files?: FileModel[];
  readonly preKubeadmCommands?: string[];
  readonly postKubeadmCommands?: string[];
  readonly patchFolder?: string;
  /** Those of `kubeadm init`. */
  readonly skipPhases?: string[];
}

export interface ComponentSettingsModel {
  readonly apiServerArgs?: Flags;
  readonly apiServerVolumes?: VolumeModel[];
  readonly certificateNames?: string[];
  readonly controllerManagerArgs?: Flags;
  readonly schedulerArgs?: Flags;
  readonly etcdArgs?: Flags;
}

export interface ComponentsModel extends ComponentSettingsModel {
  readonly externalEtcd?: { endpoints: string[]; caFile: string; certFile: string; keyFile: string };
  readonly imageRepository?: string;
  readonly bindPort?: number;
  readonly certificateValidityDays?: number;
}

export interface ClusterModel {
  readonly metadata: Metadata;
  readonly endpoint: { readonly host: string; readonly port: number };
  readonly podCidrs: string[];
  readonly serviceCidrs: string[];
  readonly serviceDomain?: string;
  readonly paused?: true;
  readonly infrastructure: ApiObject;
  readonly controlPlane: ApiObject;
}

/** What the control plane and a worker pool both say about their machines. */
export interface MachinesModel {
  readonly metadata: Metadata;
  readonly version: string;
  readonly replicas: number;
  readonly maxSurge: number;
  readonly rolloutAfter?: string;
  readonly machineLabels: () => Labels | undefined;
  readonly machineTemplate: ApiObject;
  readonly drainTimeout?: number;
  readonly volumeDetachTimeout?: number;
  readonly nodeDeletionTimeout?: number;
}

export interface ControlPlaneModel extends MachinesModel {
  readonly certificatesExpiryDays?: number;
  readonly components: () => ComponentsModel;
  readonly node: () => NodeModel;
}

export interface WorkerPoolModel extends MachinesModel {
  readonly clusterName: string;
  readonly selector: Labels;
  readonly bootstrapTemplate: ApiObject;
  readonly maxUnavailable: number;
  readonly deletionOrder?: string;
  readonly minReady?: number;
}

export interface HealthCheckModel {
  readonly metadata: Metadata;
  readonly clusterName: string;
  readonly selector: Labels;
  readonly maxUnhealthy: number;
  readonly startupTimeout: number;
  readonly conditions: readonly { readonly type: string; readonly status: string; readonly timeout: number }[];
}

export interface ResourceSetModel {
  readonly metadata: Metadata;
  readonly selector: Labels;
  readonly resources: readonly ApiObject[];
  readonly strategy: string;
}

/** Writes the models as the objects of one Cluster API version. */
export interface ClusterApiRenderer {
  cluster(scope: Construct, model: ClusterModel): KubeObject;
  controlPlane(scope: Construct, model: ControlPlaneModel): KubeObject;
  bootstrapTemplate(scope: Construct, metadata: Metadata, node: () => NodeModel): KubeObject;
  machineDeployment(scope: Construct, model: WorkerPoolModel): KubeObject;
  healthCheck(scope: Construct, model: HealthCheckModel): KubeObject;
  resourceSet(scope: Construct, model: ResourceSetModel): KubeObject;
}
