import { bundleFile, cluster, machine } from '../support/plan';
import { scratchFile } from '../support/scratch';
import { runCli } from '../support/shipped-cli';
import { hosts } from '../support/stack';

const before = bundleFile(cluster());
const rolled = bundleFile(cluster({}, { kubernetesVersion: '1.34.2' }));
const shrunk = bundleFile(cluster({}, { hosts: hosts(21, 22), spares: 0, maxSurge: 1 }));

test('a plan is printed as text, and fails nothing unless asked to', () => {
  expect(runCli(['plan', before, rolled])).toEqual({
    status: 0,
    stderr: '',
    stdout: `rollout  prod/general  MachineDeployment default/prod-general
  Replaces every machine of the pool.
  2 machines, 1 at a time, in any order. It needs 1 spare host and has 1.
  Hosts: 192.0.2.21, 192.0.2.22, 192.0.2.23
  ~ spec.template.spec.version: v1.34.3 -> v1.34.2

1 change: 1 rollout.
`,
  });
});

test('an empty plan passes every gate in every format', () => {
  const run = (format: string) => runCli(['plan', before, before, '--fail-on', 'safe,rollout', '--format', format]);
  expect(run('text')).toMatchObject({ status: 0, stdout: 'No changes.\n' });
  expect(run('markdown').stdout).toBe('### No changes.\n');
  expect(JSON.parse(run('json').stdout).changes).toEqual([]);
});

test.each([
  [['--fail-on', 'rejected,destructive'], 0, ''],
  [['--fail-on', 'destructive, rollout'], 1, 'rollout:prod/general is not allowed'],
  [['--fail-on', 'rollout', '--allow', 'staging,rollout:prod/general'], 0, ''],
  [['--max-rolling-clusters', '1'], 0, ''],
  [['--max-rolling-clusters', '0'], 1, '1 cluster would roll at once'],
])('a rollout with %j exits with %i', (flags, status, stderr) => {
  const result = runCli(['plan', before, rolled, '--format', 'json', ...flags]);
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(stderr) });
  expect(JSON.parse(result.stdout).changes).toHaveLength(1);
});

test('a dump of machines lets a spare host go', () => {
  const call = ['plan', before, shrunk, '--fail-on', 'destructive'];
  expect(runCli(call).status).toBe(1);
  expect(runCli([...call, '--machines', bundleFile([machine('general', 21), machine('general', 22)])]).status).toBe(0);
});

test.each([
  [[before], 'expected OLD NEW'],
  [['-', '-'], 'only one path'],
  [[before, 'absent.yaml'], 'absent.yaml'],
  [[before, scratchFile('broken.yaml', 'a: [')], 'broken.yaml'],
  [[bundleFile([]), before], 'this side holds no object'],
  [[before, before, '--fail-on', 'rolout'], 'not "rolout"'],
  [[before, before, '--allow', 'a/b/c/d'], 'an allowance has the form'],
  [[before, before, '--max-rolling-clusters', 'few'], 'a whole number'],
  [[before, before, '--machines', before], 'it holds no machine'],
])('bad call %# exits with 2 and says why', (args, words) => {
  expect(runCli(['plan', ...args])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});
