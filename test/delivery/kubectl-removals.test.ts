import { spawnSync } from 'node:child_process';
import { removalFunctions } from '../../src/delivery/kubectl-removals';
import { manifestsOf } from '../support/plan';
import { scratchFolder } from '../support/scratch';
import { newStack, objectsOf } from '../support/stack';

/** Runs `take_over` with a kubectl that finds one owner, and whose first patches fail. */
function takeOver(failures: number) {
  const kubectl = `kubectl() {
    if [ "$1" = get ]; then echo 'Cluster cluster.x-k8s.io/v1beta1 default prod ,{}'; return; fi
    echo patch | tee -a patches
    [ "$(wc -l < patches)" -gt ${failures} ]
  }`;
  const functions = removalFunctions(manifestsOf(objectsOf(newStack())).objects, 'apply');
  const script = `set -eu\n${kubectl}\n${functions}\ntake_over files\necho applied`;
  const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: scratchFolder(), encoding: 'utf8' });
  return { status, steps: stdout.trim().split('\n') };
}

test('apply.sh reads the owners again when a controller has written in between', () => {
  expect(takeOver(2)).toEqual({ status: 0, steps: ['patch', 'patch', 'patch', 'applied'] });
});

test('apply.sh stops when the patch keeps failing', () => {
  expect(takeOver(99)).toEqual({ status: 1, steps: Array(5).fill('patch') });
});
