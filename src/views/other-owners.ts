import { groupOf } from '../kubernetes/kinds';
import { isGuarded } from '../manifests/guards';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { isClusterPart } from '../manifests/order/needs';
import { allReferences, resolveReference } from '../manifests/references';
import { listAt, objectAt, textAt } from '../support/fields';
import { derived } from '../support/on-first-use';
import { isLive } from './live';
import { isKommanders } from './nkp';

const neededByClusters = derived(
  (dump: ManifestSet) =>
    new Set(allReferences(dump).flatMap((each) => (isClusterPart(each.from) ? resolveReference(dump, each) : []))),
);

/**
 * Names the program that keeps an object of a dump up to date, and would fight GitOps over it. The parts of a cluster
 * are never another's, since people also install those with Helm. Nor is what a tree has guarded.
 */
export function otherOwnerOf(dump: ManifestSet, object: Manifest): string | undefined {
  const owner = isClusterPart(object) || isGuarded(object) ? undefined : ownerOf(object);
  return owner && !neededByClusters(dump).has(object) ? owner : undefined;
}

function ownerOf(object: Manifest): string | undefined {
  const { json, apiVersion } = object;
  const owner = listAt(json, 'metadata.ownerReferences').find(
    (each) => !/cluster\.x-k8s\.io$/.test(groupOf(textAt(each, 'apiVersion') ?? '')),
  );
  if (owner) return `the ${textAt(owner, 'kind') ?? 'object'} ${textAt(owner, 'name') ?? ''}`.trim();
  if (!isLive(object)) return undefined;
  const marks = { ...objectAt(json, 'metadata.labels'), ...objectAt(json, 'metadata.annotations') };
  const release = marks['meta.helm.sh/release-name'];
  if (typeof release === 'string') return `the Helm release ${release}`;
  return [groupOf(apiVersion), ...Object.keys(marks)].some(isKommanders) ? 'Kommander' : undefined;
}
