import { textAt, valueAt } from '../../support/fields';
import { isObject, type JsonObject, setKey } from '../../support/json';
import { derived } from '../../support/on-first-use';
import { mayEdit } from './commands';
import { documentsIn, finalText } from './documents';
import { type HostFile, hostPath } from './host-files';
import type { NodeView, Program } from './node';
import { filesUnder, KUBELET_TARGET, type Patch, patchFoldersOf } from './patches';

/** What the spec's files set in a kubelet's configuration. Its flags go before that. */
export interface KubeletConfig {
  readonly settings: JsonObject;
  /** The last file that sets each top-level field. */
  readonly sources: ReadonlyMap<string, HostFile>;
  /** False where a Secret, a command or a file that is not here may set more. */
  readonly isWhole: boolean;
}

const KUBEADM_CONFIG = '/var/lib/kubelet/config.yaml';

/** A merge patch, which is also what a strategic one comes to here: no list of this kind has a merge key. */
function merged(base: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const result: JsonObject = { ...(isObject(base) && patch.$patch !== 'replace' ? base : {}) };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (!key.startsWith('$')) setKey(result, key, merged(valueAt(result, `[${JSON.stringify(key)}]`), value));
  }
  return result;
}

/** One operation of a JSON patch as a merge patch, unless it reaches into a list or moves a value. */
function asMergePatch(operation: unknown): unknown {
  const [op, pointer = ''] = [textAt(operation, 'op'), textAt(operation, 'path')];
  if (op === 'test') return {};
  const steps = pointer.split('/').slice(1);
  if (op === 'copy' || op === 'move' || steps.some((step) => /^(\d+|-)$/.test(step))) return undefined;
  return steps.reduceRight<unknown>(
    (value, step) => ({ [step.replaceAll('~1', '/').replaceAll('~0', '~')]: value }),
    op === 'remove' ? null : valueAt(operation, 'value'),
  );
}

function read(node: NodeView, { field, flags }: Program): KubeletConfig {
  const [own, folder] = ['config', 'config-dir'].map((name) => flags.get(name)?.value);
  const patchFolder = patchFoldersOf(node).find((each) => each.field.startsWith(field.slice(0, 4)));
  const usesKubeadms = hostPath(own ?? '') === KUBEADM_CONFIG;
  const ownFile = usesKubeadms ? undefined : node.files.get(hostPath(own ?? ''));
  const dropIns = folder ? filesUnder(node, hostPath(folder)).filter(({ path }) => path.endsWith('.conf')) : [];
  const layers: Patch[] = [
    ...(usesKubeadms ? (patchFolder?.patches ?? []).filter(({ target }) => target === KUBELET_TARGET) : []),
    ...[...(ownFile ? [ownFile] : []), ...dropIns].map((file) => ({ file })),
  ];

  let settings: JsonObject = {};
  const sources = new Map<string, HostFile>();
  let isWhole =
    (usesKubeadms || ownFile !== undefined) && ![patchFolder?.path, folder].some((path) => path && mayEdit(node, path));
  for (const { file, type } of layers) {
    const text = finalText(node, file);
    const parsed = text === undefined ? undefined : documentsIn(text);
    if (!parsed || parsed.fault) isWhole = false;
    const patches = (parsed?.documents ?? []).flatMap(({ value }) =>
      type === 'json' && Array.isArray(value) ? value.map(asMergePatch) : [value],
    );
    for (const patch of patches) {
      if (!isObject(patch)) isWhole = false;
      else {
        settings = merged(settings, patch) as JsonObject;
        for (const key of Object.keys(patch)) sources.set(key, file);
      }
    }
  }
  return { settings, sources, isWhole };
}

const configsOf = derived((node: NodeView) => derived((kubelet: Program) => read(node, kubelet)));

/** Reads kubeadm's patches or the file that `config` names, and then the files in `config-dir`. */
export function kubeletConfigOf(node: NodeView, kubelet: Program): KubeletConfig {
  return configsOf(node)(kubelet);
}
