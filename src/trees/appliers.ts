// The folders that Flux Kustomizations and Argo CD Applications apply, and which of those are in this repository.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { SourcedObject } from '../files/object-reader';
import { APPLICATION, APPLICATION_SET, KUSTOMIZATION, typeOf } from '../kubernetes/kinds';
import { listAt, objectAt, textAt, textsAt, valueAt, valuesAt } from '../support/fields';
import { alternativesOf, matches } from '../support/glob';
import type { JsonObject } from '../support/json';
import { groupBy } from '../support/maps';
import { nearest } from '../support/nearest';
import { applicationsOf, type Finder } from './application-sets';
import { copiedFrom, isArtifactGenerator } from './artifacts';
import { rulesOfSource } from './flux-view';
import type { IgnoreRule } from './ignore-rules';
import { isFolder, isInside, pathsMatching } from './manifest-files';
import type { Spelling } from './spelling';
import { isInEmptySubmodule } from './submodules';

/** One folder that an object applies. */
export interface Applied {
  /** The field that holds the path. */
  readonly field: string;
  /** From the top of the source, which is `.`. */
  readonly path: string;
  /** The same for all that read one repository at one revision. */
  readonly source: string;
  /** What it adds to the folder's kustomization, and the field that holds that. */
  readonly settings: JsonObject;
  readonly settingsField: string;
  /** The namespace of objects that name none. */
  readonly defaultNamespace?: string;
  /** The Namespace that Argo CD makes for them. */
  readonly createdNamespace?: JsonObject;
  /** The cluster that it applies to, unless that is its own. */
  readonly cluster?: string;
  /** Whether a folder without a kustomization is read with its subfolders. */
  readonly recurses: boolean;
  /** Whether it takes a file of such a folder, by its path from there. */
  readonly takes?: (path: string) => boolean;
  /** Whether it chooses or renders the files in a way that is not followed here. */
  readonly isOpaque?: boolean;
}

export function groupKindOf(json: JsonObject): string {
  return typeOf(textAt(json, 'apiVersion') ?? '', textAt(json, 'kind') ?? '').groupKind;
}

/** The cluster of an Application's destination, unless it is the one that Argo CD runs on. */
function remoteDestination(json: JsonObject): string | undefined {
  const cluster = textAt(json, 'spec.destination.name') || textAt(json, 'spec.destination.server');
  return /^(in-cluster|https:\/\/kubernetes\.default\.svc.*)$/.test(cluster ?? '') ? undefined : cluster;
}

function pathIn(value: unknown): string {
  return join('.', textAt(value, 'path') ?? '').replace(/(?<=.)[\\/]$/, '');
}

function appliedBy(json: JsonObject, find: Finder): Applied[] {
  const kind = groupKindOf(json);
  if (kind === KUSTOMIZATION) {
    const spec = objectAt(json, 'spec') ?? {};
    const kubeconfig = textAt(spec, 'kubeConfig.secretRef.name') ?? textAt(spec, 'kubeConfig.configMapRef.name');
    return [
      {
        field: 'spec.path',
        path: pathIn(spec),
        source: `${textAt(spec, 'sourceRef.kind')} ${textAt(spec, 'sourceRef.name')}`,
        settings: { ...spec, namespace: spec.targetNamespace },
        settingsField: 'spec',
        cluster: kubeconfig && `${textAt(json, 'metadata.namespace') ?? 'default'}/${kubeconfig}`,
        recurses: true,
      },
    ];
  }
  if (kind !== APPLICATION_SET) return kind === APPLICATION ? ofApplication(json) : [];
  const fields = { field: 'spec.template', settingsField: 'spec.template.spec.source.kustomize' };
  return applicationsOf(json, find).flatMap((spec) => ofApplication({ spec }).map((each) => ({ ...each, ...fields })));
}

/** The patterns in `directory.include` or `directory.exclude`, in which `*` also matches a slash. */
function patternsIn(source: unknown, key: string): string[] {
  return textsAt(source, `directory.${key}`).filter(Boolean).flatMap(alternativesOf);
}

function chooser(source: unknown): Applied['takes'] {
  const [include, exclude] = [patternsIn(source, 'include'), patternsIn(source, 'exclude')];
  if (include.length + exclude.length === 0) return undefined;
  return (path) =>
    (include.length === 0 || include.some((each) => matches(each, path))) &&
    !exclude.some((each) => matches(each, path));
}

function ofApplication(json: JsonObject): Applied[] {
  const name = textAt(json, 'spec.destination.namespace');
  const creates = textsAt(json, 'spec.syncPolicy.syncOptions[]').includes('CreateNamespace=true');
  const labels = objectAt(json, 'spec.syncPolicy.managedNamespaceMetadata.labels');
  return [...valuesAt(json, 'spec.source'), ...valuesAt(json, 'spec.sources[]')].map(({ field, value }) => ({
    field: `${field}.path`,
    path: pathIn(value),
    source: `${textAt(value, 'repoURL')?.replace(/(\.git)?\/?$/, '')} ${textAt(value, 'targetRevision') || 'HEAD'}`,
    settings: objectAt(value, 'kustomize') ?? {},
    settingsField: `${field}.kustomize`,
    defaultNamespace: name,
    createdNamespace: name && creates ? { apiVersion: 'v1', kind: 'Namespace', metadata: { labels, name } } : undefined,
    cluster: remoteDestination(json),
    recurses: valueAt(value, 'directory.recurse') === true,
    takes: chooser(value),
    isOpaque:
      textAt(value, 'path') === undefined ||
      ['chart', 'helm', 'plugin'].some((each) => valueAt(value, each)) ||
      ['include', 'exclude'].flatMap((key) => patternsIn(value, key)).some((each) => matches(each, '') === undefined),
  }));
}

/**
 * Tells which sources are this repository. A manifest names its source by a URL, which a checkout need not know. So
 * the paths decide: a source is this repository if they lead to folders here.
 */
export class Sources {
  /** The top of the repository. */
  private readonly top: string = '.';
  private readonly generators: readonly JsonObject[];
  private readonly gits: readonly JsonObject[];
  private readonly own = new Set<string>();
  /** The paths at which Flux puts other repositories into this one. */
  private readonly included: readonly string[] = [];
  /** The sources through which an object applies its own file. */
  private readonly sure = new Set<string>();
  /** The folders that hold the object that applies them, as a cluster's does after `flux bootstrap`. */
  public readonly selfApplied = new Set<string>();

  constructor(
    objects: readonly (SourcedObject & { readonly file: string })[],
    folders: readonly string[],
    private readonly spelt: Spelling,
  ) {
    this.generators = objects.map(({ json }) => json).filter(isArtifactGenerator);
    this.gits = objects.map(({ json }) => json).filter(({ kind }) => kind === 'GitRepository');
    // Until the top is known, the start of a pattern stands for the folders that it matches.
    const all = objects.flatMap(({ json, file }) =>
      this.appliedBy(json, (pattern) => [pattern]).map(({ source, path }) => ({
        source,
        path: path.replace(/(^|\/)[^/]*[*?].*/, '') || '.',
        file,
        isSet: groupKindOf(json) === APPLICATION_SET,
      })),
    );
    const telling = all.filter(({ path }) => path !== '.' && isInside(path, '.'));
    if (telling.length === 0 || folders.length === 0) return;
    const paths = [...new Set(telling.map(({ path }) => path))];
    const scores = possibleTops(folders, telling).map((top) => ({
      top,
      found: paths.filter((path) => isFolder(join(top, path))).length,
    }));
    this.top = scores.reduce((best, each) => (each.found > best.found ? each : best)).top;
    for (const { source, path, file, isSet } of telling) {
      const folder = spelt(join(this.top, path));
      if (!isFolder(folder)) continue;
      this.own.add(source);
      if (isSet || !isInside(file, folder)) continue;
      this.sure.add(source);
      this.selfApplied.add(folder);
    }
    this.dropOtherRepositories();
    this.included = this.gits
      .flatMap((json) => listAt(json, 'spec.include'))
      .map((each) => textAt(each, 'toPath') ?? textAt(each, 'repository.name') ?? '.');
  }

  public appliedBy(json: JsonObject, find = this.find): Applied[] {
    return appliedBy(json, find).map((each) =>
      // The paths in an artifact are not those of a repository.
      each.source.startsWith('ExternalArtifact ')
        ? { ...each, ...(copiedFrom(this.generators, each) ?? { path: '.' }) }
        : each,
    );
  }

  private readonly find: Finder = (pattern, wanted) =>
    (isInside(pattern, '.') && this.own.size > 0 ? pathsMatching(this.top, pattern) : []).filter(
      (path) => isFolder(join(this.top, path)) === (wanted === 'folders'),
    );

  /** The folder that is applied, whether or not it exists. Undefined if the source is another repository. */
  public folderOf({ source, path }: Applied): string | undefined {
    const isOwn = path === '.' ? this.sure.has(source) : this.own.has(source) && isInside(path, '.');
    const folder = join(this.top, path);
    return isOwn && !this.isSupplied(folder) ? this.spelt(folder) : undefined;
  }

  /** Whether a path gets its files from another repository, which is not here. */
  public isSupplied(path: string): boolean {
    return this.included.some((each) => isInside(path, join(this.top, each))) || isInEmptySubmodule(path);
  }

  public ignoreRulesOf({ source }: Applied): IgnoreRule[] | undefined {
    return rulesOfSource(source, this.gits, this.top);
  }

  public isSure({ source }: Applied): boolean {
    return this.sure.has(source);
  }

  /** The path that exists and differs from a missing one by slips alone. */
  public likelyPath({ path }: Applied): string | undefined {
    let found = '.';
    for (const name of path.split(sep)) {
      const here = join(this.top, found);
      const next = existsSync(join(here, name)) ? name : isFolder(here) && nearest(name, readdirSync(here));
      if (!next) return undefined;
      found = `${found}/${next}`;
    }
    return found;
  }

  /** A tenant's repository can have folders of the same names. Its URL tells it from a source that is surely ours. */
  private dropOtherRepositories(): void {
    const defined = groupBy(this.gits, (json) => `GitRepository ${textAt(json, 'metadata.name')}`);
    const namesOf = (source: string): string[] =>
      (defined.get(source)?.map((json) => textAt(json, 'spec.url') ?? '') ?? source.split(' ', 1))
        .filter((url) => url.includes('/'))
        .map((url) => url.replace(/(\.git)?\/?$/, '').replace(/.*\//, ''));
    const ours = [...this.sure].flatMap(namesOf);
    for (const source of this.own) {
      const names = namesOf(source);
      if (ours.length > 0 && names.length > 0 && !names.some((name) => ours.includes(name))) this.own.delete(source);
    }
  }
}

/** The folders above the appliers' files, outermost first, up to the top of the checkout or the working folder. */
function possibleTops(folders: readonly string[], appliers: readonly { readonly file: string }[]): string[] {
  const isWithinReach = (folder: string): boolean =>
    isInside(folder, '.') || folders.some((each) => isInside(folder, each));
  const tops = new Set<string>();
  for (const start of new Set(appliers.map(({ file }) => dirname(file)))) {
    const chain = [start];
    const isLast = (folder: string): boolean =>
      existsSync(join(folder, '.git')) || resolve(folder) === resolve(folder, '..');
    while (!isLast(chain[0])) chain.unshift(join(chain[0], '..'));
    const isCheckout = existsSync(join(chain[0], '.git'));
    for (const folder of chain) if (isCheckout || folder === start || isWithinReach(folder)) tops.add(folder);
  }
  return [...tops];
}
