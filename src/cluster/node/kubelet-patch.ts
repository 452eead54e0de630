import type { Duration } from 'cdk8s';
import { formatDuration } from '../../kubernetes/duration';
import { isObject, type JsonObject, withSortedKeys } from '../../support/json';
import { type Flags, flagValue } from './flags';
import type { KubeletConfig } from './kubelet-config';
import { NodeFile } from './node-file';
import { type Clash, type NodeSetup, tooOldFor } from './setup';

export interface KubeletSetting {
  readonly type: 'duration' | 'map' | 'number' | 'text';
  /** The flag that would override it. */
  readonly flag?: string;
  /** Its name in a KubeletConfiguration, where that is not the prop's. */
  readonly field?: string;
  /** The kubelet drops all of a map's defaults once it is given one key, so they are written out. */
  readonly defaults?: Readonly<Record<string, string>>;
}

export const KUBELET_SETTINGS: Readonly<Record<keyof KubeletConfig, KubeletSetting>> = {
  maxPods: { type: 'number', flag: 'max-pods' },
  podPidsLimit: { type: 'number', flag: 'pod-max-pids' },
  systemReserved: { type: 'map', flag: 'system-reserved' },
  kubeReserved: { type: 'map', flag: 'kube-reserved' },
  reservedSystemCpus: { type: 'text', flag: 'reserved-cpus', field: 'reservedSystemCPUs' },
  evictionHard: {
    type: 'map',
    flag: 'eviction-hard',
    defaults: {
      'imagefs.available': '15%',
      'imagefs.inodesFree': '5%',
      'memory.available': '100Mi',
      'nodefs.available': '10%',
      'nodefs.inodesFree': '5%',
    },
  },
  cpuManagerPolicy: { type: 'text', flag: 'cpu-manager-policy' },
  topologyManagerPolicy: { type: 'text', flag: 'topology-manager-policy' },
  topologyManagerScope: { type: 'text', flag: 'topology-manager-scope' },
  imageGcHighThresholdPercent: {
    type: 'number',
    flag: 'image-gc-high-threshold',
    field: 'imageGCHighThresholdPercent',
  },
  imageGcLowThresholdPercent: { type: 'number', flag: 'image-gc-low-threshold', field: 'imageGCLowThresholdPercent' },
  shutdownGracePeriod: { type: 'duration' },
  shutdownGracePeriodCriticalPods: { type: 'duration' },
};

const PATCH_FOLDER = '/etc/kubernetes/patches';
/** kubeadm reads the target and the kind of patch from the name. */
export const KUBELET_PATCH_PATH = `${PATCH_FOLDER}/kubeletconfiguration-cdk8s+merge.json`;
const FIRST_WITH_KUBELET_PATCHES = 25;
const KUBEADM_CONFIG_FILE = '/var/lib/kubelet/config.yaml';

/**
 * Writes the layers as one kubeadm patch, since Cluster API has no field for the kubelet's configuration and kubeadm's
 * own is one for the whole cluster. `flags` are the node's, which must not override it.
 */
export function kubeletSetup(layers: readonly KubeletConfig[], flags: Flags = {}, minor = Infinity): NodeSetup {
  const patch: JsonObject = {};
  const problems: Clash[] = [];
  for (const [prop, setting] of Object.entries(KUBELET_SETTINGS)) {
    const given = layers.map((layer) => layer[prop as keyof KubeletConfig]).filter((each) => each !== undefined);
    const value = merged(given, setting);
    if (value === undefined) continue;
    patch[setting.field ?? prop] = value;
    const raw = setting.flag && flagValue(flags, setting.flag);
    if (raw !== undefined && (isObject(value) || raw !== String(value))) {
      problems.push(overridden(`kubeletConfig.${prop}`, `${setting.flag}`));
    }
  }
  if (Object.keys(patch).length === 0) return {};
  if ((flags.config ?? KUBEADM_CONFIG_FILE) !== KUBEADM_CONFIG_FILE)
    problems.push(overridden('kubeletConfig', 'config'));
  const document = { apiVersion: 'kubelet.config.k8s.io/v1beta1', kind: 'KubeletConfiguration' };
  const text = `${JSON.stringify({ ...document, ...withSortedKeys(patch) }, undefined, 2)}\n`;
  return {
    files: [NodeFile.fromText(KUBELET_PATCH_PATH, text, { permissions: '0600' })],
    patchFolder: PATCH_FOLDER,
    problems: [...tooOldFor('kubeletConfig', FIRST_WITH_KUBELET_PATCHES, minor), ...problems],
  };
}

function merged(values: readonly unknown[], { type, defaults }: KubeletSetting): unknown {
  const last = values.at(-1);
  if (last === undefined) return undefined;
  if (type === 'duration') return formatDuration((last as Duration).toSeconds());
  if (type !== 'map') return last;
  const entries = values.flatMap((each) => Object.entries(each as object)).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? withSortedKeys({ ...defaults, ...Object.fromEntries(entries) }) : undefined;
}

function overridden(prop: string, flag: string): Clash {
  return {
    rule: 'invalid-prop',
    field: '',
    message: `The flag ${flag} in kubeletArgs would override ${prop}.`,
    between: [`kubeletArgs.${flag}`, prop],
    fix: "Set it in one way only. A pool's kubeletConfig can replace a value of the stack's.",
  };
}
