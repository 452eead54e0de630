import type { PropProblem } from '../../core/prop-problems';
import { NodeFile } from './node-file';
import type { NodeOptions } from './node-options';
import { type NodeSetup, SCRIPT_FOLDER, tooOldFor } from './setup';

/**
 * How kube-proxy routes Services.
 */
export enum KubeProxyMode {
  /**
   * With iptables.
   */
  IPTABLES = 'iptables',

  /**
   * With nftables. The hosts need Linux 5.13. Alpha before Kubernetes 1.31.
   */
  NFTABLES = 'nftables',

  /**
   * With IPVS, and with strict ARP, which kube-vip and MetalLB need.
   */
  IPVS = 'ipvs',

  /**
   * There is no kube-proxy. The CNI must route Services, and reach the API server by the cluster's endpoint.
   */
  NONE = 'none',
}

const SCRIPT_PATH = `${SCRIPT_FOLDER}/kube-proxy-mode.sh`;
const FIRST_WITH_NFTABLES = 29;
const FIRST_WITH_NFTABLES_ON = 31;

/** Cluster API has no field for kube-proxy's configuration, so a script adds it to kubeadm's file. */
function script(settings: string): string {
  return `#!/bin/sh
# Gives kubeadm the mode of kube-proxy, on the one node that runs kubeadm init.
set -eu
for config in /run/kubeadm/kubeadm.yaml /etc/kubeadm.yml; do
  grep -qs 'kind: *InitConfiguration' "$config" || continue
  if grep -q '^# From kube-proxy-mode.sh' "$config"; then continue; fi
  cat >>"$config" <<'END'

---
# From kube-proxy-mode.sh
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
${settings}
END
done
`;
}

const CONFIGURED_TWICE: PropProblem = {
  rule: 'invalid-prop',
  field: '',
  message: 'kubeProxy gives kubeadm a KubeProxyConfiguration, and a file or command of the control plane has another.',
  fix: 'kubeadm takes only one. Put the mode in your own and leave kubeProxy out, or remove your own.',
};

/** `layers` are the control plane's own settings, which must not configure kube-proxy too. */
export function kubeProxySetup(mode: KubeProxyMode, minor: number, layers: readonly NodeOptions[] = []): NodeSetup {
  if (mode === KubeProxyMode.NONE) return { skipPhases: ['addon/kube-proxy'] };
  const isNftables = mode === KubeProxyMode.NFTABLES;
  const settings = [
    `mode: ${mode}`,
    ...(mode === KubeProxyMode.IPVS ? ['ipvs: {strictARP: true}'] : []),
    ...(isNftables && minor < FIRST_WITH_NFTABLES_ON ? ['featureGates: {NFTablesProxyMode: true}'] : []),
  ];
  return {
    files: [NodeFile.fromText(SCRIPT_PATH, script(settings.join('\n')), { permissions: '0700' })],
    preKubeadmCommands: [SCRIPT_PATH],
    problems: [
      ...(isNftables ? tooOldFor('KubeProxyMode.NFTABLES', FIRST_WITH_NFTABLES, minor) : []),
      ...(layers.some(configuresKubeProxy) ? [CONFIGURED_TWICE] : []),
    ],
  };
}

function configuresKubeProxy({ files = [], preKubeadmCommands = [] }: NodeOptions): boolean {
  const texts = files.map(({ _model: { content = '', encoding } }) => Buffer.from(content, encoding).toString());
  return [...texts, ...preKubeadmCommands].some((text) => /kind"?: *["']?KubeProxyConfiguration/.test(text));
}
