import { traitsOf } from '../kubernetes/kind-traits';
import { isCustomKind } from '../kubernetes/kinds';
import { objectAt, valueAt } from '../support/fields';
import type { Manifest } from './manifest';

/** The annotations with which Flux and Argo CD leave an object on the cluster after it has left the tree. */
export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
export const ARGO_SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';

/** The object's own value of Flux's annotation: `disabled` guards it, and `enabled` frees it. */
export function pruneMarkOf({ json }: Manifest): unknown {
  return objectAt(json, 'metadata.annotations')?.[FLUX_PRUNE];
}

/** Whether an object, as written, stays on its cluster when it is removed from the tree. */
export function isGuarded({ json }: Manifest): boolean {
  const annotations = objectAt(json, 'metadata.annotations') ?? {};
  return (
    annotations[FLUX_PRUNE] === 'disabled' ||
    objectAt(json, 'metadata.labels')?.[FLUX_PRUNE] === 'disabled' ||
    /(^|,)\s*Prune=(false|confirm)\s*(,|$)/.test(String(annotations[ARGO_SYNC_OPTIONS]))
  );
}

/** What is lost with an object, as a sentence, where its kind's traits tell. */
export function lossOf({ groupKind, json }: Manifest): string | undefined {
  const { loss, losesIf } = traitsOf(groupKind);
  return !losesIf || valueAt(json, losesIf.field) === losesIf.is ? loss : undefined;
}

/** Whether an object may hold data or hosts. Any custom resource may, since only its controller knows. */
export function holdsState(manifest: Manifest): boolean {
  return isCustomKind(manifest._type) || lossOf(manifest) !== undefined;
}
