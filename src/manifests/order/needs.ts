import * as kinds from '../../kubernetes/kinds';
import { textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived, remembered } from '../../support/on-first-use';
import type { Manifest } from '../manifest';
import type { ManifestSet } from '../manifest-set';
import { allReferences, type Reference, resolveReference } from '../references';
import { secretProducer } from '../secret-producers';
import { dependencyLookup } from './dependencies';

export type Reason = 'namespace' | 'crd' | 'operator' | 'reference' | 'cluster' | 'dependency';

/** Records that an object cannot be applied before some others. The last three parameters are an `Edge`'s. */
type Need = (
  manifest: Manifest,
  on: Manifest | readonly Manifest[],
  reason: Reason,
  wait: boolean,
  optional: boolean,
) => void;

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

/** Tells what each written object needs. */
export function reportNeeds(manifests: ManifestSet, need: Need): void {
  const dependenciesOf = dependencyLookup(manifests);
  manifests.objects.forEach((manifest) => {
    const { construct } = manifest._source;
    if (!construct) return;
    dependenciesOf(construct).forEach(({ source, objects }) => {
      // A Namespace lives under whichever construct asked first, so it does not wait with that construct.
      if (!isFoundation(manifest) || source === construct) need(manifest, objects, 'dependency', true, false);
    });
  });
  const others = manifests.objects.filter((manifest) => !isFoundation(manifest));
  namespaceNeeds(manifests, others, need);
  definitionNeeds(manifests, others, need);
  referenceNeeds(manifests, need);
  clusterNeeds(manifests, others, need);
}

function creates({ _source }: Manifest): string | undefined {
  return _source.creates;
}

/** The written object behind one that may be provided. */
export function writerOf(manifest: Manifest | undefined): Manifest | undefined {
  return manifest?.provided ? manifest._source.providedBy : manifest;
}

/** What a reference names, or else the object that makes the Secret of that name. */
export function referent(manifests: ManifestSet, reference: Reference): Manifest | undefined {
  return resolveReference(manifests, reference) ?? secretProducer(manifests, reference);
}

function namespaceNeeds(manifests: ManifestSet, objects: readonly Manifest[], need: Need): void {
  objects.forEach((manifest) => {
    const { target, namespace } = manifest;
    const found = namespace === undefined ? undefined : manifests.find(target, kinds.NAMESPACE, namespace);
    const on = writerOf(found);
    if (on) need(manifest, on, 'namespace', true, on !== found);
  });
}

function definitionNeeds(manifests: ManifestSet, objects: readonly Manifest[], need: Need): void {
  const definitions = new Map<string, Manifest>();
  const providedCrds = manifests.provided.filter(({ groupKind }) => groupKind === kinds.CRD);
  for (const crd of [...providedCrds, ...manifests.ofKind(kinds.CRD)]) {
    const defined = `${textAt(crd.json, 'spec.names.kind')}.${textAt(crd.json, 'spec.group')}`;
    definitions.set(`${crd.target.name} ${defined}`, crd);
  }
  const extensions = manifests.ofKind(kinds.CLUSTER_EXTENSION);
  if (definitions.size === 0 && extensions.length === 0) return;
  const providers = new Set(manifests.provided.map(writerOf));
  // An operator whose bundle is unknown may install the CRD of any kind that has no other source.
  const unknownOperators = groupBy(
    extensions.filter((extension) => !providers.has(extension)),
    ({ target }) => target.name,
  );

  for (const manifest of objects) {
    const crd = definitions.get(`${manifest.target.name} ${manifest.groupKind}`);
    const on = writerOf(crd);
    if (on) need(manifest, on, on === crd ? 'crd' : 'operator', true, false);
    const candidates = unknownOperators.get(manifest.target.name);
    if (!crd && candidates && isForeignKind(manifest)) need(manifest, candidates, 'operator', true, true);
  }
}

function isForeignKind(manifest: Manifest): boolean {
  const group = kinds.groupOf(manifest.apiVersion);
  return group.includes('.') && !/\.(k8s|operatorframework)\.io$/.test(group) && !isClusterPart(manifest);
}

function referenceNeeds(manifests: ManifestSet, need: Need): void {
  allReferences(manifests).forEach((reference) => {
    const on = writerOf(referent(manifests, reference));
    if (on && on !== reference.from) need(reference.from, on, 'reference', false, true);
  });
  for (const pod of manifests.ofKind('Pod')) {
    for (const [field, kind] of POD_ADMISSION) {
      const namespace = kinds.namesOf(kind)?.namespaced ? pod.namespace : undefined;
      const on = writerOf(manifests.find(pod.target, kind, textAt(pod.json, field) ?? '', namespace));
      if (on) need(pod, on, 'reference', true, false);
    }
  }
}

/** A workload comes after its cluster. A Cluster, its parts and its addons turn healthy only together. */
function clusterNeeds(manifests: ManifestSet, objects: readonly Manifest[], need: Need): void {
  const clusters = clusterObjects(manifests);
  const addons = groupBy(manifests.ofKind(kinds.CLUSTER_RESOURCE_SET), creates);
  objects.forEach((manifest) => {
    const host = clusters.get(manifest.target.name);
    if (host && host.target !== manifest.target) need(manifest, host, 'cluster', true, false);
    const cluster = isClusterPart(manifest) ? clusters.get(creates(manifest)) : undefined;
    const on = cluster === manifest ? addons.get(manifest.name) : cluster;
    if (on) need(manifest, on, 'reference', false, true);
  });
}
