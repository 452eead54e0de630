import { HARMLESS, ONCE_SET, RISKY } from './effects';
import { type Effect, settingsOf } from './index';

/** The scripts that this library writes on hosts. */
export const OWN_SCRIPT = /^\/etc\/cdk8s-preprovisioned\/[a-z-]+\.sh/;

/** The patch that `kubeletConfig` writes. */
export const KUBELET_PATCH = '/etc/kubernetes/patches/kubeletconfiguration-cdk8s+merge.json';

/**
 * What it does to a running cluster to add, change and remove a host file. The first row decides. A file that a flag
 * names follows that flag's row, and any other file is a risk.
 */
const FILE_EFFECTS: readonly (readonly [RegExp, string, Partial<Effect>?])[] = [
  [
    /^\/etc\/cdk8s-preprovisioned\/kube-proxy-mode\.sh$/,
    'Only kubeadm init reads the mode, so kube-proxy keeps the one that it has.',
  ],
  [
    /^\/etc\/cdk8s-preprovisioned\/(containerd-(restart|registry-hosts)|kube-vip-kubeconfig)\.sh$/,
    'A node does not join if the script fails.',
    { added: 'harmless', removed: 'harmless' },
  ],
  [/^\/etc\/containerd\/certs\.d\//, 'Nodes may no longer pull their images.', ONCE_SET],
  [/^\/etc\/systemd\/system\/containerd\.service\.d\/http-proxy\.conf$/, 'Nodes may no longer pull their images.'],
];

/** Returns undefined where nobody has decided. */
export function effectOfFile(path: string): Effect | undefined {
  const row = FILE_EFFECTS.find(([pattern]) => pattern.test(path));
  return row && { ...RISKY, ...row[2], harm: row[1] };
}

const KUBELET_FLAGS: Readonly<Record<string, string>> = {
  imageGCHighThresholdPercent: 'image-gc-high-threshold',
  imageGCLowThresholdPercent: 'image-gc-low-threshold',
  podPidsLimit: 'pod-max-pids',
  reservedSystemCPUs: 'reserved-cpus',
};

/** A field of a KubeletConfiguration has the row of the flag for the same setting, where there is one. */
export function effectOfKubeletField(field: string): Effect | undefined {
  if (/^shutdownGracePeriod(CriticalPods)?$/.test(field)) return HARMLESS;
  const spelt = field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return settingsOf('kubelet').get(Object.hasOwn(KUBELET_FLAGS, field) ? KUBELET_FLAGS[field] : spelt)?.effect;
}
