import { ARGO_SYNC_OPTIONS } from '../../manifests/guards';
import type { Manifest } from '../../manifests/manifest';
import type { JsonObject } from '../../support/json';
import type { Fleet } from '../fleet';
import { annotationOf } from '../stage-files';
import { SYNC_WAVE } from './waves';

export const COMPARE_OPTIONS = 'argocd.argoproj.io/compare-options';

/** Returns the Argo CD annotations for an object. Options that the object already has take precedence. */
export function syncAnnotations(fleet: Fleet, manifest: Manifest, wave?: number): JsonObject {
  const added: JsonObject = {};
  const merge = (key: string, options: readonly string[]): void => {
    const written = String(annotationOf(manifest, key) ?? '').match(/[^\s,]+/g) ?? [];
    const names = new Set(written.map(optionName));
    const missing = options.filter((option) => !names.has(optionName(option)));
    if (missing.length > 0) added[key] = [...written, ...missing].join(',');
  };
  if (fleet.guarded().has(manifest)) {
    merge(COMPARE_OPTIONS, ['IgnoreExtraneous']);
    merge(ARGO_SYNC_OPTIONS, ['Prune=false', 'Delete=false']);
  }
  if (wave !== undefined) added[SYNC_WAVE] = String(wave);
  return added;
}

function optionName(option: string): string {
  return option.split('=', 1)[0];
}
