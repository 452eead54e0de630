import { Manifest } from './manifest';
import { ManifestSet } from './manifest-set';
import { readObjects } from './object-reader';
import { MANAGEMENT } from './target';

/** What the command line can say about files that have no record. */
export interface LoadOptions {
  /** Files and folders of objects that exist on every target without being written. */
  readonly provided?: readonly string[];
  readonly kubernetesVersion?: string;
}

/** Objects from disk, with the suppressions that their tree's record holds. */
export interface LoadedManifests {
  readonly manifests: ManifestSet;
  readonly suppression: (ruleId: string, object: Manifest) => string | undefined;
}

/** Reads files. */
export function loadManifests(paths: readonly string[], options: LoadOptions = {}): LoadedManifests {
  const target = { name: MANAGEMENT, kubernetesVersion: options.kubernetesVersion };
  const read = (files: readonly string[], provided: boolean): Manifest[] =>
    files.flatMap((file) => readObjects(file).map((source) => Manifest._from({ ...source, target, file, provided })));
  const manifests = ManifestSet._from([...read(paths, false), ...read(options.provided ?? [], true)]);
  return { manifests, suppression: () => undefined };
}
