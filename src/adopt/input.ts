import { relative, resolve, sep } from 'node:path';
import { InputError } from '../files/input-error';
import { canonicalJson } from '../manifests/canonical';
import { describeObject, Manifest } from '../manifests/manifest';
import { isSame } from '../support/json';
import { type LoadedManifests, loadManifests } from '../trees/load';
import { STANDARD_INPUT } from '../trees/manifest-files';
import { recordKey } from '../trees/record';
import { Trees } from '../trees/trees';
import { CredentialFinder } from '../views/credentials';
import { vendorAddons } from '../views/nkp';
import { otherOwnerOf } from '../views/other-owners';
import { asWritten } from './as-written';
import { compactReader } from './compact-reader';
import { isIgnored, type Omission, omissionOf } from './left-out';
import { placed, type PlacementOptions, refuseHomeless } from './placement';

/** The objects to adopt. */
export interface Input extends LoadedManifests {
  /** Each object once, without what a server added, by its key in a fleet. */
  readonly objects: ReadonlyMap<string, Manifest>;
  readonly omissions: ReadonlyMap<string, Omission>;
  /** The other programs that own some of the omitted objects. */
  readonly owners: ReadonlyMap<string, string | undefined>;
  /** The files of the synthesized trees that objects come from. */
  readonly treeFiles: ReadonlySet<string>;
  /** Whether only some folders or files of such a tree were asked for. */
  readonly isPartOfTree: boolean;
  /** The folders from the top of its synthesized tree down to an object. Outside a tree there are none. */
  foldersOf(object: Manifest): readonly string[];
}

export interface InputOptions extends PlacementOptions {
  /** The release of NKP that manages every cluster. */
  readonly nkp?: string;
  /** Whether the addons that `nkp upgrade addons` rewrites stay out of the program. */
  readonly leaveAddons?: boolean;
}

export function readInput(paths: readonly string[], options: InputOptions): Input {
  const read = loadManifests(paths, { reader: compactReader() });
  const loaded = { ...read, manifests: placed(read.manifests, options) };
  const { manifests } = loaded;
  const objects = new Map<string, Manifest>();
  const omissions = new Map<string, Omission>();
  const owners = new Map<string, string | undefined>();
  const finder = new CredentialFinder();
  for (const found of manifests.objects) {
    if (!found.apiVersion || !found.kind || !found.name) {
      throw new InputError(found.originOf(), 'expected a Kubernetes object with apiVersion, kind and metadata.name.');
    }
    const key = recordKey(found);
    const object = Manifest._from({ ...found._source, json: asWritten(manifests, found, options.nkp) });
    const isLeftToVendor = options.leaveAddons && vendorAddons(manifests).has(found);
    const omission = isLeftToVendor ? 'vendor-addon' : omissionOf(manifests, found, object.json, finder);
    if (!isIgnored(omission) || !isIgnored(omissions.get(key))) refuseRival(object, objects.get(key));
    objects.set(key, object);
    if (omission === 'owned') owners.set(key, otherOwnerOf(manifests, found));
    if (omission) omissions.set(key, omission);
  }
  if (objects.size === omissions.size) {
    const why =
      objects.size === 0
        ? 'there is no object'
        : 'Secrets, unused templates and what other programs made are all there is';
    throw new InputError(paths.join(', '), `nothing to adopt: ${why}.`);
  }
  refuseHomeless(
    [...objects].flatMap(([key, object]) => (omissions.has(key) ? [] : object)),
    options,
  );

  const trees = new Trees();
  const foldersOf = ({ _source: { file = STANDARD_INPUT } }: Manifest): string[] => {
    const tree = file === STANDARD_INPUT ? undefined : trees.around(file);
    return tree ? relative(tree.folder, resolve(file)).split(sep).slice(0, -1) : [];
  };
  objects.forEach(foldersOf);
  const treeFiles = new Set(trees.found.flatMap(({ record }) => record.files.map(({ path }) => path)));
  const isAskedFor = (folder: string): boolean => paths.some((path) => relative(path, folder).split(sep)[0] !== '..');
  const isPartOfTree = trees.found.some(({ folder }) => !isAskedFor(folder));
  return { ...loaded, objects, omissions, owners, treeFiles, isPartOfTree, foldersOf };
}

function refuseRival(object: Manifest, earlier: Manifest | undefined): void {
  if (!earlier || isSame(canonicalJson(earlier.json), canonicalJson(object.json))) return;
  throw new InputError(
    object.originOf(),
    `${describeObject(object)} is also at ${earlier.originOf()}, with other content. Keep the one that runs.`,
  );
}
