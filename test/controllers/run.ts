// Builds and installs what the tests need, then runs jest in a network namespace that has only loopback.
// Cluster API's webhook servers listen on every address, and its controllers dial the addresses in our manifests.
import { spawnSync } from 'node:child_process';
import { kubernetesBinary } from '../support/control-plane-binaries';
import { buildGoPrograms } from './support/go-programs';

// Nothing can be downloaded inside the namespace, so every tool that a test uses is installed here.
kubernetesBinary('1.34', 'kube-apiserver');
buildGoPrograms();

// The process namespace ends every server with the run, even when jest is killed.
const namespaces = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child'];
const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"; exit $?';
const jest = [process.execPath, require.resolve('jest/bin/jest'), ...process.argv.slice(2)];
const { error, status } = spawnSync(
  'unshare',
  [...namespaces, 'sh', '-c', script, 'sh', ...jest, '--selectProjects', 'controllers'],
  { stdio: 'inherit' },
);
if (error) console.error(`These tests need Linux, with unshare and ip: ${error.message}`);
process.exitCode = status ?? 1;
