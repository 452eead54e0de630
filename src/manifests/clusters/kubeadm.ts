import { canonicalOf, wireField } from '../canonical';
import { childField, objectAt } from '../fields';
import type { JsonObject } from '../json';
import { KUBEADM_CONTROL_PLANE } from '../kinds';
import type { Manifest } from '../manifest';
import { derived } from '../on-first-use';

/** How the machines of a control plane or a pool are bootstrapped. */
export interface Kubeadm {
  /** A KubeadmControlPlane or a KubeadmConfigTemplate. */
  readonly object: Manifest;
  readonly isControlPlane: boolean;
  /** The kubeadm spec in canonical form, so with arguments as maps. */
  readonly spec: JsonObject;
  /** The object's field, as written, for a field of `spec`. */
  field(inner: string): string;
}

export type Component = 'etcd' | 'kube-apiserver' | 'kube-controller-manager' | 'kube-scheduler' | 'kubelet';

/** The extra flags of one program. */
export interface FlagSet {
  readonly component: Component;
  /** The field of the kubeadm spec that holds them. */
  readonly path: string;
  readonly flags: JsonObject;
}

const INIT_KUBELET_FLAGS = 'initConfiguration.nodeRegistration.kubeletExtraArgs';
const JOIN_KUBELET_FLAGS = 'joinConfiguration.nodeRegistration.kubeletExtraArgs';

const FLAG_PATHS: readonly (readonly [Component, string])[] = [
  ['kube-apiserver', 'clusterConfiguration.apiServer.extraArgs'],
  ['kube-controller-manager', 'clusterConfiguration.controllerManager.extraArgs'],
  ['kube-scheduler', 'clusterConfiguration.scheduler.extraArgs'],
  ['etcd', 'clusterConfiguration.etcd.local.extraArgs'],
  ['kubelet', INIT_KUBELET_FLAGS],
  ['kubelet', JOIN_KUBELET_FLAGS],
];

export const kubeadmOf = derived((object: Manifest): Kubeadm => {
  const isControlPlane = object.groupKind === KUBEADM_CONTROL_PLANE;
  const root = isControlPlane ? 'spec.kubeadmConfigSpec' : 'spec.template.spec';
  const spec = objectAt(canonicalOf(object), root) ?? {};
  return { object, isControlPlane, spec, field: (inner) => wireField(object, `${root}.${inner}`) };
});

/** The flags that reach a host, set or not. A worker only ever joins. */
export const flagSetsOf = derived(({ spec, isControlPlane }: Kubeadm): readonly FlagSet[] =>
  FLAG_PATHS.filter(([, path]) => isControlPlane || path === JOIN_KUBELET_FLAGS).map(([component, path]) => ({
    component,
    path,
    flags: objectAt(spec, path) ?? {},
  })),
);

/** The object's field, as written, that sets a flag. */
export function flagField(kubeadm: Kubeadm, { path }: FlagSet, name: string): string {
  return kubeadm.field(childField(path, name));
}
