import { NodeFile } from './node-file';
import { type NodeSetup, SCRIPT_FOLDER } from './setup';

const SCRIPT_PATH = `${SCRIPT_FOLDER}/containerd-restart.sh`;
const SCRIPT = `#!/bin/sh
# Restarts containerd with its new settings, and waits until it answers.
set -eu
systemctl daemon-reload
systemctl restart containerd
for _ in $(seq 60); do
  if ctr version >/dev/null 2>&1; then exit 0; fi
  sleep 1
done
echo 'containerd did not come back after its restart' >&2
exit 1
`;

export const CONTAINERD_RESTART: NodeSetup = {
  files: [NodeFile.fromText(SCRIPT_PATH, SCRIPT, { permissions: '0700' })],
  preKubeadmCommands: [SCRIPT_PATH],
};
