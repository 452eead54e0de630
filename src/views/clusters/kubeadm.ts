import type { Component } from '../../kubernetes/flag-names';
import { wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { objectAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import { type Bootstrap, bootstrapField, bootstrapOf } from './bootstrap';

/** The kubeadm spec of a KubeadmControlPlane or a KubeadmConfigTemplate. */
export class Kubeadm implements Bootstrap {
  /** The same, as it is shared with the objects that agree on it. */
  public readonly shared: Bootstrap;

  constructor(public readonly object: Manifest) {
    this.shared = bootstrapOf(object);
  }

  public get isControlPlane(): boolean {
    return this.shared.isControlPlane;
  }

  public get spec(): JsonObject {
    return this.shared.spec;
  }

  /** The object's field, as written, for a field of `spec`. */
  public field(inner: string): string {
    return wireField(this.object, `${bootstrapField(this.object)}.${inner}`);
  }
}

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

export const kubeadmOf = derived((object: Manifest) => new Kubeadm(object));

/** The flags that reach a host, set or not. A worker only ever joins. */
export const flagSetsOf = derived(({ spec, isControlPlane }: Bootstrap): readonly FlagSet[] =>
  FLAG_PATHS.filter(([, path]) => isControlPlane || path === JOIN_KUBELET_FLAGS).map(([component, path]) => ({
    component,
    path,
    flags: objectAt(spec, path) ?? {},
  })),
);
