import { wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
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

export const kubeadmOf = derived((object: Manifest) => new Kubeadm(object));
