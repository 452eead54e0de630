// Follows kustomizations, and the folders that Flux and Argo CD apply, to the objects that they bring together.
// Only namespaces are set here. Every other step is noted as an edit, and not carried out.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../files/input-error';
import type { SourcedObject } from '../files/object-reader';
import { APPLICATION_SET, KUSTOMIZATION, NAMESPACE, namesOf, SERVICE_ACCOUNT } from '../kubernetes/kinds';
import { Severity } from '../manifests/fault';
import { isEdited } from '../manifests/layout';
import { objectAt, textAt, valueAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { type Applied, groupKindOf, type Sources } from './appliers';
import { artifactsOf } from './artifacts';
import { type AimedEdit, opaque, selects, unknownNamespace } from './edits';
import { FluxView } from './flux-view';
import { entriesOf, kustomizationIn, realPath } from './manifest-files';
import { Overlay, readOverlay } from './overlay';
import { type Content, isLocalConfig, type Survey } from './survey';

/** Overlays that each list the one below twice would double the work at every level. */
const MOST_REPEATS = 250_000;

/** An object on its way through one build. */
export interface Item {
  readonly source: SourcedObject;
  readonly file?: string;
  readonly hasVariables?: boolean;
  /** Whether a generator or Argo CD makes it, so that only its name is known. */
  readonly isGenerated?: boolean;
  readonly edits: AimedEdit[];
  json: JsonObject;
  /** The name prefixes and suffixes that it gets. */
  affixes: string;
}

/** What one run of kustomize or kubectl applies. */
export interface Build {
  readonly items: Item[];
  readonly applier?: Item;
  /** Set if its applier is Flux's. */
  readonly flux?: FluxView;
  /** The cluster that it goes to, unless that is the one on which its first applier runs. */
  readonly cluster?: string;
  readonly looseIn?: string;
  readonly isKustomized?: boolean;
  /** Whether it has objects that cannot be seen here. */
  isPartial?: boolean;
}

export function itemsOf(content: Content | undefined, file: string): Item[] {
  const { objects = [], hasVariables } = content ?? {};
  return objects.map((source) => ({ source, file, hasVariables, json: source.json, edits: [], affixes: '' }));
}

/** Whether two items are one object of one file, in one namespace, whichever tool read it. */
export function isTwin(a: Item, b: Item): boolean {
  const fields = ['kind', 'metadata.name', 'metadata.namespace'];
  return a.file === b.file && fields.every((field) => valueAt(a.json, field) === valueAt(b.json, field));
}

function generatedItem(source: SourcedObject): Item {
  return { source, json: source.json, edits: [], affixes: '', isGenerated: true };
}

export class Builder {
  /** The real paths of the files and folders that some build took. */
  public readonly reached = new Set<string>();
  /** The files that an applier leaves out of its folder. */
  public readonly excluded = new Set<string>();
  public readonly missing: { readonly applier: Item; readonly applied: Applied }[] = [];
  private readonly overlays = new Map<string, Overlay | undefined>();
  private readonly open = new Set<string>();
  private repeats = 0;

  /** `isInTree` tells the paths in a synthesized tree, which its record describes. */
  constructor(
    private readonly survey: Survey,
    private readonly isInTree: (path: string) => boolean,
  ) {}

  public overlayOf(folder: string): Overlay | undefined {
    if (!this.overlays.has(folder)) {
      const file = kustomizationIn(folder);
      const isPlain = file !== undefined && !this.survey.isInTemplates(file);
      this.overlays.set(folder, isPlain ? readOverlay(this.survey, file) : undefined);
    }
    return this.overlays.get(folder);
  }

  /** The objects of a folder: those of its kustomization, or else those in its files. */
  public folder(
    folder: string,
    build: Build,
    recurses: boolean,
    earlier: Item[] = [],
    takes?: Applied['takes'],
  ): Item[] {
    const real = realPath(folder);
    if (this.open.has(real)) return earlier;
    const chart = join(folder, 'Chart.yaml');
    const isTree = this.isInTree(join(folder, '_'));
    if (isTree || (!kustomizationIn(folder) && existsSync(chart))) {
      build.isPartial = true;
      if (!isTree && !build.flux?.ignores(chart)) build.flux?.found(chart);
      return earlier;
    }
    if (this.reached.has(real)) this.spend(1, folder);
    this.reached.add(real);
    this.open.add(real);
    const overlay = this.overlayOf(folder);
    const items = overlay
      ? this.overlaid(overlay, build, earlier)
      : earlier.concat(
          entriesOf(folder).flatMap(({ path, isFolder }) => {
            if (isFolder) {
              const own = kustomizationIn(path);
              return recurses && !(own && build.flux?.ignores(own)) ? this.folder(path, build, true, [], takes) : [];
            }
            if (takes?.(path) === false || build.flux?.ignores(path)) {
              this.excluded.add(path);
              return [];
            }
            return this.survey.skipped.get(path) === 'kustomize' ? [] : this.file(path, build, 'found');
          }),
        );
    this.open.delete(real);
    return items;
  }

  public file(
    file: string,
    build: Build,
    how: 'found' | 'named',
    isKustomized = !!build.flux || build.isKustomized,
  ): Item[] {
    const real = realPath(file);
    const isRepeat = this.reached.has(real);
    this.reached.add(real);
    const read = (): Content | undefined =>
      how === 'found' ? this.survey.found(file, !!build.flux) : this.survey.named(file);
    const content = this.isInTree(file) ? undefined : read();
    if (!content && this.survey.skipped.get(file) !== 'other') build.isPartial = true;
    if (build.applier && !build.flux && this.survey.skipped.get(file) === 'template') {
      // A plugin of Argo CD's may still deal with it.
      const message = `This is a template, and ${build.applier.json.kind} ${textAt(build.applier.json, 'metadata.name')} applies its folder without rendering it.`;
      const fix = 'Put {{ }} in quotes if it is text, or move the template out of the folder.';
      this.survey.fault({ rule: 'invalid-kustomization', origin: file, message, fix, severity: Severity.WARNING });
    }
    // Beside a kustomization that cannot be read, any file may be a patch.
    if (how === 'found' && this.survey.skipped.get(kustomizationIn(dirname(file)) ?? '') === 'unreadable') {
      build.isPartial = true;
      this.survey.keepAsParts(file);
      return [];
    }
    build.flux?.[how](file);
    if (isRepeat) this.spend(1 + (content?.objects.length ?? 0), file);
    return itemsOf(content && isKustomized ? this.survey.throughKustomize(file, content) : content, file);
  }

  /** Reads objects without counting their files as taken. */
  public onTrial(read: () => Item[]): Item[] {
    const before = this.reached.size;
    const items = read();
    for (const path of [...this.reached].slice(before)) this.reached.delete(path);
    return items;
  }

  /** A build, and after it those of the appliers in it, each once. */
  public withApplied(first: Build, sources: Sources, mayEnter: (folder: string) => boolean): Build[] {
    const builds = [first];
    const followed = new Set<string>();
    for (const build of builds) {
      for (const applier of build.items) {
        for (const json of artifactsOf(applier.json)) build.items.push(generatedItem({ ...applier.source, json }));
        for (const applied of sources.appliedBy(applier.json)) {
          const { json, edits } = applier;
          const isKnown = !applied.path.includes('${') && !isEdited(json, edits, applied.field);
          // Where a parent gives all its children their source, their paths still tell whether it is this repository.
          const isRedirected = valueAt(json, 'spec.sourceRef') && isEdited(json, edits, 'spec.sourceRef');
          const folder = isKnown && !isRedirected ? sources.folderOf(applied) : undefined;
          const cluster = applied.cluster ?? build.cluster;
          const key = JSON.stringify([
            cluster,
            json.metadata,
            applier.affixes,
            applied.field,
            applied.defaultNamespace,
            folder,
          ]);
          if (followed.has(key)) continue;
          followed.add(key);
          if (folder !== undefined && !existsSync(folder)) this.missing.push({ applier, applied });
          const flux =
            groupKindOf(json) === KUSTOMIZATION
              ? new FluxView(this.survey, json, sources.ignoreRulesOf(applied))
              : undefined;
          const next: Build = { items: [], applier, flux, cluster };
          builds.push(next);
          if (applied.createdNamespace)
            next.items.push(generatedItem({ ...applier.source, json: applied.createdNamespace }));
          if (folder === undefined || applied.isOpaque || !mayEnter(folder)) next.isPartial = true;
          else this.apply(applied, applier, folder, next);
          // Its generators may make more Applications than can be seen here.
          next.isPartial ||= groupKindOf(json) === APPLICATION_SET;
        }
      }
    }
    return builds;
  }

  private apply(applied: Applied, applier: Item, folder: string, build: Build): void {
    const { settings, settingsField, recurses, takes } = applied;
    let items = this.folder(folder, build, recurses, [], takes && ((path) => takes(relative(folder, path))));
    const originOf = (field = ''): string => applier.source.originOf(`${settingsField}.${field}`);
    const overlays = [new Overlay(this.survey, folder, { json: settings, originOf })];
    // A parent often gives all its children patches of their own, or their namespace.
    for (const edit of applier.edits) {
      const sets = (...keys: string[]): boolean =>
        keys.some((key) => isEdited(applier.json, [edit], `${settingsField}.${key}`));
      if (!sets('patches', 'components', 'targetNamespace', 'namespace')) continue;
      const { patches, components } = objectAt(edit.merged, settingsField) ?? {};
      const overlay = new Overlay(this.survey, folder, { json: { patches, components }, originOf: edit.originOf });
      if (sets('targetNamespace', 'namespace')) overlay.edits.push(...unknownNamespace(edit.originOf));
      if (!edit.merged && sets('patches', 'components')) overlay.edits.push(opaque(edit.originOf));
      overlays.push(overlay);
    }
    for (const overlay of overlays) items = this.overlaid(overlay, build, items);
    for (const item of items) {
      const { defaultNamespace } = applied;
      if (defaultNamespace && !textAt(item.json, 'metadata.namespace')) moveTo(defaultNamespace, item);
      build.items.push(item);
    }
  }

  /** A component's steps also hold for the `earlier` objects, those of the kustomization that lists it. */
  private overlaid(overlay: Overlay, build: Build, earlier: Item[]): Item[] {
    build.isPartial ||= overlay.isPartial;
    const listed = overlay.resources.flatMap(({ path, isFolder, originOf }) => {
      if (!isFolder) return this.resource(path, build);
      if (this.overlayOf(path)?.isComponent) {
        this.survey.refuse(
          originOf(),
          `${path} is a Component, and is listed as a resource.`,
          'List it under components.',
        );
      }
      const isCircle = this.open.has(realPath(path));
      if (isCircle || (!kustomizationIn(path) && !this.isInTree(join(path, '_')))) {
        this.survey.refuse(
          originOf(),
          isCircle ? `${path} leads back to this file.` : `${path} has no kustomization.yaml.`,
          isCircle ? 'Remove one entry along the circle.' : 'Add one, or list the files.',
          path,
        );
        build.isPartial = true;
      }
      return this.folder(path, build, true);
    });
    const generated = overlay.generated.map(generatedItem);
    let items = earlier.concat(listed, generated);
    for (const { path, originOf } of overlay.components) {
      if (this.overlayOf(path)?.isComponent === false) {
        this.survey.refuse(originOf(), `${path} is listed as a Component, and is none.`, 'List it under resources.');
      }
      items = this.folder(path, build, false, items);
    }

    for (const edit of new Set(items.flatMap(({ edits }) => edits.filter(({ isGlobal }) => isGlobal)))) {
      for (const { edits } of items) if (!edits.includes(edit)) edits.push(edit);
    }
    for (const edit of overlay.edits) items = this.aim(edit, items, build);
    if (overlay.namespace) setNamespace(overlay.namespace, items);
    if (overlay.affixes) for (const item of items) item.affixes += ` ${overlay.affixes}`;
    return items;
  }

  /** kustomize passes on a resource of its own API group, and no server knows that. */
  private resource(file: string, build: Build): Item[] {
    for (const { json, originOf } of this.survey.documentsIn(file)) {
      if (!textAt(json, 'apiVersion')?.startsWith('kustomize.config.k8s.io/') || isLocalConfig(json)) continue;
      this.survey.fault({
        rule: 'invalid-kustomization',
        origin: originOf('apiVersion'),
        message: "This is listed as a resource, but its API group is kustomize's own, which no cluster has.",
        fix: "For Flux's Kustomization, write kustomize.toolkit.fluxcd.io/v1. For kustomize's, list the folder.",
      });
    }
    return this.file(file, build, 'named', true);
  }

  /** Gives the items that are left afterwards. */
  private aim(edit: AimedEdit, items: Item[], build: Build): Item[] {
    const aimed = items.filter(({ json, affixes }) => selects(edit.selector, json, affixes !== ''));
    const mayBeRenamed = ({ json, edits }: Item): boolean =>
      edits.some(({ isOpaque }) => isOpaque) || isEdited(json, edits, 'metadata.name');
    // A Namespace keeps answering to the name that it had before kustomize renamed it.
    const wasSelected = ({ source }: Item): boolean => selects(edit.selector, source.json, false);
    if (aimed.length === 0) aimed.push(...items.filter(wasSelected));
    if (aimed.length === 0 && edit.mustMatch && !build.isPartial && !items.some(mayBeRenamed)) {
      const wanted = ['kind', 'name'].flatMap((field) => textAt(edit.selector, field) ?? []).join(' ');
      this.survey.refuse(
        edit.originOf(),
        `This is for ${wanted}, which is not among the resources.`,
        'Correct its kind or name.',
      );
    }
    for (const item of aimed) item.edits.push(edit);
    // Among several kinds of one name, it is not known which the patch is for.
    const isOneType = aimed.length > 0 && aimed.every(({ json }) => json.apiVersion === aimed[0].json.apiVersion);
    for (const [index, part] of ((isOneType && edit.partsFor?.(aimed[0].json)) || []).entries()) {
      this.survey.parts.set(`${edit.originOf()} ${part.json.kind} ${index}`, part);
    }
    const deleted = aimed.filter(({ json }) => edit.deletes?.(json));
    for (const { source, isGenerated } of deleted) if (!isGenerated) this.survey.parts.set(source.originOf(), source);
    return deleted.length > 0 ? items.filter((item) => !deleted.includes(item)) : items;
  }

  private spend(repeats: number, path: string): void {
    if ((this.repeats += repeats) <= MOST_REPEATS) return;
    const problem =
      'the overlays repeat more than the limit of 250,000 files and objects. Check fewer folders at once.';
    throw new InputError(resolve(path), problem);
  }
}

function moveTo(namespace: string, item: Item): void {
  if (namesOf(groupKindOf(item.json))?.namespaced === false || !isObject(item.json.metadata)) return;
  item.json = { ...item.json, metadata: { ...item.json.metadata, namespace } };
}

/**
 * kustomize's `namespace` also renames a Namespace, and follows service accounts into the bindings that name them, and
 * Services into webhooks and APIServices.
 */
function setNamespace(namespace: string, items: readonly Item[]): void {
  const among = (kind: string): ((reference: unknown) => boolean) => {
    const homes = new Map(
      items
        .filter(({ json }) => json.kind === kind)
        .map(({ json }) => [textAt(json, 'metadata.name'), textAt(json, 'metadata.namespace') ?? 'default']),
    );
    return (reference) => {
      const [name, home] = [textAt(reference, 'name'), textAt(reference, 'namespace')];
      return homes.has(name) && (!home || home === homes.get(name));
    };
  };
  const [isAccount, isService] = [among(SERVICE_ACCOUNT), among('Service')];
  const moved = (subject: unknown): unknown => {
    const follows = textAt(subject, 'name') === 'default' || isAccount(subject);
    return follows && valueAt(subject, 'kind') === SERVICE_ACCOUNT ? { ...(subject as object), namespace } : subject;
  };
  const served = (holder: unknown): JsonObject => ({
    ...(holder as object),
    service: { ...objectAt(holder, 'service'), namespace },
  });
  const hooked = (hook: unknown): unknown =>
    isObject(hook) && isService(valueAt(hook, 'clientConfig.service'))
      ? { ...hook, clientConfig: served(hook.clientConfig) }
      : hook;
  for (const item of items) {
    const { kind, subjects, webhooks, spec } = item.json;
    const metadata = objectAt(item.json, 'metadata');
    if (groupKindOf(item.json) === NAMESPACE) item.json = { ...item.json, metadata: { ...metadata, name: namespace } };
    else moveTo(namespace, item);
    if (/^(Cluster)?RoleBinding$/.test(String(kind)) && Array.isArray(subjects)) {
      item.json = { ...item.json, subjects: subjects.map(moved) };
    }
    if (/^(Mutating|Validating)WebhookConfiguration$/.test(String(kind)) && Array.isArray(webhooks)) {
      item.json = { ...item.json, webhooks: webhooks.map(hooked) };
    }
    if (kind === 'APIService' && objectAt(spec, 'service')) item.json = { ...item.json, spec: served(spec) };
  }
}
