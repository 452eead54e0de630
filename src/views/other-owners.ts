import { CLUSTER, CONFIG_MAP, groupOf } from '../kubernetes/kinds';
import { isGuarded } from '../manifests/guards';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { isClusterPart } from '../manifests/order/needs';
import { allReferences, resolveReference } from '../manifests/references';
import { listAt, objectAt, textAt } from '../support/fields';
import { textOf } from '../support/json';
import { derived } from '../support/on-first-use';
import { isGenerated, isLive } from './live';
import { namersOf } from './namers';
import { isKommanders } from './nkp';

/** The owner of a ConfigMap that has no mark of one. kubeadm and the API server leave none. */
export const UNKNOWN_OWNER = 'an unknown program';

const SYSTEM_NAMESPACE = /^(kube-(public|system)|kommander(-flux)?)$/;

const usedBy = (isUser: (object: Manifest) => boolean): ((dump: ManifestSet) => ReadonlySet<unknown>) =>
  derived(
    (dump: ManifestSet) =>
      new Set(allReferences(dump).flatMap((each) => (isUser(each.from) ? resolveReference(dump, each) : []))),
  );
const neededByClusters = usedBy(isClusterPart);
const neededByWritten = usedBy((object) => !isGenerated(object) && !ownerOf(object));

/**
 * Names the program that keeps an object of a dump up to date, and would fight GitOps over it. The parts of a cluster
 * are never another's, since people also install those with Helm. Nor is what a tree has guarded.
 */
export function otherOwnerOf(dump: ManifestSet, object: Manifest): string | undefined {
  if (isClusterPart(object) || isGuarded(object)) return undefined;
  const owner = ownerOf(object) ?? ownerOfUnused(dump, object);
  return owner && !neededByClusters(dump).has(object) ? owner : undefined;
}

function ownerOf(object: Manifest): string | undefined {
  const { json, apiVersion, groupKind } = object;
  // Cluster API takes over what people wrote, but of ConfigMaps only those of an addon.
  const onlyTookOver = groupKind === CONFIG_MAP ? /^addons\.cluster\.x-k8s\.io$/ : /cluster\.x-k8s\.io$/;
  const owner = listAt(json, 'metadata.ownerReferences').find(
    (each) => !onlyTookOver.test(groupOf(textAt(each, 'apiVersion') ?? '')),
  );
  if (owner) return `the ${textAt(owner, 'kind') ?? 'object'} ${textAt(owner, 'name') ?? ''}`.trim();
  if (!isLive(object)) return undefined;
  const release = markOf(object, 'meta.helm.sh/release-name');
  if (release) return `the Helm release ${release}`;
  if (markOf(object, 'kubefed.io/managed') === 'true') return 'KubeFed';
  const marks = { ...objectAt(json, 'metadata.labels'), ...objectAt(json, 'metadata.annotations') };
  return [groupOf(apiVersion), ...Object.keys(marks)].some(isKommanders) ? 'Kommander' : undefined;
}

/**
 * A dump of clusters has ConfigMaps for the sake of their addons, and so has everyone else's too. One that nothing uses
 * counts as the user's only if it is delivered with the clusters, or lies unmarked in a namespace of theirs.
 */
function ownerOfUnused(dump: ManifestSet, object: Manifest): string | undefined {
  if (object.groupKind !== CONFIG_MAP || !isLive(object) || neededByWritten(dump).has(object)) return undefined;
  if (namersOf(dump, object).some((each) => !ownerOf(each))) return undefined;
  const { namespaces, deliveries } = homesOfClusters(dump);
  if (deliveries.has(deliveryOf(object))) return undefined;
  const applier = applierOf(object);
  if (applier) return namespaces.size > 0 ? `the ${applier.kind} ${applier.name}` : undefined;
  const isElsewhere = namespaces.size > 0 && !namespaces.has(object.namespace);
  return isElsewhere || SYSTEM_NAMESPACE.test(object.namespace ?? '') ? UNKNOWN_OWNER : undefined;
}

const homesOfClusters = derived((dump: ManifestSet) => ({
  namespaces: new Set(dump.ofKind(CLUSTER).map(({ namespace }) => namespace)),
  deliveries: new Set(dump.ofKind(CLUSTER).map(deliveryOf).filter(Boolean)),
}));

function applierOf(object: Manifest): { readonly kind: string; readonly name: string } | undefined {
  const kustomization = markOf(object, 'kustomize.toolkit.fluxcd.io/name');
  if (kustomization) return { kind: 'Flux Kustomization', name: kustomization };
  const application = markOf(object, 'argocd.argoproj.io/tracking-id')?.split(':')[0];
  return application ? { kind: 'Argo CD Application', name: application } : undefined;
}

/** The names of a delivery's appliers all start with its own. Before 3.0, Argo CD left its name in a common label. */
function deliveryOf(object: Manifest): string | undefined {
  return (applierOf(object)?.name ?? markOf(object, 'app.kubernetes.io/instance'))?.split('-')[0];
}

function markOf({ json }: Manifest, key: string): string | undefined {
  return textOf(objectAt(json, 'metadata.annotations')?.[key] ?? objectAt(json, 'metadata.labels')?.[key]);
}
