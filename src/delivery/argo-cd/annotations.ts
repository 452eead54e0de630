import { ARGO_SYNC_OPTIONS } from '../../manifests/guards';
import type { Manifest } from '../../manifests/manifest';
import type { JsonObject } from '../../support/json';
import type { Fleet } from '../fleet';
import { annotationOf } from '../stage-files';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
const COMPARE_OPTIONS = 'argocd.argoproj.io/compare-options';

/** Returns the Argo CD annotations for an object. Those that the object already has take precedence. */
export function syncAnnotations(fleet: Fleet, manifest: Manifest, wave: number): JsonObject {
  const added: JsonObject = {};
  const merge = (key: string, options: readonly string[]): void => {
    const written = String(annotationOf(manifest, key) ?? '').match(/[^\s,]+/g) ?? [];
    const names = new Set(written.map(optionName));
    const missing = options.filter((option) => !names.has(optionName(option)));
    if (missing.length > 0) added[key] = [...written, ...missing].join(',');
  };
  const guarded = fleet.guarded().has(manifest);
  if (guarded) merge(COMPARE_OPTIONS, ['IgnoreExtraneous']);
  merge(ARGO_SYNC_OPTIONS, [
    ...(guarded ? ['Prune=false', 'Delete=false'] : []),
    ...(fleet.operatorsOf(manifest).length > 0 ? ['SkipDryRunOnMissingResource=true'] : []),
  ]);
  if (wave !== 0 && annotationOf(manifest, SYNC_WAVE) === undefined) added[SYNC_WAVE] = String(wave);
  return added;
}

function optionName(option: string): string {
  return option.split('=', 1)[0];
}
