// Which objects and fields kustomize's patches reach. Where that is unclear, they are taken to reach more.
import type { SourcedObject } from '../files/object-reader';
import { groupOf, isCustomKind, typeOf } from '../kubernetes/kinds';
import { type Edit, type EditedField, SECURITY_LEVEL } from '../manifests/layout';
import { childField, listAt, objectAt, type Step, textAt, textsAt, textsIn, valueAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';

/** An edit with the objects that it is for. */
export interface AimedEdit extends Edit {
  /** kustomize's `target`. Without one, the edit is for every object. */
  readonly selector?: unknown;
  /** Whether kustomize fails if the selector matches nothing. */
  readonly mustMatch?: boolean;
  /** Whether it holds for the whole build, whichever kustomization has it. */
  readonly isGlobal?: boolean;
  /** What it merges into the object, if it is a strategic merge patch. */
  readonly merged?: JsonObject;
  /** Whether it surely deletes an object that its selector may match. */
  deletes?(json: JsonObject): boolean;
  /** What a JSON patch writes into an object, as parts that its schema can judge. */
  partsFor?(json: JsonObject): SourcedObject[];
}

type Origin = () => string;

/** A selector's values are regular expressions. One that is no plain word is taken to match. */
const PLAIN = /^[\w.:-]+$/;

export function selects(selector: unknown, json: JsonObject, isRenamed: boolean): boolean {
  const fits = (field: string, value: string): boolean => {
    const wanted = textAt(selector, field) ?? '';
    return !PLAIN.test(wanted) || wanted === value || (field === 'name' && isRenamed && wanted.includes(value));
  };
  return (
    fits('kind', textAt(json, 'kind') ?? '') &&
    fits('name', textAt(json, 'metadata.name') ?? '') &&
    fits('group', groupOf(textAt(json, 'apiVersion') ?? ''))
  );
}

function surelySelects(selector: unknown, json: JsonObject): boolean {
  const [version, group = ''] = (textAt(json, 'apiVersion') ?? '').split('/').reverse();
  const own: JsonObject = { ...objectAt(json, 'metadata'), kind: json.kind, group, version };
  return isObject(selector) && Object.entries(selector).every(([key, value]) => !value || value === own[key]);
}

/** A strategic merge patch. `entry` is the item of a kustomization that names it. */
export function mergePatch(patch: JsonObject, entry: unknown, originOf: Origin): AimedEdit {
  const { apiVersion: _, kind, metadata, ...body } = patch;
  const { name, namespace, ...otherMetadata } = isObject(metadata) ? metadata : ({} as JsonObject);
  const target = valueAt(entry, 'target');
  const renames = valueAt(entry, 'options.allowNameChange') === true ? [{ field: 'metadata.name' }] : [];
  return {
    originOf,
    selector: target ?? { kind, name },
    mustMatch: !target,
    merged: body,
    deletes: (json) => patch.$patch === 'delete' && surelySelects(target ?? { kind, name, namespace }, json),
    fieldsIn: (json) => {
      const byName = !isCustomKind(typeOf(textAt(json, 'apiVersion') ?? '', textAt(json, 'kind') ?? ''));
      return [...renames, ...mergedFields({ ...body, metadata: otherMetadata }, json, '', byName)];
    },
  };
}

/** kustomize merges the lists of built-in kinds item by item, and replaces those of custom kinds. */
function mergedFields(patch: unknown, json: unknown, field: string, byName: boolean): EditedField[] {
  if (isObject(patch) && patch.$patch === undefined && isObject(json)) {
    return Object.entries(patch).flatMap(([key, value]) =>
      key.startsWith('$') ? [] : mergedFields(value, json[key], childField(field, key), byName),
    );
  }
  if (byName && Array.isArray(patch) && Array.isArray(json) && patch.every((item) => textAt(item, 'name'))) {
    return patch.flatMap((item) => {
      const found = json.findIndex((each) => textAt(each, 'name') === item.name);
      const index = found < 0 ? json.length : found;
      return mergedFields(item, json[index], childField(field, index), byName);
    });
  }
  return patch === json ? [] : [{ field, drops: typeof patch === 'object', written: patch }];
}

/** A patch without its directives and nulls, which leaves fields that a schema can judge. */
export function withoutDirectives(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutDirectives);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key, child]) => !key.startsWith('$') && child !== null);
  return Object.fromEntries(kept.map(([key, child]) => [key, withoutDirectives(child)]));
}

/** kustomize writes an object's own annotations in quotes, though not those of a template in it. */
export function withQuotedAnnotations(source: SourcedObject): SourcedObject {
  const { json, originOf } = source;
  const entries = Object.entries(objectAt(json, 'metadata.annotations') ?? {});
  const isBare = (value: unknown): boolean => typeof value === 'number' || typeof value === 'boolean';
  if (!entries.some(([, value]) => isBare(value))) return source;
  const annotations = Object.fromEntries(entries.map(([key, value]) => [key, isBare(value) ? String(value) : value]));
  return { json: { ...json, metadata: { ...objectAt(json, 'metadata'), annotations } }, originOf };
}

export function jsonPatch(
  operations: readonly unknown[],
  entry: unknown,
  originOf: SourcedObject['originOf'],
): AimedEdit {
  const keysOf = (pointer: string): string[] =>
    pointer
      .split('/')
      .slice(pointer.startsWith('/') ? 1 : 0)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const steps = operations.flatMap((each, index) => {
    const op = textAt(each, 'op');
    const pointers = op === 'test' ? [] : [textAt(each, 'path') ?? '', ...(op === 'move' ? textsAt(each, 'from') : [])];
    return pointers.map((pointer) => ({ keys: keysOf(pointer), written: valueAt(each, 'value'), index }));
  });
  const selector = valueAt(entry, 'target');
  const changesType = steps.some(({ keys }) => ['', 'apiVersion', 'kind'].includes(keys[0]));
  return {
    originOf,
    selector,
    fieldsIn: (json) => steps.map(({ keys, written }) => ({ field: fieldOf(keys, json), drops: true, written })),
    partsFor: (json) =>
      (changesType || textAt(selector, 'kind') !== json.kind ? [] : steps).flatMap(({ keys, written, index }) => {
        const part = withoutDirectives(nested(keys, written, json));
        if (!isObject(part)) return [];
        const metadata = { name: textAt(json, 'metadata.name'), ...objectAt(part, 'metadata') };
        const { apiVersion, kind } = json;
        return withQuotedAnnotations({
          json: { ...part, apiVersion, kind, metadata },
          originOf: () => originOf(`[${index}].path`),
        });
      }),
  };
}

/** A value below some keys, in lists of one item where `json` has lists. Undefined if a key may be an index or not. */
function nested([key, ...rest]: readonly string[], value: unknown, json: unknown): unknown {
  if (key === undefined) return value;
  const isList = key === '-' || Array.isArray(json);
  if (!isList && !isObject(json) && /^\d+$/.test(key)) return undefined;
  const inner = nested(rest, value, valueAt(json, childField('', key)));
  return inner === undefined ? undefined : isList ? [inner] : { [key]: inner };
}

/** The field that some keys lead to. In a list, `-` is the item after the last. */
function fieldOf(keys: readonly string[], json: JsonObject): string {
  return keys.reduce((field, key) => {
    const here = valueAt(json, field);
    const step: Step = !Array.isArray(here) ? key : /^\d{1,9}$/.test(key) ? Number(key) : here.length;
    return childField(field, step);
  }, '');
}

/** The targets of one of kustomize's `replacements`. A path counts as far as its first filter or wildcard. */
export function replacement(json: unknown, originOf: Origin): AimedEdit[] {
  return listAt(json, 'targets').map((target) => {
    const paths = textsAt(target, 'fieldPaths[]');
    const keys = (paths.length > 0 ? paths : ['metadata.name']).map((path) => path.split(/\.?[[*\\]/)[0].split('.'));
    return {
      originOf,
      selector: valueAt(target, 'select'),
      fieldsIn: (object) => keys.map((each) => ({ field: fieldOf(each, object) })),
    };
  });
}

const LABEL_PLACES = ['spec.selector', 'spec.selector.matchLabels', 'spec.template.metadata.labels'];

/** Labels that also go into selectors and pod templates, where a base may leave them out. */
export function selectorLabels(labels: JsonObject, originOf: Origin): AimedEdit {
  const fields = LABEL_PLACES.flatMap((place) =>
    Object.keys(labels).map((key) => ({ field: childField(place, key), isLabel: true })),
  );
  const hasSelector = (json: JsonObject): boolean =>
    json.kind === 'Service' || isObject(valueAt(json, 'spec.template'));
  return { originOf, fieldsIn: (json) => (hasSelector(json) ? fields : []) };
}

/** Labels at a path that the user gives, such as `spec/selector/matchLabels`. It counts as far as its first list. */
export function labelsAtPath(labels: JsonObject, fieldSpec: unknown, originOf: Origin): AimedEdit {
  const [path, ...inList] = (textAt(fieldSpec, 'path') ?? '').split('[]');
  const place = childField('', ...path.split('/'));
  const fields = inList.length > 0 ? [place] : Object.keys(labels).map((key) => childField(place, key));
  return fixedFields({ kind: textAt(fieldSpec, 'kind') }, fields, originOf);
}

/** A label that replaces the one with which a Namespace sets its Pod Security level. */
export function securityLabel(labels: unknown, originOf: Origin): AimedEdit[] {
  const written = valueAt({ metadata: { labels } }, SECURITY_LEVEL);
  const fieldsIn = (json: JsonObject): EditedField[] =>
    valueAt(json, SECURITY_LEVEL) === undefined ? [] : [{ field: SECURITY_LEVEL, written }];
  return written === undefined ? [] : [{ originOf, selector: { kind: 'Namespace' }, fieldsIn }];
}

/** kustomize's `vars`, which fill in `$(NAME)`. */
export function variables(names: readonly string[], originOf: Origin): AimedEdit {
  const holds = (text: string): true | undefined => names.some((name) => text.includes(`$(${name})`)) || undefined;
  return { originOf, isGlobal: true, fieldsIn: (json) => textsIn(json, holds).map(({ field }) => ({ field })) };
}

export function fixedFields(selector: unknown, fields: readonly string[], originOf: Origin): AimedEdit {
  return { originOf, selector, fieldsIn: () => fields.map((field) => ({ field })) };
}

/** A namespace that is set by a transformer or a variable. */
export function unknownNamespace(originOf: Origin): AimedEdit[] {
  return [
    fixedFields(undefined, ['metadata.namespace'], originOf),
    fixedFields({ kind: 'RoleBinding' }, ['subjects'], originOf),
    fixedFields({ kind: 'ClusterRoleBinding' }, ['subjects'], originOf),
    fixedFields({ kind: 'Namespace' }, ['metadata.name'], originOf),
  ];
}

/** A step that we cannot follow, such as a plugin or Helm. */
export function opaque(originOf: Origin): AimedEdit {
  return { originOf, isOpaque: true, fieldsIn: () => [] };
}
