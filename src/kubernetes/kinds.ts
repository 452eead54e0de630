import { APIS } from '../../schemas';
import { type Api, apiVersionOf, type KindNames, type KindSchema } from '../../schemas/api';
import { BUILT_IN_KINDS, COMMON_CUSTOM_KINDS } from '../../schemas/well-known';
import { entryOf } from '../support/maps';
import { remembered } from '../support/on-first-use';

export { pluralOf } from '../../schemas/well-known';

/** A kind across its versions, written as kubectl does: `Secret`, `Cluster.cluster.x-k8s.io`. */
export type GroupKind = string;

/** One of our schemas, and the API that it belongs to. */
export interface KnownKind extends KindSchema {
  readonly api: Api;
}

export const groupOf = remembered((apiVersion) => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/'))));

export function groupKind(group: string, kind: string): GroupKind {
  return group ? `${kind}.${group}` : kind;
}

const NAMES = new Map<GroupKind, KindNames>();
const SCHEMAS = new Map<string, Map<string, KnownKind>>();
for (const [group, kinds] of [...Object.entries(BUILT_IN_KINDS), ...Object.entries(COMMON_CUSTOM_KINDS)]) {
  for (const names of kinds) NAMES.set(groupKind(group, names.kind), names);
}
for (const api of APIS) {
  for (const kind of api.kinds) {
    NAMES.set(groupKind(api.group, kind.kind), kind);
    entryOf(SCHEMAS, apiVersionOf(api), () => new Map()).set(kind.kind, { ...kind, api });
  }
}

/** The scope and plural of a kind, where they are known without its CRD. */
export function namesOf(kind: GroupKind): KindNames | undefined {
  return NAMES.get(kind);
}

export function knownKind(apiVersion: string, kind: string): KnownKind | undefined {
  return SCHEMAS.get(apiVersion)?.get(kind);
}

/** What follows from an object's apiVersion and kind alone. A fleet has a few types, and thousands of objects of each. */
export interface ObjectType {
  readonly group: string;
  readonly groupKind: GroupKind;
  /** Absent where only its CRD can tell. */
  readonly namespaced?: boolean;
  readonly known?: KnownKind;
}

const typesIn = remembered((apiVersion) =>
  remembered((kind): ObjectType => {
    const group = groupOf(apiVersion);
    const acrossVersions = groupKind(group, kind);
    const { namespaced } = namesOf(acrossVersions) ?? {};
    return { group, groupKind: acrossVersions, namespaced, known: knownKind(apiVersion, kind) };
  }),
);

export function typeOf(apiVersion: string, kind: string): ObjectType {
  return typesIn(apiVersion)(kind);
}

const BUILT_IN_GROUPS = new Set([
  ...Object.keys(BUILT_IN_KINDS),
  ...APIS.flatMap((api) => (api.builtIn ? api.group : [])),
]);

/** Whether a CRD or an aggregated server brings the kind, and not kube-apiserver itself. */
export function isCustomKind({ group }: ObjectType): boolean {
  return !BUILT_IN_GROUPS.has(group);
}

export const APPLICATION = 'Application.argoproj.io';
export const APPLICATION_SET = 'ApplicationSet.argoproj.io';
export const APP_PROJECT = 'AppProject.argoproj.io';
export const CLUSTER = 'Cluster.cluster.x-k8s.io';
export const CLUSTER_CATALOG = 'ClusterCatalog.olm.operatorframework.io';
export const CLUSTER_CATALOG_V1ALPHA1 = 'ClusterCatalog.catalogd.operatorframework.io';
export const CLUSTER_EXTENSION = 'ClusterExtension.olm.operatorframework.io';
export const CLUSTER_RESOURCE_SET = 'ClusterResourceSet.addons.cluster.x-k8s.io';
export const CLUSTER_ROLE = 'ClusterRole.rbac.authorization.k8s.io';
export const CLUSTER_ROLE_BINDING = 'ClusterRoleBinding.rbac.authorization.k8s.io';
export const CONFIG_MAP = 'ConfigMap';
export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';
export const EXTERNAL_SECRET = 'ExternalSecret.external-secrets.io';
export const HELM_RELEASE = 'HelmRelease.helm.toolkit.fluxcd.io';
export const KUBEADM_CONFIG_TEMPLATE = 'KubeadmConfigTemplate.bootstrap.cluster.x-k8s.io';
export const KUBEADM_CONTROL_PLANE = 'KubeadmControlPlane.controlplane.cluster.x-k8s.io';
export const KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';
export const MACHINE = 'Machine.cluster.x-k8s.io';
export const MACHINE_DEPLOYMENT = 'MachineDeployment.cluster.x-k8s.io';
export const MACHINE_HEALTH_CHECK = 'MachineHealthCheck.cluster.x-k8s.io';
export const NAMESPACE = 'Namespace';
export const PREPROVISIONED_CLUSTER = 'PreprovisionedCluster.infrastructure.cluster.konvoy.d2iq.io';
export const PREPROVISIONED_INVENTORY = 'PreprovisionedInventory.infrastructure.cluster.konvoy.d2iq.io';
export const PREPROVISIONED_MACHINE = 'PreprovisionedMachine.infrastructure.cluster.konvoy.d2iq.io';
export const PREPROVISIONED_MACHINE_TEMPLATE = 'PreprovisionedMachineTemplate.infrastructure.cluster.konvoy.d2iq.io';
export const ROLE = 'Role.rbac.authorization.k8s.io';
export const ROLE_BINDING = 'RoleBinding.rbac.authorization.k8s.io';
export const SECRET = 'Secret';
export const SERVICE_ACCOUNT = 'ServiceAccount';
