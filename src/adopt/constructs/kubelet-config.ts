import { Duration } from 'cdk8s';
import {
  KUBELET_PATCH_PATH,
  KUBELET_SETTINGS,
  type KubeletSetting,
  kubeletSetup,
} from '../../cluster/node/kubelet-patch';
import { durationSeconds } from '../../kubernetes/duration';
import { listAt, textAt } from '../../support/fields';
import { isSame, type JsonObject } from '../../support/json';
import { duration, filled, textMapAt } from './values';

/** Finds the patch that `kubeletConfig` writes in a kubeadm spec, and returns it with the prop that writes it again. */
export function kubeletConfigOf(kubeadm: unknown): { readonly file: unknown; readonly code: JsonObject } | undefined {
  const file = listAt(kubeadm, 'files').find((each) => textAt(each, 'path') === KUBELET_PATCH_PATH);
  const patch = file && parsed(textAt(file, 'content') ?? '');
  if (!patch) return undefined;
  const config: JsonObject = {};
  const code: JsonObject = {};
  for (const [prop, setting] of Object.entries(KUBELET_SETTINGS)) {
    [config[prop], code[prop]] = valueAndCode(patch as JsonObject, setting.field ?? prop, setting);
  }
  const { files, patchFolder, problems } = kubeletSetup(
    [config],
    textMapAt(kubeadm, 'joinConfiguration.nodeRegistration.kubeletExtraArgs'),
  );
  const isApplied = textAt(kubeadm, 'joinConfiguration.patches.directory') === patchFolder;
  return isApplied && !problems?.length && isSame(files?.[0]._model, file) ? { file, code } : undefined;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function valueAndCode(patch: JsonObject, field: string, { type, defaults }: KubeletSetting): unknown[] {
  const value = patch[field];
  if (type === 'map') {
    const entries = filled(textMapAt(patch, field, defaults)) ?? filled(textMapAt(patch, field));
    return [entries, entries];
  }
  if (type === 'duration') {
    const seconds = durationSeconds(String(value)) ?? NaN;
    return Number.isSafeInteger(seconds) && seconds >= 0 ? [Duration.seconds(seconds), duration(seconds)] : [];
  }
  return (type === 'number' ? Number.isSafeInteger(value) : typeof value === 'string') ? [value, value] : [];
}
