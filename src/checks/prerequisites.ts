import { DRA_GROUP } from '../inputs/dra-releases';
import { compareText } from '../manifests/json';
import { isBuiltInGroup } from '../manifests/kind-catalog';
import { groupOf, NAMESPACE } from '../manifests/kinds';
import { describeObject, type Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { entryOf } from '../manifests/maps';
import { isBuiltInNamespace } from '../manifests/namespaces';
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
  'infrastructure.cluster.konvoy.d2iq.io': 'the Konvoy/NKP pre-provisioned provider',
  'kustomize.toolkit.fluxcd.io': 'Flux',
  'olm.operatorframework.io': 'OLM v1',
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

interface Needs {
  readonly controllers: Set<string>;
  readonly objects: Map<string, Omit<NeededObject, 'neededBy'> & { readonly users: Set<Manifest> }>;
}

/** The prerequisites of every cluster that has some. */
export function prerequisitesOf(manifests: ManifestSet): Prerequisites[] {
  const byTarget = new Map<string, Needs>();
  const needsOf = ({ target }: Manifest): Needs =>
    entryOf(byTarget, target.name, () => ({ controllers: new Set<string>(), objects: new Map() }));
  const need = (user: Manifest, object: Omit<NeededObject, 'neededBy'>): void => {
    const create = (): typeof object & { users: Set<Manifest> } => ({ ...object, users: new Set() });
    entryOf(needsOf(user).objects, describeObject(object), create).users.add(user);
  };

  for (const object of manifests.objects) {
    const { namespace: name, target } = object;
    const controller = controllerOf(manifests, object);
    if (controller) needsOf(object).controllers.add(controller);
    if (name && !isBuiltInNamespace(name) && !manifests.find(target, NAMESPACE, name)) {
      need(object, { kind: 'Namespace', name });
    }
  }
  for (const reference of unresolvedReferences(manifests)) {
    const { from, kind, namespace, name } = reference;
    if (mayLiveElsewhere(manifests, reference)) need(from, { kind, namespace, name });
  }

  return [...byTarget].map(([target, { controllers, objects }]) => ({
    target,
    controllers: [...controllers].sort(),
    objects: [...objects]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, { users, ...object }]) => ({ ...object, neededBy: [...users].map(describeObject) })),
  }));
}

function controllerOf(manifests: ManifestSet, object: Manifest): string | undefined {
  const group = groupOf(object.apiVersion);
  if (isBuiltInGroup(group) || group === DRA_GROUP || crdOf(manifests, object)) return undefined;
  return Object.hasOwn(CONTROLLERS, group) ? CONTROLLERS[group] : `the CRDs of ${group}`;
}
