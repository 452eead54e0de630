// A plan or an adoption needs objects as a server gets them. Files that another tool changes first are refused, since
// an edit to them would look like no change, or like a deletion.
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../files/input-error';
import { readYaml } from '../files/yaml-reader';
import type { FileFault } from '../manifests/layout';
import type { Manifest } from '../manifests/manifest';
import { textAt, textsAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { isEncryptedWhole, isOwnFile, KUSTOMIZATION_NAMES } from './manifest-files';
import { unlisted } from './roots';

const LISTING_KEYS = ['apiVersion', 'kind', 'metadata', 'resources', 'bases', 'sortOptions'];
const RENDER = 'Give the output of kustomize build instead, as a file or as <(kustomize build DIR).';

interface Listing {
  readonly file: string;
  readonly json: JsonObject;
  readonly listed: readonly string[];
}

function listingsAmong(files: readonly string[]): Listing[] {
  return files
    .filter((file) => KUSTOMIZATION_NAMES.includes(basename(file)))
    .flatMap((file) =>
      readYaml(file).flatMap(({ value: json }) => {
        if (!isObject(json) || textAt(json, 'apiVersion')?.startsWith('kustomize.config.') === false) return [];
        const names = [...textsAt(json, 'resources[]'), ...textsAt(json, 'bases[]')];
        return { file, json, listed: names.map((name) => resolve(dirname(file), name)) };
      }),
    );
}

/** Passes kustomizations that only list files, each of which is read, and that leave none out. */
export function refuseUnrendered(files: readonly string[], objects: readonly Manifest[]): void {
  const encrypted = objects.find(({ json }) => isEncryptedWhole(json));
  if (encrypted) {
    const advice = "Encrypt it with --encrypted-regex '^(data|stringData)$'.";
    throw new InputError(encrypted.originOf(), `SOPS has encrypted this object's kind or name. ${advice}`);
  }
  const listings = listingsAmong(files);
  if (listings.length === 0) return;
  const folders = new Map(listings.map(({ file }) => [resolve(dirname(file)), file]));
  const read = new Set([...files.map((file) => resolve(file)), ...folders.keys()]);
  for (const { file, json, listed } of listings) {
    const key = Object.keys(json).find((each) => !LISTING_KEYS.includes(each));
    if (key) throw new InputError(file, `its "${key}" changes the objects, and only kustomize knows how. ${RENDER}`);
    if (listed.some((path) => !read.has(path))) {
      throw new InputError(file, `it lists a resource that is not among the files that were given. ${RENDER}`);
    }
  }
  const listed = new Set(listings.flatMap((listing) => listing.listed));
  const withObjects = new Set(objects.map(({ _source }) => _source.file));
  const entries = [...files.filter((file) => withObjects.has(file)), ...listings.map(({ file }) => dirname(file))];
  for (const entry of entries.filter((each) => !listed.has(resolve(each)))) {
    for (let folder = resolve(entry); folder !== dirname(folder);) {
      const file = folders.get((folder = dirname(folder)));
      if (file) throw new InputError(file, `it leaves out ${entry}, so not all that is here is applied. ${RENDER}`);
    }
  }
}

/** The files of a synthesized tree that the kustomization in their folder leaves out. */
export function unlistedInTree(files: readonly string[]): FileFault[] {
  const listings = listingsAmong(files);
  const listed = new Set(listings.flatMap((listing) => [resolve(listing.file), ...listing.listed]));
  const known = new Set(listings.map(({ file }) => file));
  return files.flatMap((file) => {
    const kustomization = join(dirname(file), KUSTOMIZATION_NAMES[0]);
    return known.has(kustomization) && !listed.has(resolve(file)) && !isOwnFile(file)
      ? unlisted(file, kustomization)
      : [];
  });
}
