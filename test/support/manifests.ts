import { dump } from 'js-yaml';
import { runRules } from '../../src/checks/engine';
import { Manifest } from '../../src/manifests/manifest';
import { ManifestSet } from '../../src/manifests/manifest-set';
import { parseObjects } from '../../src/files/object-reader';
import type { Target } from '../../src/manifests/target';

export interface SetOptions {
  readonly target?: Partial<Target>;
  readonly provided?: readonly object[];
}

/** A set of objects on one cluster, as if they had been read from `objects.yaml`. */
export function setOf(objects: readonly object[], options: SetOptions = {}): ManifestSet {
  const target = { name: 'management', ...options.target };
  const read = (all: readonly object[], file: string, provided: boolean) =>
    parseObjects(all.map((each) => dump(JSON.parse(JSON.stringify(each)))).join('---\n'), file).map((source) =>
      Manifest._from({ ...source, target, file, provided }),
    );
  return ManifestSet._from([
    ...read(objects, 'objects.yaml', false),
    ...read(options.provided ?? [], 'provided.yaml', true),
  ]);
}

/** What all the built-in rules find in some objects. */
export function findingsIn(objects: readonly object[], options: SetOptions = {}) {
  return runRules(setOf(objects, options)).findings;
}
