import { traitsOf } from '../kubernetes/kind-traits';
import { isCustomKind } from '../kubernetes/kinds';
import { objectAt, valueAt } from '../support/fields';
import type { Manifest } from './manifest';

/** The annotations with which Flux and Argo CD leave an object on the cluster after it has left the tree. */
export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
export const ARGO_SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const ARGO_GUARD = ['Prune=false', 'Delete=false'];

/** The object's own value of Flux's annotation: `disabled` guards it, and `enabled` frees it. */
export function pruneMarkOf({ json }: Manifest): unknown {
  return objectAt(json, 'metadata.annotations')?.[FLUX_PRUNE];
}

/** Whether an object, as written, has either tool's guard against pruning. */
export function isGuarded(object: Manifest): boolean {
  return isKeptByFlux(object) || isKeptByArgoCd(object, 'Prune');
}

export function isKeptByFlux(object: Manifest): boolean {
  return pruneMarkOf(object) === 'disabled' || objectAt(object.json, 'metadata.labels')?.[FLUX_PRUNE] === 'disabled';
}

/** Argo CD asks `Prune` when an object leaves its Application, and only `Delete` when the Application goes. */
export function isKeptByArgoCd({ json }: Manifest, option: 'Delete' | 'Prune'): boolean {
  const annotations = objectAt(json, 'metadata.annotations') ?? {};
  if (option === 'Delete' && annotations['helm.sh/resource-policy'] === 'keep') return true;
  return optionsIn(annotations[ARGO_SYNC_OPTIONS]).some((each) =>
    [`${option}=false`, `${option}=confirm`].includes(each),
  );
}

/** The options in the value of one of Argo CD's annotations. */
export function optionsIn(annotation: unknown): string[] {
  return String(annotation ?? '').match(/[^\s,]+/g) ?? [];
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
