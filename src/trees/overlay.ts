// Reads a kustomization file, or the same settings in the spec of a Flux Kustomization or an Argo CD Application.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Schema } from 'js-yaml';
import type { SourcedObject } from '../files/object-reader';
import { readText } from '../files/text-file';
import { kustomizeDialect } from '../files/yaml-dialect';
import { parseYaml, readYaml, type YamlDocument } from '../files/yaml-reader';
import { type Fault, Severity } from '../manifests/fault';
import { below, childField, type FieldValue, objectAt, textAt, textsAt, valueAt, valuesAt } from '../support/fields';
import { isObject, type JsonObject, textOf } from '../support/json';
import * as edits from './edits';
import { isIgnored } from './ignore-rules';
import { decodeKustomization } from './kustomization-fields';
import { kustomizationIn } from './manifest-files';
import type { Survey } from './survey';

const generatorFiles = (list: string): string[] => ['files[]', 'envs[]', 'env'].map((key) => `${list}[].${key}`);
/** The fields that name files of which nothing is read here. */
const DATA_FILES = ['configurations[]', 'crds[]', 'openapi.path', ...generatorFiles('configMapGenerator')];
/** More of those, which may well be absent: secrets are kept out of git, and values may come with a chart. */
const OUTSIDE_FILES = [
  ...generatorFiles('secretGenerator'),
  ...['helmCharts[].valuesFile', 'helmCharts[].additionalValuesFiles[]'],
];
const JSON_OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];
const VERSIONS: Readonly<Record<string, string>> = {
  Kustomization: 'kustomize.config.k8s.io/v1beta1',
  Component: 'kustomize.config.k8s.io/v1alpha1',
};
const REMOTE = /:\/\/|^git@|^[\w-]+@[\w.-]+[:/]|^git::|^[\w-]+(\.[\w-]+)+[:/].*\//;

/** A file or a folder that an overlay lists. */
export interface Listed {
  readonly path: string;
  readonly isFolder: boolean;
  originOf(): string;
}

export class Overlay {
  public readonly resources: Listed[];
  public readonly components: Listed[];
  public readonly edits: edits.AimedEdit[] = [];
  /** The ConfigMaps and Secrets that it generates, by name alone. */
  public readonly generated: SourcedObject[] = [];
  public readonly namespace?: string;
  /** Tells its name prefix and suffix from others. Empty without any. */
  public affixes: string;
  public readonly isComponent: boolean;
  /** Whether it has objects that cannot be seen here. */
  public isPartial = false;

  /** `folder` is where its paths start. */
  constructor(
    private readonly survey: Survey,
    private readonly folder: string,
    source: SourcedObject,
  ) {
    const { json } = source;
    const listed = (...fields: string[]): Listed[] =>
      fields.flatMap((field) => valuesAt(json, field)).flatMap((each) => this.locate(source, each) ?? []);
    this.resources = listed('resources[]', 'bases[]');
    this.components = listed('components[]').filter(({ isFolder }) => isFolder);
    this.namespace = textAt(json, 'namespace') || undefined;
    this.affixes = [...textsAt(json, 'namePrefix'), ...textsAt(json, 'nameSuffix')].join(' ');
    this.isComponent = json.kind === 'Component';
    this.readPatches(source);
    this.readGenerators(source);
    this.readSettings(source);
    for (const entry of valuesAt(json, 'transformers[]')) {
      for (const transformer of this.pluginsAt(source, entry)) this.readTransformer(transformer);
    }
  }

  private readPatches(source: SourcedObject): void {
    for (const list of ['patches[]', 'patchesStrategicMerge[]', 'patchesJson6902[]']) {
      for (const entry of valuesAt(source.json, list)) this.readPatch(source, entry);
    }
    for (const entry of valuesAt(source.json, 'replacements[]')) {
      const originOf = (): string => source.originOf(entry.field);
      const documents = textAt(entry.value, 'path') ? this.documentsAt(source, partOf(entry, 'path')) : [entry];
      this.edits.push(
        ...documents.flatMap(({ value }) => [value].flat()).flatMap((each) => edits.replacement(each, originOf)),
      );
    }
  }

  /** An entry is a path, a patch, or an object with one of those. */
  private readPatch(source: SourcedObject, entry: FieldValue): void {
    const text = isObject(entry.value) ? partOf(entry, entry.value.path ? 'path' : 'patch') : entry;
    for (const { value, originOf } of this.documentsAt(source, text)) {
      if (Array.isArray(value)) this.readJsonPatch(value, entry, originOf);
      if (!isObject(value)) continue;
      this.edits.push(edits.mergePatch(value, entry.value, originOf));
      // Under a target, the patch's own kind and name are only there to be parsed.
      const target = valueAt(entry.value, 'target');
      if (target && textAt(target, 'kind') !== value.kind) continue;
      const json = edits.withoutDirectives(value) as JsonObject;
      this.survey.parts.set(
        `${originOf()} ${value.kind} ${textAt(value, 'metadata.name')}`,
        edits.withQuotedAnnotations({ json, originOf }),
      );
    }
  }

  private readJsonPatch(operations: unknown[], entry: FieldValue, originOf: YamlDocument['originOf']): void {
    this.edits.push(edits.jsonPatch(operations, entry.value, originOf));
    for (const [index, operation] of operations.entries()) {
      const op = textAt(operation, 'op') ?? '';
      if (JSON_OPERATIONS.includes(op) || op.includes('${')) continue;
      const fix = `Write one of ${JSON_OPERATIONS.join(', ')}.`;
      this.survey.refuse(originOf(`[${index}].op`), 'This step of a JSON patch has no known op.', fix);
    }
  }

  /** Keeps the `KEY=VALUE` texts of a generator as a part of its object, since they may hold a password. */
  private readLiterals(source: SourcedObject, generator: FieldValue, made: JsonObject): void {
    const section = made.kind === 'Secret' ? 'stringData' : 'data';
    const data: Record<string, string> = {};
    const fields = new Map<string | undefined, string>();
    for (const { field, value } of below(generator, 'literals[]')) {
      const [, key, , text] = /^([^=]+)=(["']?)(.*)\2$/s.exec(textOf(value) ?? '') ?? [];
      if (key === undefined) {
        this.survey.refuse(
          source.originOf(field),
          'This literal is not of the form KEY=VALUE.',
          'Join the two with =.',
        );
        continue;
      }
      data[key] = text;
      fields.set(childField(section, key), field);
    }
    if (fields.size === 0) return;
    const originOf = (field?: string): string => source.originOf(fields.get(field) ?? generator.field);
    this.survey.parts.set(`${originOf()} ${generator.field}`, { json: { ...made, [section]: data }, originOf });
  }

  private readGenerators(source: SourcedObject): void {
    const { json } = source;
    for (const [list, kind] of Object.entries({ 'configMapGenerator[]': 'ConfigMap', 'secretGenerator[]': 'Secret' })) {
      for (const { field, value } of valuesAt(json, list)) {
        const metadata = { name: textAt(value, 'name'), namespace: textAt(value, 'namespace') };
        const originOf = (): string => source.originOf(field);
        const given = (key: string): JsonObject =>
          Object.assign({}, objectAt(json, `generatorOptions.${key}`), objectAt(value, `options.${key}`));
        const marks = {
          labels: Object.assign(given('labels'), ...labelsIn(json).map((each) => each.value)),
          annotations: given('annotations'),
        };
        const made = { apiVersion: 'v1', kind, metadata: { ...metadata, ...marks } };
        this.generated.push({ json: made, originOf });
        this.readLiterals(source, { field, value }, made);
        if (valueAt(value, 'behavior')) this.edits.push(edits.fixedFields({ kind, ...metadata }, ['data'], originOf));
      }
    }
    for (const pattern of [...DATA_FILES, ...OUTSIDE_FILES]) {
      const severity = OUTSIDE_FILES.includes(pattern) ? Severity.WARNING : Severity.ERROR;
      for (const { field, value } of valuesAt(json, pattern)) {
        const found = this.locate(source, { field, value: textOf(value)?.replace(/^[^=]*=/, '') }, severity);
        if (found) this.survey.skip(found.path, 'kustomize');
      }
    }
    for (const entry of valuesAt(json, 'validators[]')) this.pluginsAt(source, entry);
    for (const entry of valuesAt(json, 'generators[]')) {
      this.isPartial = true;
      for (const file of this.pluginsAt(source, entry).flatMap((plugin) => textsAt(plugin.json, 'files[]'))) {
        const path = this.pathTo(file.replace(/^[^=]*=/, ''));
        if (existsSync(path)) this.survey.skip(path, 'kustomize');
      }
    }
    for (const { field } of ['helmCharts[]', 'helmChartInflationGenerator[]'].flatMap((each) => valuesAt(json, each))) {
      this.isPartial = true;
      this.survey.skip(source.originOf(field), 'remote');
    }
  }

  private readSettings({ json, originOf }: SourcedObject): void {
    const at = (field: string) => (): string => originOf(field);
    const pairs = valuesAt(json, 'labels[]')
      .filter(({ value }) => valueAt(value, 'includeSelectors') || valueAt(value, 'includeTemplates'))
      .map((each) => partOf(each, 'pairs'));
    for (const { field, value } of [...valuesAt(json, 'commonLabels'), ...pairs]) {
      if (isObject(value)) this.edits.push(edits.selectorLabels(value, at(field)));
    }
    for (const entry of valuesAt(json, 'labels[]')) {
      for (const { field, value } of below(entry, 'fields[]')) {
        this.edits.push(edits.labelsAtPath(objectAt(entry.value, 'pairs') ?? {}, value, at(field)));
      }
    }
    for (const { field, value } of labelsIn(json)) this.edits.push(...edits.securityLabel(value, at(field)));
    for (const { field, value } of valuesAt(json, 'replicas[]')) {
      const edit = edits.fixedFields({ name: textAt(value, 'name') }, ['spec.replicas'], at(field));
      this.edits.push({ ...edit, mustMatch: true });
    }
    if (this.namespace?.includes('$')) this.edits.push(...edits.unknownNamespace(at('namespace')));
    if (json.vars) this.edits.push(edits.variables(textsAt(json, 'vars[].name'), at('vars')));
  }

  private readTransformer(source: SourcedObject): void {
    const { json, originOf } = source;
    const kind = textAt(json, 'kind') ?? '';
    this.affixes += [...textsAt(json, 'prefix'), ...textsAt(json, 'suffix')].join(' ');
    if (/^Patch(Json6902)?Transformer$/.test(kind) && (json.path || json.patch)) {
      this.readPatch(source, { field: '', value: json });
    } else if (kind === 'PatchStrategicMergeTransformer') {
      for (const entry of [...valuesAt(json, 'paths[]'), ...valuesAt(json, 'patches')]) this.readPatch(source, entry);
    } else if (kind === 'ReplacementTransformer') {
      this.readPatches(source);
    } else if (kind === 'LabelTransformer') {
      this.edits.push(edits.selectorLabels(objectAt(json, 'labels') ?? {}, originOf));
    } else if (kind === 'NamespaceTransformer') {
      this.edits.push(...edits.unknownNamespace(originOf));
    } else if (!/^(Annotations|ImageTag)Transformer$/.test(kind)) {
      this.edits.push(edits.opaque(originOf));
    }
  }

  /** The settings of generators or transformers: inline, in a file, or in the files that a folder lists. */
  private pluginsAt(source: SourcedObject, entry: FieldValue): SourcedObject[] {
    const found = isInline(entry.value) ? undefined : this.locate(source, entry);
    const file = found?.isFolder ? kustomizationIn(found.path) : undefined;
    const lists = file === undefined ? [] : (this.survey.attempt(file, () => readYaml(file)) ?? []);
    if (file) this.survey.skip(file, 'kustomize');
    const documents = file
      ? lists
          .flatMap(({ value }) => textsAt(value, 'resources[]'))
          .flatMap((name) => this.documentsAt(source, { ...entry, value: join(String(entry.value), name) }))
      : this.documentsAt(source, entry);
    return documents.flatMap(({ value, originOf }) => (isObject(value) ? { json: value, originOf } : []));
  }

  /** The documents that a field holds as text, or in the file that it names. What cannot be read may do anything. */
  private documentsAt(source: SourcedObject, entry: FieldValue): YamlDocument[] {
    const originOf = (): string => source.originOf(entry.field);
    const read = (dialect?: Schema): YamlDocument[] | undefined => {
      if (isInline(entry.value)) return inlineDocuments(entry.value, originOf, dialect);
      const found = this.locate(source, entry);
      if (!found || found.isFolder) return undefined;
      this.survey.skip(found.path, 'kustomize');
      return this.survey.attempt(found.path, () => readYaml(found.path, dialect));
    };
    const asObjects = read(kustomizeDialect());
    // A JSON patch is read as kubectl reads YAML.
    const documents = asObjects?.some(({ value }) => Array.isArray(value)) ? read() : asObjects;
    if (!documents) this.edits.push(edits.opaque(originOf));
    return documents ?? [];
  }

  private pathTo(name: string): string {
    return this.survey.spelt(resolve(this.folder, name));
  }

  private locate(source: SourcedObject, { field, value }: FieldValue, severity?: Severity): Listed | undefined {
    if (typeof value !== 'string') return undefined;
    const originOf = (): string => source.originOf(field);
    const path = this.pathTo(value);
    if (existsSync(path)) return { path, isFolder: statSync(path).isDirectory(), originOf };
    this.isPartial ||= severity === undefined;
    if (REMOTE.test(value) || value.includes('${')) return this.survey.skip(originOf(), 'remote');
    if (source.json.ignoreMissingComponents === true && field.startsWith('components')) return undefined;
    // Beside a chart, or where git ignores it, the file is probably rendered before kustomize runs.
    const isRendered =
      existsSync(join(this.folder, 'Chart.yaml')) || isIgnored(path, this.survey.gitIgnores.rulesFor(path));
    const message = `There is no ${path}, so kustomize cannot build this.`;
    const fix = 'Correct the path, or add the file.';
    this.survey.fault(
      {
        rule: 'invalid-kustomization',
        origin: originOf(),
        message,
        fix,
        severity: isRendered ? Severity.WARNING : severity,
      },
      path,
    );
    return undefined;
  }
}

/** The overlay in a kustomization file. Undefined if the file cannot be read, or holds a Flux Kustomization. */
export function readOverlay(survey: Survey, file: string): Overlay | undefined {
  const documents = survey.attempt(file, () => readYaml(file));
  if (!documents) return undefined;
  const [{ value = {}, originOf = (): string => file } = {} as Partial<YamlDocument>] = documents;
  if (!isObject(value) || !(textAt(value, 'apiVersion') ?? 'kustomize.config').startsWith('kustomize.config')) {
    return undefined;
  }
  survey.skip(file, 'kustomize');
  const faults: Fault[] = [];
  const json = decodeKustomization(value, faults) as JsonObject;
  const kind = textAt(json, 'kind') || 'Kustomization';
  if (!Object.hasOwn(VERSIONS, kind) || (json.apiVersion && json.apiVersion !== VERSIONS[kind])) {
    const pairs = Object.entries(VERSIONS).map(([name, version]) => `${version} with ${name}`);
    const message = 'kustomize refuses this pair of apiVersion and kind.';
    faults.push({ field: 'kind', message, fix: `Write ${pairs.join(', or ')}.` });
  }
  for (const { field, ...fault } of faults) {
    survey.fault({ rule: 'invalid-kustomization', origin: originOf(field), ...fault });
  }
  const overlay = new Overlay(survey, dirname(file), { json, originOf });
  // What was dropped may have listed any object.
  if (faults.length > 0) overlay.isPartial = true;
  return overlay;
}

/** The maps of labels that a kustomization gives to all its objects. */
function labelsIn(json: JsonObject): FieldValue[] {
  return [...valuesAt(json, 'commonLabels'), ...valuesAt(json, 'labels[].pairs')].filter(({ value }) =>
    isObject(value),
  );
}

function partOf({ field, value }: FieldValue, key: string): FieldValue {
  return { field: childField(field, key), value: valueAt(value, key) };
}

function isInline(value: unknown): value is string {
  return typeof value === 'string' && /\n|: |^[[{]/.test(value);
}

/** An inline patch may be YAML only after Flux has filled in its variables, so one that is not is no finding. */
function inlineDocuments(text: string, originOf: () => string, dialect?: Schema): YamlDocument[] | undefined {
  try {
    return parseYaml(text, '', dialect).map((inner) => ({
      value: inner.value,
      originOf: (field) => (field ? lineInBlock(originOf(), text, Number(inner.originOf(field).slice(1))) : originOf()),
    }));
  } catch {
    return undefined;
  }
}

/** The origin of a line of a text, if its file has the text as a block below `start`. Otherwise `start`. */
function lineInBlock(start: string, text: string, line: number): string {
  const [, file, above] = /^(.*):(\d+)$/s.exec(start) ?? [];
  const lineOf = (all: string, number: number): string | undefined => all.split('\n', number)[number - 1]?.trim();
  const isThere = file !== undefined && lineOf(readText(file), Number(above) + line) === lineOf(text, line);
  return isThere ? `${file}:${Number(above) + line}` : start;
}
