import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { parseYaml } from '../files/yaml-reader';
import { APPLICATION, KUSTOMIZATION } from '../kubernetes/kinds';
import { FLUX_PRUNE, isGuarded, isKeptByArgoCd, isKeptByFlux } from '../manifests/guards';
import type { Manifest, SourceTree } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { listAt, textAt } from '../support/fields';
import { entryOf, groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { recordKey } from '../trees/record';

/** Which Flux Kustomization or Argo CD Application applies each object of a synthesized tree. */
export class Appliers {
  private readonly byFolder = new Map<string, Manifest>();
  private readonly byFile = new Map<string | undefined, Manifest | undefined>();
  private readonly keys = new Set<string>();
  private readonly tools = new Set<string>();
  private readonly trees = new Set<SourceTree>();
  private readonly patches = new Map<string, readonly unknown[]>();
  private readonly scripted = new Set<string>();

  constructor(side: ManifestSet) {
    const all = [KUSTOMIZATION, APPLICATION].flatMap((kind) => side.ofKind(kind)).filter(isDeliveryObject);
    for (const [tool, appliers] of groupBy(all, toolOf)) {
      // The root applies the folder that it is in, which tells where the repository's paths lie on disk.
      const root = appliers.find(({ _source }) => basename(_source.file ?? '') === '_root.yaml');
      if (!root) continue;
      this.tools.add(tool);
      for (const applier of appliers) {
        this.keys.add(recordKey(applier));
        this.byFolder.set(join(folderOf(root), posix.relative(pathOf(root), pathOf(applier))), applier);
      }
    }
    for (const [target, [first]] of groupBy(side.objects, (object) => object.target.name)) {
      const { tree } = first._source;
      if (tree) this.trees.add(tree);
      if (tree && pathsIn(tree).has(`${target}/apply.sh`)) this.scripted.add(target);
    }
  }

  /** Nothing for an object of a kubectl tree, a bundle or a dump. */
  public of(object: Manifest): Manifest | undefined {
    if (this.tools.size === 0) return undefined;
    return entryOf(this.byFile, object._source.file, () => this.around(folderOf(object)));
  }

  /**
   * Whether a guard keeps an object that leaves this side. Under kubectl none counts: only the user deletes there, and
   * wants to know what that does. A dump or a bundle is taken to be applied as the next side is.
   */
  public keeps(object: Manifest, next: Appliers): boolean {
    return !(object._source.tree ? this : next).scripted.has(object.target.name) && this.isGuarded(object, next);
  }

  /** Whether an object has the guard that its tool asks for on the way to the next side. */
  public isGuarded(object: Manifest, next: Appliers = this): boolean {
    const applier = this.of(object);
    if (!applier) return isGuarded(object) || this.isGuardedByPatch(object);
    if (applier.groupKind !== APPLICATION) return isKeptByFlux(object) || this.isGuardedByPatch(object);
    const isDeletedWithObjects = !next.keys.has(recordKey(applier)) && takesItsObjects(applier);
    if (!isDeletedWithObjects) return isKeptByArgoCd(object, 'Prune');
    // While its folder is there, the Application may prune before it is deleted.
    const mayPrune = next.tools.size === 0 || next.hasFolder(this.folderInTree(object));
    return isKeptByArgoCd(object, 'Delete') && (!mayPrune || isKeptByArgoCd(object, 'Prune'));
  }

  /** Whether a copied file has Flux's guard in the `kustomization.yaml` beside it. */
  private isGuardedByPatch(object: Manifest): boolean {
    const { tree } = object._source;
    // A chart's file has no underscore in its name, and an encrypted object can be in any file.
    if (!tree || isDeliveryObject(object) || !(basename(object._source.file ?? '').includes('_') || object.json.sops))
      return false;
    const file = join(folderOf(object), 'kustomization.yaml');
    const path = within(tree, file);
    const read = (): readonly unknown[] =>
      pathsIn(tree).has(path) ? listAt(parseYaml(tree.read(path), file)[0]?.value, 'patches') : [];
    return entryOf(this.patches, file, read).some(
      (each) =>
        textAt(each, 'patch')?.includes(`${FLUX_PRUNE}: disabled`) &&
        textAt(each, 'target.kind') === object.kind &&
        textAt(each, 'target.name')?.replaceAll('\\', '') === object.name &&
        textAt(each, 'target.namespace') === object.namespace,
    );
  }

  /**
   * Whether the tool deletes an unguarded object that the next side removes, or gives to another applier as
   * `successor`. It does not if the applier is left behind, or is deleted without its objects. If a side does not tell,
   * the answer is yes.
   */
  public prunes(object: Manifest, next: Appliers, successor?: Manifest): boolean {
    const applier = this.of(object);
    if (!applier || next.tools.size === 0 || next.keys.has(recordKey(applier))) return true;
    // Until it is deleted, an applier reads its folder, whatever the next side calls that folder's applier.
    const folder = this.folderInTree(object);
    if (next.hasFolder(folder) && !(successor && next.folderInTree(successor) === folder)) return true;
    return this.of(applier) !== applier && takesItsObjects(applier) && this.prunes(applier, next);
  }

  private hasFolder(folder: string | undefined): boolean {
    return folder !== undefined && [...this.trees].some((tree) => pathsIn(tree).has(folder));
  }

  private folderInTree(object: Manifest): string | undefined {
    const { tree } = object._source;
    return tree && within(tree, folderOf(object));
  }

  private around(folder: string): Manifest | undefined {
    const parent = dirname(folder);
    return this.byFolder.get(folder) ?? (parent === folder ? undefined : this.around(parent));
  }
}

/** Whether a delivery wrote an object for its own use, as it does a source or a Kustomization. */
export function isDeliveryObject(object: Manifest): boolean {
  const folder = folderOf(object);
  return [folder, dirname(folder)].some((each) => ['_flux', '_argocd'].includes(basename(each)));
}

/** A tree's files, and the folders that they are in. */
const pathsIn = derived(
  ({ record }: SourceTree) => new Set(record.files.flatMap(({ path }) => [path, posix.dirname(path)])),
);

function within({ folder }: SourceTree, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

function toolOf({ target, groupKind }: Manifest): string {
  return `${target.name} ${groupKind}`;
}

function folderOf({ _source }: Manifest): string {
  return dirname(resolve(_source.file ?? ''));
}

function pathOf({ json }: Manifest): string {
  return posix.join('/', textAt(json, 'spec.path') ?? textAt(json, 'spec.source.path') ?? '');
}

function takesItsObjects({ groupKind, json }: Manifest): boolean {
  if (groupKind === APPLICATION) {
    return listAt(json, 'metadata.finalizers').some((each) => String(each).startsWith('resources-finalizer.'));
  }
  return textAt(json, 'spec.deletionPolicy') !== 'Orphan';
}
