import { SYNC_WAVE } from '../../kubernetes/labels';
import { ARGO_SYNC_OPTIONS, holdsState } from '../../manifests/guards';
import type { Manifest } from '../../manifests/manifest';
import type { JsonObject } from '../../support/json';
import type { Fleet } from '../fleet';
import { withOptions } from '../stage-files';

export const COMPARE_OPTIONS = 'argocd.argoproj.io/compare-options';

/** Returns the annotations that an object needs under Argo CD, beside the guards that every tree has. */
export function syncAnnotations(fleet: Fleet, manifest: Manifest, wave?: number): JsonObject {
  const isGuarded = fleet.guarded().has(manifest);
  return {
    ...(isGuarded && withOptions(manifest, COMPARE_OPTIONS, ['IgnoreExtraneous'])),
    // A freed object says so, since a guard that is left out stays while another tool owns the annotation.
    ...(!isGuarded && holdsState(manifest) && withOptions(manifest, ARGO_SYNC_OPTIONS, ['Prune=true'])),
    ...(wave !== undefined && { [SYNC_WAVE]: String(wave) }),
  };
}
