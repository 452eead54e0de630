import { CLUSTER_EXTENSION } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { textAt } from '../support/fields';
import { compareText, type JsonObject } from '../support/json';
import { entryOf } from '../support/maps';
import { derived, remembered } from '../support/on-first-use';
import type { LoadedManifests } from '../trees/load';
import { type Contents, type HeldObject, holdersBySet, payloadHolders, payloadsIn } from '../views/addons/payloads';
import { clusterOf, clusters, clustersSelectedBy, machineGroups } from '../views/clusters';
import { extensionsIn } from '../views/operators/extensions';
import { hostImages } from './hosts';
import { kubeadmImages } from './kubeadm';
import { objectImages } from './objects';
import { extensionImages } from './operators';
import { joined, type Pulls, unknown } from './pulls';

/** An object, and the cluster on which it causes a pull. */
export interface Puller {
  readonly cluster: string;
  readonly object: Pick<HeldObject, 'json' | 'kind' | 'name' | 'namespace'>;
}

/** Each image, and each sentence on what is not known, with who needs it. Both are sorted. */
export type ImageList = Readonly<Record<keyof Pulls, readonly (readonly [string, readonly Puller[]])[]>>;

type Add = (cluster: string, object: Puller['object'], pulls: Pulls) => void;

export function listImages({ manifests, trees }: Pick<LoadedManifests, 'manifests' | 'trees'>): ImageList {
  const found = { images: new Map<string, Puller[]>(), unknown: new Map<string, Puller[]>() };
  const add: Add = (cluster, object, pulls) => {
    for (const part of ['images', 'unknown'] as const) {
      if (pulls[part].length === 0) continue;
      for (const each of new Set(pulls[part])) entryOf(found[part], each, () => []).push({ cluster, object });
    }
  };
  addMachines(manifests, add);
  addAddons(manifests, add);
  for (const extension of extensionsIn(manifests)) {
    const { object } = extension;
    const tree = trees.find((each) => each === object._source.tree);
    add(object.target.name, object, extensionImages(extension, tree?.record));
  }
  const holders = new Set(payloadHolders(manifests));
  for (const object of manifests.objects) {
    if (object.groupKind !== CLUSTER_EXTENSION && !holders.has(object))
      add(object.target.name, object, objectImages(object));
  }
  const sorted = (map: Map<string, Puller[]>): [string, Puller[]][] => [...map].sort(([a], [b]) => compareText(a, b));
  return { images: sorted(found.images), unknown: sorted(found.unknown) };
}

const kubeadmImagesBy = derived((spec: JsonObject) => remembered((version) => kubeadmImages(version, spec)));

const NO_CONTROL_PLANE = unknown("kubeadm's images, where these files lack the version or the KubeadmControlPlane.");
const NO_TEMPLATE = unknown('What host files name, where these files lack the KubeadmConfigTemplate.');

function addMachines(manifests: ManifestSet, add: Add): void {
  for (const group of machineGroups(manifests)) {
    const { object, version, kubeadm, isControlPlane } = group;
    const cluster = clusterOf(manifests, object);
    const spec = (isControlPlane ? group : cluster?.controlPlane)?.kubeadm?.spec;
    // A pool gets the whole list of its own version, since the provider loads that onto every host.
    const own = version && spec ? kubeadmImagesBy(spec)(version) : NO_CONTROL_PLANE;
    const name = cluster?.object.name ?? textAt(object.json, 'spec.clusterName') ?? object.name;
    add(name, object, joined([own, kubeadm ? hostImages(kubeadm.shared) : NO_TEMPLATE]));
  }
  for (const { object, controlPlane } of clusters(manifests))
    if (!controlPlane) add(object.name, object, NO_CONTROL_PLANE);
}

const UNREAD_ADDON = unknown('Addons that are encrypted, are not Kubernetes objects or are not in these files.');

const pullersIn = derived(({ objects }: Contents) =>
  objects
    .map((object) => ({ object, pulls: objectImages(object) }))
    .filter(({ pulls }) => pulls.images.length + pulls.unknown.length > 0),
);

function addAddons(manifests: ManifestSet, add: Add): void {
  for (const [resourceSet, holders] of holdersBySet(manifests)) {
    const byHolder = holders.map((holder?: Manifest) => (holder ? payloadsIn(manifests, holder) : []));
    const contents = byHolder.flat().map((payload) => payload.contents);
    const isUnread =
      byHolder.some(({ length }) => length === 0) ||
      contents.some(({ fault, objects }) => fault !== undefined || objects.some(({ kind }) => !kind));
    const selected = clustersSelectedBy(manifests, resourceSet).map(({ name }) => name);
    for (const cluster of selected.length > 0 ? selected : [resourceSet.target.name]) {
      if (isUnread) add(cluster, resourceSet, UNREAD_ADDON);
      for (const { object, pulls } of contents.flatMap(pullersIn)) add(cluster, object, pulls);
    }
  }
}
