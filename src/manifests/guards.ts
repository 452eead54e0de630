import { objectAt } from '../support/fields';
import type { Manifest } from './manifest';

/** The annotations with which Flux and Argo CD leave an object on the cluster after it has left the tree. */
export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
export const ARGO_SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';

/** Whether an object, as written, stays on its cluster when it is removed from the tree. */
export function isGuarded({ json }: Manifest): boolean {
  const annotations = objectAt(json, 'metadata.annotations') ?? {};
  return (
    annotations[FLUX_PRUNE] === 'disabled' ||
    objectAt(json, 'metadata.labels')?.[FLUX_PRUNE] === 'disabled' ||
    /(^|,)\s*Prune=(false|confirm)\s*(,|$)/.test(String(annotations[ARGO_SYNC_OPTIONS]))
  );
}
