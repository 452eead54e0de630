import { textAt } from '../fields';
import * as kinds from '../kinds';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { groupBy } from '../maps';
import { derived, remembered } from '../on-first-use';
import { type Reference, referencesOf, resolveReference } from '../references';
import { secretProducer } from '../secret-producers';
import { placementOf } from '../target';
import { dependencyLookup } from './dependencies';

/** Why an object cannot be applied before some others. */
export interface Need {
  readonly on: Manifest | readonly Manifest[];
  readonly reason: 'namespace' | 'crd' | 'operator' | 'reference' | 'cluster' | 'dependency';
  /** Whether the others must be ready first. If not, they must only come no later. */
  readonly wait: boolean;
  /** Whether the need gives way when it would close a cycle. */
  readonly optional?: boolean;
}

/** What admission looks up when a Pod is created. A controller would retry, but kubectl does not. */
const POD_ADMISSION: readonly (readonly [field: string, kind: kinds.GroupKind])[] = [
  ['spec.serviceAccountName', kinds.SERVICE_ACCOUNT],
  ['spec.priorityClassName', 'PriorityClass.scheduling.k8s.io'],
  ['spec.runtimeClassName', 'RuntimeClass.node.k8s.io'],
];

export function isFoundation({ groupKind }: Manifest): boolean {
  return groupKind === kinds.NAMESPACE || groupKind === kinds.CRD;
}

/** Whether Cluster API, or one of its providers, reconciles the object. */
export function isClusterPart({ groupKind }: Manifest): boolean {
  return isClusterKind(groupKind);
}

const isClusterKind = remembered((kind) => /\.cluster\.(x-k8s|konvoy\.d2iq)\.io$/.test(kind));

/** The Cluster object of each stack, by the name of the target that it creates. */
export const clusterObjects = derived((manifests: ManifestSet): ReadonlyMap<string | undefined, Manifest> => {
  const created = manifests.ofKind(kinds.CLUSTER).filter((cluster) => creates(cluster) === cluster.name);
  return new Map(created.map((cluster) => [cluster.name, cluster]));
});

/** Gives what each written object needs. */
export function needsLookup(manifests: ManifestSet): (manifest: Manifest) => Need[] {
  const dependenciesOf = dependencyLookup(manifests);
  const sources = [
    namespaceNeeds(manifests),
    definitionNeeds(manifests),
    referenceNeeds(manifests),
    clusterNeeds(manifests),
  ];
  return (manifest) => {
    const needs: Need[] = [];
    const { construct } = manifest._source;
    const foundation = isFoundation(manifest);
    for (const { source, objects } of construct ? dependenciesOf(construct) : []) {
      // A Namespace lives under whichever construct asked first, so it does not wait with that construct.
      if (!foundation || source === construct) needs.push({ on: objects, reason: 'dependency', wait: true });
    }
    if (!foundation) for (const source of sources) source(manifest, needs);
    return needs;
  };
}

type NeedSource = (manifest: Manifest, needs: Need[]) => void;

function creates({ _source }: Manifest): string | undefined {
  return placementOf(_source.construct).creates;
}

/** The written object behind one that may be provided. */
export function writerOf(manifest: Manifest | undefined): Manifest | undefined {
  return manifest?.provided ? manifest._source.providedBy : manifest;
}

/** What a reference names, or else the object that makes the Secret of that name. */
export function referent(manifests: ManifestSet, reference: Reference): Manifest | undefined {
  return resolveReference(manifests, reference) ?? secretProducer(manifests, reference);
}

function namespaceNeeds(manifests: ManifestSet): NeedSource {
  return ({ target, namespace }, needs) => {
    const found = namespace === undefined ? undefined : manifests.find(target, kinds.NAMESPACE, namespace);
    const on = writerOf(found);
    if (on) needs.push({ on, reason: 'namespace', wait: true, optional: on !== found });
  };
}

function definitionNeeds(manifests: ManifestSet): NeedSource {
  const definitions = new Map<string, Manifest>();
  const providers = new Set<Manifest | undefined>();
  for (const crd of [...manifests.provided, ...manifests.ofKind(kinds.CRD)]) {
    providers.add(crd._source.providedBy);
    if (crd.groupKind !== kinds.CRD) continue;
    const defined = `${textAt(crd.json, 'spec.names.kind')}.${textAt(crd.json, 'spec.group')}`;
    definitions.set(`${crd.target.name} ${defined}`, crd);
  }
  // Without its bundle, an operator may bring any kind that nothing else accounts for.
  const unknownOperators = groupBy(
    manifests.ofKind(kinds.CLUSTER_EXTENSION).filter((extension) => !providers.has(extension)),
    ({ target }) => target.name,
  );
  if (definitions.size === 0 && unknownOperators.size === 0) return () => undefined;

  return (manifest, needs) => {
    const crd = definitions.get(`${manifest.target.name} ${manifest.groupKind}`);
    const on = writerOf(crd);
    if (on) needs.push({ on, reason: on === crd ? 'crd' : 'operator', wait: true });
    const candidates = unknownOperators.get(manifest.target.name);
    if (!crd && candidates && isForeignKind(manifest)) {
      needs.push({ on: candidates, reason: 'operator', wait: true, optional: true });
    }
  };
}

function isForeignKind(manifest: Manifest): boolean {
  const group = kinds.groupOf(manifest.apiVersion);
  return group.includes('.') && !/\.(k8s|operatorframework)\.io$/.test(group) && !isClusterPart(manifest);
}

function referenceNeeds(manifests: ManifestSet): NeedSource {
  return (manifest, needs) => {
    for (const reference of referencesOf(manifest)) {
      const on = writerOf(referent(manifests, reference));
      const wait = reference.row.readyFirst ?? false;
      if (on && on !== manifest) needs.push({ on, reason: 'reference', wait, optional: !wait });
    }
    if (manifest.groupKind !== 'Pod') return;
    for (const [field, kind] of POD_ADMISSION) {
      const namespace = kinds.namesOf(kind)?.namespaced ? manifest.namespace : undefined;
      const on = writerOf(manifests.find(manifest.target, kind, textAt(manifest.json, field) ?? '', namespace));
      if (on) needs.push({ on, reason: 'reference', wait: true });
    }
  };
}

/** A workload comes after its cluster. A Cluster, its parts and its addons turn healthy only together. */
function clusterNeeds(manifests: ManifestSet): NeedSource {
  const clusters = clusterObjects(manifests);
  const addons = groupBy(manifests.ofKind(kinds.CLUSTER_RESOURCE_SET), creates);
  return (manifest, needs) => {
    const host = clusters.get(manifest.target.name);
    if (host && host.target !== manifest.target) needs.push({ on: host, reason: 'cluster', wait: true });
    const cluster = isClusterPart(manifest) ? clusters.get(creates(manifest)) : undefined;
    const on = cluster === manifest ? addons.get(manifest.name) : cluster;
    if (on) needs.push({ on, reason: 'reference', wait: false, optional: true });
  };
}
