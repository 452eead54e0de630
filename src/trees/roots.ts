// Finds where the builds of a repository start: at each cluster's folder, and at whatever nothing else takes.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { readText } from '../files/text-file';
import type { FileFault } from '../manifests/layout';
import { compareText } from '../support/json';
import { groupBy } from '../support/maps';
import { Sources } from './appliers';
import { type Build, Builder, isTwin, type Item, itemsOf } from './builds';
import { opaque } from './edits';
import { environmentIn, fixturesAmong, isNamedAsPatch } from './loose-files';
import { isInside, kustomizationIn, realPath } from './manifest-files';
import { upFrom } from './spelling';
import type { Survey } from './survey';

/** A folder below one of these names is for one cluster. */
const CLUSTER_FOLDER = /^(.*?(?:^|[\\/])(?:clusters?|envs?|environments?|sites)[\\/][^\\/]+)(?:[\\/]|$)/;

/** The files below one of these names are alternatives, and are not applied together. */
const EXAMPLES_FOLDER = /(^|[\\/])(examples?|samples?|docs?)[\\/]/;
/** An entry of a list that is commented out. */
const COMMENTED_ENTRY = /^[ \t-]*#[# \t-]*(?:path: *)?["']?([^\s"'#]+)["']?[ \t]*(?:#.*)?$/gm;

/** A build that nothing applies, with the builds that follow from it. */
export interface Root {
  /** Its folder, or that of its cluster. Empty for files that the user named. */
  readonly place: string;
  readonly builds: readonly Build[];
}

export class Roots {
  public readonly found: Root[] = [];
  public readonly builder: Builder;
  public readonly sources: Sources;
  /** The files with objects that are neither a kustomization's own nor named by the user. */
  private readonly manifests: string[];
  private readonly kustomized: string[];
  private readonly isFixture: (file: string) => boolean;

  /** `folders` are the ones that the user gave, and `named` the files. */
  constructor(
    private readonly survey: Survey,
    files: readonly string[],
    private readonly folders: readonly string[],
    named: ReadonlySet<string>,
    isInTree: (path: string) => boolean,
  ) {
    const builder = (this.builder = new Builder(survey, isInTree));
    const isAskedFor = (folder: string): boolean => named.has(kustomizationIn(folder) ?? '') || this.isInScope(folder);
    const all = [...new Set(files.map((file) => dirname(file)))];
    this.kustomized = all.filter((folder) => isAskedFor(folder) && builder.overlayOf(folder));
    const others = files.filter((file) => !survey.skipped.has(file));
    this.manifests = others.filter((file) => !named.has(file) && survey.found(file)?.objects.length);
    this.isFixture = fixturesAmong(
      others.filter((file) => survey.skipped.get(file) === 'other'),
      survey,
    );
    const objects = this.manifests.flatMap((file) => itemsOf(survey.found(file), file));
    this.sources = new Sources(
      objects.map(({ source, file = '' }) => ({ ...source, file })),
      folders,
      survey.spelt,
    );

    const overlays = this.kustomized.flatMap((folder) => builder.overlayOf(folder) ?? []);
    const listed = overlays.flatMap(({ resources, components }) => [...resources, ...components]);
    const listedPaths = new Set(listed.map(({ path }) => realPath(path)));
    const appliedFolders = new Set(
      objects
        .flatMap(({ json }) => this.sources.appliedBy(json))
        .flatMap((each) => this.sources.folderOf(each) ?? [])
        .map((folder) => resolve(folder)),
    );
    const isTaken = (path: string): boolean =>
      listedPaths.has(realPath(path)) || upFrom(path).some((folder) => appliedFolders.has(folder));

    for (const folder of [...this.sources.selfApplied].sort((a, b) => compareText(resolve(a), resolve(b))))
      this.addCluster(folder);
    // The later rounds are for what only seemed to be taken, such as the folder of an applier that nothing lists.
    const isComponent = (folder: string): boolean => builder.overlayOf(folder)?.isComponent ?? false;
    this.addKustomized((folder) => isTaken(folder) || isComponent(folder));
    this.addLoose(isTaken);
    // What is left out of a build goes first, outermost first, since it takes along the folders that it applies.
    const appliers = objects.filter(({ json }) => this.sources.appliedBy(json).length > 0).map(({ file = '' }) => file);
    for (const path of [...this.kustomized, ...appliers].sort((a, b) => resolve(a).length - resolve(b).length)) {
      const isFree = !this.isReached(path) && !listedPaths.has(realPath(path)) && !appliedFolders.has(resolve(path));
      if (isFree && this.isReached(this.homeOf(path) ?? path)) this.setAsideIfUnlisted(path);
    }
    this.addKustomized((folder) => listedPaths.has(realPath(folder)) || isComponent(folder));
    this.addKustomized((folder) => listedPaths.has(realPath(folder)));
    this.addKustomized(() => false);
    this.addLoose(() => false);
    const rest = others.filter((file) => named.has(file) && !this.isReached(file));
    this.add('', {}, (build) => rest.flatMap((file) => builder.file(file, build, 'named')));
  }

  /** The folder is read once to find its applier, which then reads it again with its own settings. */
  private addCluster(folder: string): void {
    if (!this.isInScope(folder) || this.isReached(folder)) return;
    const { builder, sources } = this;
    const isOwn = ({ json }: Item): boolean =>
      sources.appliedBy(json).some((each) => sources.folderOf(each) === folder);
    const applier = builder.onTrial(() => builder.folder(folder, { items: [] }, true)).find(isOwn);
    const builds = applier ? builder.withApplied({ items: [applier] }, sources, this.isInScope).slice(1) : [];
    const file = applier?.file ?? '';
    if (applier && builds[0]?.items.some((each) => isTwin(each, applier))) this.found.push({ place: folder, builds });
    else if (builder.excluded.has(file)) this.add(folder, {}, (build) => builder.file(file, build, 'found'));
    else this.add(folder, {}, (build) => builder.folder(folder, build, true));
  }

  private addKustomized(mayWait: (path: string) => boolean): void {
    for (const folder of this.kustomized) {
      if (this.isReached(folder) || mayWait(folder) || this.setAsideIfUnlisted(folder)) continue;
      // A component that nothing lists lacks the objects that it is for.
      const isPartial = this.builder.overlayOf(folder)?.isComponent;
      this.add(folder, { isPartial, isKustomized: true }, (build) => this.builder.folder(folder, build, false));
    }
  }

  private addLoose(mayWait: (path: string) => boolean): void {
    const { builder, survey } = this;
    const free = this.manifests.filter((file) => !this.isReached(file) && !mayWait(file));
    const isAlone = (file: string): boolean => builder.excluded.has(file) || EXAMPLES_FOLDER.test(this.fromTop(file));
    const groups = groupBy(free, (file) => (isAlone(file) ? file : `${dirname(file)} ${environmentIn(file)}`));
    for (const files of groups.values()) {
      const folder = dirname(files[0]);
      const left = files.filter(
        (file) => !this.isReached(file) && !this.setAsideIfUnlisted(file) && !this.setAsideIfToolsInput(file),
      );
      const isChart = left.some((file) => survey.isInTemplates(file));
      this.add(
        folder,
        { looseIn: isChart || isAlone(files[0]) ? undefined : (this.clusterFolder(folder) ?? ''), isPartial: isChart },
        (build) => {
          const items = left.flatMap((file) => builder.file(file, build, 'found'));
          // Helm gives a plain file among its templates a namespace, and the objects that it refers to.
          if (isChart) for (const { edits } of items) edits.push(opaque(() => folder));
          return items;
        },
      );
    }
  }

  private setAsideIfToolsInput(file: string): boolean {
    if (this.isFixture(file)) this.survey.skip(file, 'other');
    else if (isNamedAsPatch(this.fromTop(file))) this.survey.keepAsParts(file);
    else return false;
    this.builder.reached.add(realPath(file));
    return true;
  }

  /** The names above the user's folder say nothing of a file. */
  private fromTop(file: string): string {
    return relative(this.folders.find((top) => isInside(file, top)) ?? dirname(file), file);
  }

  private add(folder: string, traits: Partial<Build>, read: (build: Build) => Build['items']): void {
    const build: Build = { ...traits, items: [] };
    for (const item of read(build)) build.items.push(item);
    const builds = this.builder.withApplied(build, this.sources, this.isInScope);
    this.found.push({ place: this.clusterFolder(folder) ?? folder, builds });
  }

  /** The folder of the kustomization beside a file, or above a file or a folder. */
  private homeOf(path: string): string | undefined {
    return upFrom(path)
      .slice(1)
      .filter(this.isInScope)
      .map(this.survey.spelt)
      .find((folder) => this.builder.overlayOf(folder));
  }

  /**
   * Reports a file or a kustomized folder that its kustomization leaves out, unless a comment there shows that this is
   * meant. Its objects, and those that they apply, lack their parents' patches, so they are judged as parts.
   */
  private setAsideIfUnlisted(path: string): boolean {
    const isFolder = statSync(path).isDirectory();
    const home = this.homeOf(path);
    const overlay = home === undefined ? undefined : this.builder.overlayOf(home);
    if (home === undefined || !overlay || (isFolder && !this.couldBeListed(path, home))) return false;
    // Deeper down, it is left out only if the kustomization lists others like it.
    const depthOf = (each: string): number => relative(home, each).split(sep).length;
    const hasPeers = overlay.resources.some(
      (each) => each.isFolder === isFolder && isInside(each.path, home) && depthOf(each.path) === depthOf(path),
    );
    const listing = kustomizationIn(home) ?? home;
    const isMeant = [...readText(listing).matchAll(COMMENTED_ENTRY)].some(
      ([, name]) => !relative(join(home, name), path),
    );
    if (!isMeant && !hasPeers && (isFolder || depthOf(path) > 1)) return false;
    if (!isMeant) this.survey.fault(unlisted(isFolder ? (kustomizationIn(path) ?? path) : path, listing));
    const build: Build = { items: [], isPartial: true, isKustomized: true };
    const items = isFolder ? this.builder.folder(path, build, false) : this.builder.file(path, build, 'found');
    for (const each of this.builder.withApplied({ items }, this.sources, this.isInScope)) {
      for (const { source, isGenerated } of each.items)
        if (!isGenerated) this.survey.parts.set(source.originOf(), source);
    }
    return true;
  }

  /** An overlay or a component often lies below the kustomization that it is for. */
  private couldBeListed(folder: string, home: string): boolean {
    const overlay = this.builder.overlayOf(folder);
    return (
      resolve(folder, '..') === resolve(home) &&
      !overlay?.isComponent &&
      !!overlay?.resources.every(({ path }) => isInside(path, folder))
    );
  }

  /** Only the names from the user's folder down count, since the checkout itself may lie in one called `sites`. */
  private clusterFolder(folder: string): string | undefined {
    const top = this.folders.find((each) => isInside(folder, each));
    if (top === undefined) return undefined;
    const above = join(top, '..');
    const found = CLUSTER_FOLDER.exec(relative(above, folder))?.[1];
    return found && this.survey.spelt(join(above, found));
  }

  private isReached(path: string): boolean {
    return this.builder.reached.has(realPath(path));
  }

  private readonly isInScope = (path: string): boolean =>
    this.folders.some((folder) => isInside(path, folder)) && existsSync(path) && statSync(path).isDirectory();
}

export function unlisted(origin: string, kustomization: string): FileFault {
  const message = `${kustomization} does not list this, and nothing else here does, so it is never applied.`;
  return { rule: 'unlisted-file', origin, message, fix: 'Add it to resources, or remove it.' };
}
