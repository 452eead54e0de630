import { RESOURCE_CLAIM_TEMPLATE, RESOURCE_SLICE } from './device-kinds';
import * as kinds from './kinds';
import { OPENSHIFT_NAMESPACE } from './openshift';

/** The ConfigMaps that Kubernetes and OpenShift publish themselves. */
export const IN_EVERY_NAMESPACE = /^(kube-root-ca|openshift-service-ca)\.crt$/;

/** What is known about a kind in every API version. Each trait is optional, so a row has only those that apply. */
export interface KindTraits {
  /** The condition that is true once an object can be relied on. A Cluster's is in `cluster-api-shapes`. */
  readonly ready?: string;
  /** Which objects a controller or the server makes: all of the kind, or those whose name matches. */
  readonly generated?: true | RegExp;
  /** What is made from this template. An edit to it takes effect only under a new name. */
  readonly templateOf?: 'machines' | 'claims';
  /** The canonical fields of a cluster's own object that no update may change. Other kinds' are in `plan/kinds`. */
  readonly immutable?: readonly string[];
  /** Whether an object is not healthy until another program gives it an address, a volume or metrics. */
  readonly waitsForProvider?: true;
  /** What deleting an object loses, and creating it again does not restore. Such a kind is guarded. */
  readonly loss?: string;
  /** The setting without which nothing is lost. */
  readonly losesIf?: { readonly field: string; readonly is: string };
}

const TRAITS: Readonly<Record<kinds.GroupKind, KindTraits>> = {
  // Workloads. Where they keep their pod specs is in `pod-places`.
  'Deployment.apps': { ready: 'Available' },
  'Job.batch': { ready: 'Complete' },
  'StatefulSet.apps': {
    loss: 'Deletes the StatefulSet with its claims, and perhaps the data on their volumes.',
    losesIf: { field: 'spec.persistentVolumeClaimRetentionPolicy.whenDeleted', is: 'Delete' },
  },

  // Other built-in kinds
  [kinds.CONFIG_MAP]: { generated: IN_EVERY_NAMESPACE },
  [kinds.CRD]: {
    ready: 'Established',
    loss: 'Deletes the CRD, and with it every resource of its kind.',
  },
  Endpoints: { generated: true },
  Event: { generated: true },
  'Event.events.k8s.io': { generated: true },
  'HorizontalPodAutoscaler.autoscaling': { waitsForProvider: true },
  'Ingress.networking.k8s.io': { waitsForProvider: true },
  'Lease.coordination.k8s.io': { generated: true },
  [kinds.NAMESPACE]: {
    generated: new RegExp(`^(default|kube-(node-lease|public|system))$|${OPENSHIFT_NAMESPACE.source}`),
    loss: 'Deletes the namespace with all that is in it, guarded or not.',
  },
  Node: { generated: true },
  PersistentVolume: { loss: 'Deletes the volume, and perhaps its data.' },
  PersistentVolumeClaim: { waitsForProvider: true, loss: 'Deletes the claim, and perhaps the data on its volume.' },
  [RESOURCE_CLAIM_TEMPLATE]: { templateOf: 'claims' },
  [RESOURCE_SLICE]: { generated: true },
  Service: { generated: /^kubernetes$/ },
  [kinds.SERVICE_ACCOUNT]: { generated: /^default$/ },

  // Cluster API
  'ClusterResourceSetBinding.addons.cluster.x-k8s.io': { generated: true },
  'KubeadmConfig.bootstrap.cluster.x-k8s.io': { generated: true },
  [kinds.KUBEADM_CONFIG_TEMPLATE]: { templateOf: 'machines' },
  // The rest of what a control plane cannot change is in `control-plane-updates`.
  [kinds.KUBEADM_CONTROL_PLANE]: { immutable: ['spec.machineTemplate.infrastructureRef.namespace'] },
  [kinds.MACHINE]: { generated: true, loss: 'Deletes the machine, which wipes its host.' },
  [kinds.MACHINE_DEPLOYMENT]: { immutable: ['spec.clusterName'] },
  [kinds.MACHINE_HEALTH_CHECK]: { immutable: ['spec.clusterName'] },
  'MachineSet.cluster.x-k8s.io': { generated: true },
  [kinds.PREPROVISIONED_CLUSTER]: { loss: 'Deletes the infrastructure of a cluster.' },
  [kinds.PREPROVISIONED_MACHINE]: { generated: true, loss: 'Deletes the machine, which wipes its host.' },
  [kinds.PREPROVISIONED_MACHINE_TEMPLATE]: { templateOf: 'machines' },

  // OLM and other operators
  [kinds.CLUSTER_CATALOG]: { ready: 'Serving' },
  [kinds.CLUSTER_CATALOG_V1ALPHA1]: { ready: 'Unpacked' },
  [kinds.CLUSTER_EXTENSION]: { ready: 'Installed' },
  [kinds.EXTERNAL_SECRET]: { ready: 'Ready' },
};

/** The traits of a kind. A kind without a row has none. */
export function traitsOf(kind: kinds.GroupKind): KindTraits {
  return Object.hasOwn(TRAITS, kind) ? TRAITS[kind] : {};
}
