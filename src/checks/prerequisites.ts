import { isBuiltInNamespace } from '../core/namespaces';
import { DRA_GROUP } from '../kubernetes/dra-releases';
import { isBuiltInGroup } from '../kubernetes/kind-catalog';
import { NAMESPACE } from '../kubernetes/kinds';
import { describeObject, type Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { entryOf } from '../support/maps';
import { remembered } from '../support/on-first-use';
import { crdOf } from './schema/crds';
import { mayLiveElsewhere, unresolvedReferences } from './unresolved';

/** Who serves an API group and acts on its objects. */
const CONTROLLERS: Readonly<Record<string, string>> = {
  'addons.cluster.x-k8s.io': 'Cluster API',
  'argoproj.io': 'Argo CD',
  'bitnami.com': 'Sealed Secrets',
  'bootstrap.cluster.x-k8s.io': 'Cluster API',
  'catalogd.operatorframework.io': 'OLM v1',
  'cert-manager.io': 'cert-manager',
  'cluster.x-k8s.io': 'Cluster API',
  'controlplane.cluster.x-k8s.io': 'Cluster API',
  'external-secrets.io': 'External Secrets Operator',
  'helm.toolkit.fluxcd.io': 'Flux',
  'image.toolkit.fluxcd.io': 'Flux',
  'infrastructure.cluster.konvoy.d2iq.io': 'the Konvoy/NKP pre-provisioned provider',
  'kustomize.toolkit.fluxcd.io': 'Flux',
  'notification.toolkit.fluxcd.io': 'Flux',
  'olm.operatorframework.io': 'OLM v1',
  'source.extensions.fluxcd.io': 'Flux',
  'source.toolkit.fluxcd.io': 'Flux',
};

/** An object that others need and that nothing here writes. */
export interface NeededObject {
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  readonly neededBy: readonly string[];
}

/** What must be on one cluster before its objects are applied. */
export interface Prerequisites {
  readonly target: string;
  readonly controllers: readonly string[];
  readonly objects: readonly NeededObject[];
}

interface Need extends Omit<NeededObject, 'neededBy'> {
  readonly users: Manifest[];
}

interface Needs {
  readonly controllers: Set<string>;
  readonly objects: Map<string, Need>;
}

/** The prerequisites of every cluster that has some. */
export function prerequisitesOf(manifests: ManifestSet): Prerequisites[] {
  const byTarget = new Map<string, Needs>();
  const noNeeds = (): Needs => ({ controllers: new Set<string>(), objects: new Map() });
  const needsOf = ({ target }: Manifest): Needs => entryOf(byTarget, target.name, noNeeds);
  const need = (user: Manifest, { kind, namespace, name }: Omit<NeededObject, 'neededBy'>): void => {
    const key = describeObject({ kind, namespace, name });
    entryOf(needsOf(user).objects, key, () => ({ kind, namespace, name, users: [] })).users.push(user);
  };

  manifests.objects.forEach((object) => {
    const { namespace: name, target } = object;
    const controller = controllerOf(object._type.group);
    if (controller && !crdOf(manifests, object)) needsOf(object).controllers.add(controller);
    if (name && !isBuiltInNamespace(name, target.olm) && !manifests.find(target, NAMESPACE, name)) {
      need(object, { kind: 'Namespace', name });
    }
  });
  unresolvedReferences(manifests).forEach((reference) => {
    if (mayLiveElsewhere(manifests, reference)) need(reference.from, reference);
  });

  return [...byTarget].map(([target, { controllers, objects }]) => ({
    target,
    controllers: [...controllers].sort(),
    objects: [...objects.keys()].sort().map((key) => {
      const { kind, namespace, name, users } = objects.get(key) as Need;
      return { kind, namespace, name, neededBy: [...new Set(users)].map(describeObject) };
    }),
  }));
}

/** Empty where the API server itself serves the group. */
const controllerOf = remembered((group) => {
  if (isBuiltInGroup(group) || group === DRA_GROUP) return '';
  return Object.hasOwn(CONTROLLERS, group) ? CONTROLLERS[group] : `the CRDs of ${group}`;
});
