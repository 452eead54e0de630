import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../files/input-error';
import type { SourcedObject } from '../files/object-reader';
import { impliedKubernetesVersion } from '../kubernetes/openshift';
import { noteLayout } from '../manifests/layout';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { MANAGEMENT, type Target } from '../manifests/target';
import { textAt } from '../support/fields';
import { entryOf } from '../support/maps';
import { progress } from '../support/progress';
import { listed } from '../support/wording';
import { refuseUnrendered, unlistedInTree } from './final-objects';
import { GeneratedFiles } from './generated-files';
import { isFolder, isRegular, manifestFiles, objectsInFile, realPath, STANDARD_INPUT } from './manifest-files';
import { RECORD_FILE, type RecordedProvision, recordKey } from './record';
import { readRepository } from './repository';
import { spellingOf, upFrom } from './spelling';
import { Survey } from './survey';
import { type Tree, Trees } from './trees';
import { holdsObjects } from './wholeness';

/** What the command line can say about the files. */
export interface LoadOptions {
  /** Files and folders of objects that exist on every target without being written. */
  readonly provided?: readonly string[];
  /** The version of every target, whatever a record says. */
  readonly kubernetesVersion?: string;
  /** The reader of trees' files. Loads that share one parse what they have in common once. */
  readonly generated?: GeneratedFiles;
  /** Reads any other file. */
  readonly reader?: (file: string) => SourcedObject[];
}

/** Whether the files must be objects as a server gets them, or may be a repository with overlays and other files. */
export type Reading = 'objects' | 'repository';

/** Objects from disk, with what their tree's record suppresses and enforces. */
export interface LoadedManifests {
  readonly manifests: ManifestSet;
  /** The files that were asked for, and the synthesized trees that they lie in. */
  readonly files: readonly string[];
  readonly trees: readonly Tree[];
  readonly suppression: (ruleId: string, object: Manifest) => string | undefined;
  readonly isEnforced: (ruleId: string, object: Manifest) => boolean;
}

/**
 * Reads files, folders and, for `-`, standard input. A file in a synthesized tree goes to the target that the tree's
 * record gives it, and what lies around it there counts as provided. Any other file goes to `management`, unless the
 * layout of a repository gives it another target.
 */
export function loadManifests(
  asked: readonly string[],
  options: LoadOptions = {},
  reading: Reading = 'objects',
): LoadedManifests {
  const paths = asked.map(intoTree);
  const trees = new Trees();
  const templates: string[] = [];
  const given = paths.filter((path) => path !== STANDARD_INPUT);
  const survey = reading === 'repository' ? new Survey(spellingOf(given)) : undefined;
  const names = manifestFiles(paths, templates).map((file) =>
    survey && file !== STANDARD_INPUT ? survey.spelt(file) : file,
  );
  const files = names.map((file) => ({
    file,
    target: (file === STANDARD_INPUT ? undefined : trees.around(file)?.take(file)) ?? MANAGEMENT,
  }));
  for (const tree of trees.found) refuseIncomplete(tree, paths, survey);

  const targets = new Map<string, Target>();
  const settle = (target: Target): Target =>
    entryOf(targets, target.name, () => ({
      ...target,
      kubernetesVersion: options.kubernetesVersion ?? target.kubernetesVersion ?? impliedKubernetesVersion(target.olm),
    }));
  for (const { record } of trees.found) record.targets.forEach(settle);
  const { generated = new GeneratedFiles(), reader = objectsInFile } = options;
  let done = 0;
  const read = ({ file, target: name }: (typeof files)[number], provided: boolean): Manifest[] => {
    const tree = file === STANDARD_INPUT ? undefined : trees.around(file);
    if (!provided) progress('Reading files', done++, files.length);
    const objects = (): SourcedObject[] =>
      (tree && holdsObjects(file) ? generated.objectsIn(file) : undefined) ?? reader(file);
    const sources = survey && file !== STANDARD_INPUT ? (survey.attempt(file, objects) ?? []) : objects();
    return sources.map((source) => Manifest._from({ ...source, target: settle({ name }), file, tree, provided }));
  };

  const isInTree = (path: string): boolean => trees.around(path) !== undefined;
  const isOthers = (file: string): boolean => file !== STANDARD_INPUT && !isInTree(file);
  const others = names.filter(isOthers);
  const written = files.flatMap((each) => (survey && isOthers(each.file) ? [] : read(each, false)));
  const around = trees.found.flatMap((tree) => tree.surroundings()).flatMap((each) => read(each, true));
  if (survey) {
    for (const file of templates) survey.skip(survey.spelt(file), 'template');
    const inTrees = names.filter((file) => file !== STANDARD_INPUT && isInTree(file) && !survey.skipped.has(file));
    for (const fault of unlistedInTree(inTrees)) survey.fault(fault);
  } else {
    refuseUnrendered(others, written);
  }
  // A tree that only a kustomization leads to was not asked for, so it is found apart from the others.
  const outside = new Trees();
  const repository =
    survey &&
    readRepository(
      survey,
      given.map(survey.spelt),
      others,
      (path) => outside.around(path) !== undefined,
      (name) => settle({ name }),
    );
  const everywhere = providedObjects(options.provided ?? []).flatMap((source) =>
    [...targets.values()].map((target) => Manifest._from({ ...source, target, provided: true })),
  );
  const recorded = trees.found.flatMap((tree) =>
    recordedObjects(tree, tree.record.provided, [...written, ...around], settle),
  );

  const reasons = new Map(
    trees.found
      .flatMap(({ record }) => record.suppressions)
      .map((each) => [`${each.rule} ${each.object}`, each.reason]),
  );
  const enforced = new Set(
    trees.found.flatMap(({ record }) => record.enforced ?? []).map(({ rule, object = '' }) => `${rule} ${object}`),
  );
  const all = [...written, ...(repository?.manifests ?? []), ...around, ...everywhere, ...recorded];
  const manifests = ManifestSet._from(all, [...targets.values()]);
  if (repository) noteLayout(manifests, repository.layout);
  return {
    manifests,
    files: names,
    trees: trees.found,
    suppression: (ruleId, object) => reasons.get(`${ruleId} ${recordKey(object)}`),
    isEnforced: (ruleId, object) => enforced.has(`${ruleId} `) || enforced.has(`${ruleId} ${recordKey(object)}`),
  };
}

/** Follows a link that leads into a tree, since only the real path shows the record above. */
function intoTree(path: string): string {
  if (path === STANDARD_INPUT || !(isFolder(path) || isRegular(path))) return path;
  const real = realPath(path);
  const isBelowRecord = (each: string): boolean => upFrom(each).some((folder) => existsSync(join(folder, RECORD_FILE)));
  return !isBelowRecord(path) && isBelowRecord(real) ? real : path;
}

/** With a survey, missing files are a finding, so that they hide no other. */
function refuseIncomplete(tree: Tree, paths: readonly string[], survey?: Survey): void {
  const record = join(tree.folder, RECORD_FILE);
  if (tree.record.unfinished) {
    throw new InputError(record, 'a synthesis is still writing this tree, or was stopped. Synthesize again.');
  }
  const missing = tree.missingBelow(paths);
  if (missing.length === 0) return;
  const advice = 'Restore the tree from git, and see that no .gitignore or sparse checkout leaves them out.';
  const message = `the tree lacks files that its record lists: ${listed(missing, 5)}.`;
  if (!survey) throw new InputError(record, `${message} ${advice}`);
  survey.fault({ rule: 'unreadable-file', origin: survey.spelt(record), message, fix: advice });
}

/** The objects in files or folders that a user says are already on a cluster. */
export function providedObjects(paths: readonly string[]): (SourcedObject & { readonly file: string })[] {
  const objects = manifestFiles(paths).flatMap((file) => identified(file).map((source) => ({ ...source, file })));
  if (paths.length > 0 && objects.length === 0) {
    throw new InputError(paths.join(', '), 'nothing is provided: it holds no object.');
  }
  return objects;
}

/** No rule judges a provided object, so one that names nothing would be passed over without a word. */
function identified(file: string): SourcedObject[] {
  const sources = objectsInFile(file);
  for (const { json, originOf } of sources) {
    const missing = ['apiVersion', 'kind', 'metadata.name'].find((field) => !textAt(json, field));
    if (missing) throw new InputError(originOf(), `a provided object needs its ${missing}.`);
  }
  return sources;
}

/** Provided objects of a tree's record, each with the one among `read` that brings it about. */
export function recordedObjects(
  tree: Tree,
  provisions: readonly RecordedProvision[],
  read: readonly Manifest[],
  settle: (target: Target) => Target,
): Manifest[] {
  const byKey = new Map<string | undefined, Manifest>(read.map((manifest) => [recordKey(manifest), manifest]));
  const originOf = (): string => join(tree.folder, RECORD_FILE);
  return provisions.map(({ target: name, object: json, by }) =>
    Manifest._from({ json, originOf, target: settle({ name }), provided: true, providedBy: byKey.get(by) }),
  );
}
