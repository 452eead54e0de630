import { KUBEADM_CONTROL_PLANE, type ObjectType } from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import { clone } from '../../manifests/canonical/copy';
import type { Manifest } from '../../manifests/manifest';
import { objectAt, valueAt } from '../../support/fields';
import { isSame, type JsonObject } from '../../support/json';
import { derived } from '../../support/on-first-use';

/** How machines are bootstrapped. */
export interface Bootstrap {
  readonly isControlPlane: boolean;
  /** The kubeadm spec in canonical form, so with arguments as maps. */
  readonly spec: JsonObject;
}

/** How many recent specs of each kind are cached. */
const REMEMBERED_SPECS = 16;

const recentOf = derived<ObjectType, { readonly written: unknown; readonly bootstrap: Bootstrap }[]>(() => []);

/** The field of a KubeadmControlPlane or a KubeadmConfigTemplate that holds its kubeadm spec. */
export function bootstrapField({ groupKind }: Manifest): string {
  return groupKind === KUBEADM_CONTROL_PLANE ? 'spec.kubeadmConfigSpec' : 'spec.template.spec';
}

/** A fleet repeats a few specs many times. Objects that write the same one share the result, to be judged once. */
export function bootstrapOf(object: Manifest): Bootstrap {
  const written = valueAt(object.json, bootstrapField(object));
  const recent = recentOf(object._type);
  const known = recent.find((each) => isSame(each.written, written));
  if (known) return known.bootstrap;

  const spec = objectAt(canonicalOf(object), bootstrapField(object)) ?? {};
  const bootstrap = { isControlPlane: object.groupKind === KUBEADM_CONTROL_PLANE, spec };
  // A copy, because a program may go on to change what `toJson` gave it.
  if (recent.unshift({ written: clone(written), bootstrap }) > REMEMBERED_SPECS) recent.pop();
  return bootstrap;
}
