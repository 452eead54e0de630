import { basename, dirname, join, posix, resolve } from 'node:path';
import { APPLICATION, KUSTOMIZATION } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { listAt, textAt } from '../support/fields';
import { entryOf, groupBy } from '../support/maps';
import { recordKey } from '../trees/record';

/** Which Flux Kustomization or Argo CD Application applies each object of a synthesized tree. */
export class Appliers {
  private readonly byFolder = new Map<string, Manifest>();
  private readonly byFile = new Map<string | undefined, Manifest | undefined>();
  private readonly keys = new Set<string>();
  private readonly tools = new Set<string>();

  constructor(tree: ManifestSet) {
    const all = [KUSTOMIZATION, APPLICATION].flatMap((kind) => tree.ofKind(kind)).filter(isOurs);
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
  }

  /** Nothing for an object of a kubectl tree, a bundle or a dump. */
  public of(object: Manifest): Manifest | undefined {
    if (this.tools.size === 0) return undefined;
    return entryOf(this.byFile, object._source.file, () => this.around(folderOf(object)));
  }

  /**
   * Whether the tool deletes an unguarded object that has left its applier's folder. It does not if the applier is left
   * behind, or is deleted without its objects. If a side does not tell, the answer is yes.
   */
  public prunes(object: Manifest, next: Appliers): boolean {
    const applier = this.of(object);
    if (!applier || next.tools.size === 0 || next.keys.has(recordKey(applier))) return true;
    // A root reads its folder whatever it is called there, and fails once the folder is gone.
    if (this.of(applier) === applier) return next.tools.has(toolOf(applier));
    return takesItsObjects(applier) && this.prunes(applier, next);
  }

  private around(folder: string): Manifest | undefined {
    const parent = dirname(folder);
    return this.byFolder.get(folder) ?? (parent === folder ? undefined : this.around(parent));
  }
}

function isOurs(applier: Manifest): boolean {
  const folder = folderOf(applier);
  return [folder, dirname(folder)].some((each) => ['_flux', '_argocd'].includes(basename(each)));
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
  if (groupKind === APPLICATION) return listAt(json, 'metadata.finalizers').length > 0;
  return textAt(json, 'spec.deletionPolicy') !== 'Orphan';
}
