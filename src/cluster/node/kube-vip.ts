import { NodeFile } from './node-file';
import { type NodeSetup, SCRIPT_FOLDER } from './setup';

/** From this minor, admin.conf has no rights until late in `kubeadm init`. */
const FIRST_WITH_SUPER_ADMIN = 29;

const SCRIPT_PATH = `${SCRIPT_FOLDER}/kube-vip-kubeconfig.sh`;
const SCRIPT = String.raw`#!/bin/sh
# Gives kube-vip the kubeconfig named in $1, on the one node that runs kubeadm init.
set -eu
manifests=/etc/kubernetes/manifests
kubeadm=/run/kubeadm/kubeadm.yaml
flatcar=/etc/kubeadm.yml

[ -f "$manifests/kube-vip.yaml" ] || exit 0
grep -qs 'kind: *InitConfiguration' "$kubeadm" "$flatcar" || exit 0
# The kubelet ignores a file whose name starts with a dot.
sed -E "s#(path: *[\"']?/etc/kubernetes/)(super-)?admin\.conf#\1$1#" \
  "$manifests/kube-vip.yaml" >"$manifests/.kube-vip.yaml"
mv "$manifests/.kube-vip.yaml" "$manifests/kube-vip.yaml"
`;

const SWITCH: NodeSetup = {
  files: [NodeFile.fromText(SCRIPT_PATH, SCRIPT, { permissions: '0700' })],
  preKubeadmCommands: [`${SCRIPT_PATH} super-admin.conf`],
  postKubeadmCommands: [`${SCRIPT_PATH} admin.conf`],
};

/** Lets the provider's kube-vip take its lease during `kubeadm init`, which otherwise times out. */
export function kubeVipSetup(minor: number): NodeSetup {
  return minor >= FIRST_WITH_SUPER_ADMIN ? SWITCH : {};
}
