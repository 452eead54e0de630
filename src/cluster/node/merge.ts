import type { Duration, Size } from 'cdk8s';
import type { PropProblem } from '../../core/prop-problems';
import { isPlain } from '../../core/wire-json';
import { isObject, isSame, type JsonObject, setKey } from '../../support/json';
import type { ApiServerVolume } from './api-server';
import { flagName, flagValue, LIST_FLAGS } from './flags';
import type { NodeFile } from './node-file';
import { type NodeOptions, type NodeTaint, type PoolSettings, TaintEffect } from './node-options';

/** The props of a construct, or one call of its `configure()`. */
export interface Origin {
  readonly isProps: boolean;
  /** It reads a stack trace, so call it only to report something. */
  describe(): string;
}

/** Settings from several origins. They share no list or map with what the user gave. */
export interface Merged<T> {
  readonly value: T;
  /** Who first gave each setting, by its keys with dots between them: `kubeletArgs.max-pods`, `files./etc/motd`. */
  readonly origins: ReadonlyMap<string, Origin>;
  /** The settings for which the last origin gave a second value. They keep their first. */
  readonly conflicts: readonly PropProblem[];
}

export const NO_SETTINGS: Merged<object> = { value: {}, origins: new Map(), conflicts: [] };

/** Which entry of a list an item is, and what it says about that entry. */
type Entry = readonly [name: string, content?: unknown];

/** The lists that hold each entry once. Commands are not among them: a repeated command may be meant. */
const ENTRIES: Readonly<Record<string, (item: never) => Entry>> = {
  files: ({ _model }: NodeFile) => [_model.path, _model],
  taints: ({ key, value = '', effect = TaintEffect.NO_SCHEDULE }: NodeTaint) => [`${key}:${effect}`, value],
  apiServerVolumes: ({ name, hostPath, mountPath = hostPath, readOnly = false }: ApiServerVolume) => [
    name,
    [hostPath, mountPath, readOnly],
  ],
  certificateNames: (name: string) => [name],
  'podSecurity.exemptNamespaces': (name: string) => [name],
};

/** Flags whose value is a set with commas, so that two origins can each add to it. */
const SET_FLAGS: ReadonlySet<string> = new Set([
  ...LIST_FLAGS,
  'enable-admission-plugins',
  'disable-admission-plugins',
]);

/** Adds settings to those that a construct has: maps key by key, and lists at their end. */
export function mergeSettings<T>(before: Merged<T>, added: T, origin: Origin): Merged<T> {
  const origins = new Map(before.origins);
  const conflicts: PropProblem[] = [];

  const compare = (setting: string, had: unknown, given: unknown): void => {
    if (isSame(meaningOf(had), meaningOf(given))) return;
    conflicts.push(conflict(setting, origins.get(setting) ?? origin, origin));
  };

  const note = (setting: string): void => {
    if (!origins.has(setting)) origins.set(setting, origin);
  };

  const lists = <I>(setting: string, had: readonly I[], given: readonly I[], entryOf: (item: I) => Entry): I[] => {
    const known = new Map(had.map(entryOf) as [string, unknown][]);
    const fresh = given.filter((item) => {
      const [name, content] = entryOf(item);
      if (known.has(name)) compare(`${setting}.${name}`, known.get(name), content);
      note(`${setting}.${name}`);
      return !known.has(name);
    });
    return [...had, ...fresh.map((item) => (isMap(item) ? { ...item } : item))];
  };

  const maps = (prefix: string, had: JsonObject, given: JsonObject): JsonObject => {
    const areFlags = prefix.endsWith('Args.');
    const nameOf = areFlags ? flagName : String;
    const spellings = new Map(Object.keys(had).map((key) => [nameOf(key), key]));
    const merged = { ...had };
    for (const [key, raw] of Object.entries(given)) {
      const isPair = prefix === 'nodeLabels.' || prefix === 'featureGates.';
      // An optional value that is absent must not reach a flag as the word "undefined".
      if (isPair && (raw === undefined || raw === null)) continue;
      const value = prefix === 'nodeLabels.' && typeof raw !== 'object' ? String(raw) : raw;
      const [name, spelling] = [nameOf(key), spellings.get(nameOf(key))];
      const merge = areFlags && SET_FLAGS.has(name) ? sets : values;
      setKey(merged, spelling ?? key, merge(prefix + name, spelling === undefined ? undefined : had[spelling], value));
    }
    return merged;
  };

  const sets = (setting: string, had: unknown = '', given?: unknown): unknown => {
    if (typeof had !== 'string' || typeof given !== 'string') return values(setting, had || undefined, given);
    note(setting);
    const [first, second] = [had, given].map((text) => (text === '' ? [] : text.split(',')));
    return lists(setting, first, second, (pair) => pair.trim().split('=') as [string, string]).join(',');
  };

  const values = (setting: string, had: unknown, given: unknown): unknown => {
    if (given === undefined) return had;
    note(setting);
    if (isMap(given) && (had === undefined || isMap(had))) return maps(`${setting}.`, had ?? {}, given);
    if (Array.isArray(given) && (had === undefined || Array.isArray(had))) {
      const entryOf = ENTRIES[setting] as ((item: unknown) => Entry) | undefined;
      return entryOf ? lists(setting, had ?? [], given, entryOf) : [...(had ?? []), ...given];
    }
    if (had === undefined) return given;
    compare(setting, had, given);
    return had;
  };

  return { value: maps('', before.value as JsonObject, added as JsonObject) as T, origins, conflicts };
}

/**
 * Returns a pool's files without those that its stack also writes, where `configure()` gave either. Two props with one
 * path stand side by side in the program, and are left to the rule `duplicate-file`.
 */
export function sharedFiles(
  stack: Merged<NodeOptions>,
  pool: Merged<NodeOptions>,
): { files?: NodeFile[]; conflicts: PropProblem[] } {
  const conflicts: PropProblem[] = [];
  const files = pool.value.files?.filter(({ _model }) => {
    const setting = `files.${_model.path}`;
    const [first, second] = [stack, pool].map(({ origins }) => origins.get(setting));
    if (!first || !second || (first.isProps && second.isProps)) return true;
    if (!stack.value.files?.some((file) => isSame(file._model, _model)))
      conflicts.push(conflict(setting, first, second));
    return false;
  });
  return { files, conflicts };
}

/** The node labels to which the kubelet's own flag gives another value, where `configure()` gave either. */
export function relabelled(stack: Merged<NodeOptions>, pool: Merged<PoolSettings>): PropProblem[] {
  return Object.entries(pool.value.nodeLabels ?? {}).flatMap(([key, value]) => {
    const flag = `kubeletArgs.node-labels.${key}`;
    const layer = pool.origins.has(flag) ? pool : stack;
    const [first, second] = [pool.origins.get(`nodeLabels.${key}`), layer.origins.get(flag)];
    if (!first || !second || (first.isProps && second.isProps)) return [];
    const pairs = flagValue(layer.value.kubeletArgs ?? {}, 'node-labels')?.split(',');
    return pairs?.includes(`${key}=${value}`) ? [] : conflict(`nodeLabels.${key}`, first, second);
  });
}

/** It repeats neither value, since one can be a secret. */
function conflict(setting: string, first: Origin, second: Origin): PropProblem {
  const subject = setting.replace(/^([^.]+)\.(.*)$/s, '$2 in $1');
  return {
    rule: 'conflicting-values',
    field: '',
    message: `${subject} has two values: one from ${first.describe()}, and another from ${second.describe()}.`,
    fix: 'Give it in one place, or give the same value in both.',
  };
}

function isMap(value: unknown): value is JsonObject {
  return isObject(value) && isPlain(value);
}

/** The same for a minute and for sixty seconds. */
function meaningOf(value: unknown): unknown {
  if (!isObject(value)) return value;
  return (value as Partial<Duration>).toMilliseconds?.() ?? (value as Partial<Size>).toKibibytes?.() ?? value;
}
