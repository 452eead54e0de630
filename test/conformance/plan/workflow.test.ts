import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { condaTool } from '../../support/conda-tool';
import { samplesOf } from '../../support/doc-samples';
import { PROJECT } from '../../support/examples';
import { addCluster } from '../../support/fleet';
import { treeOf } from '../../support/plan';
import { scratchFile, scratchFolder } from '../../support/scratch';

const [{ source: workflow }] = samplesOf('docs/how-to/plan-a-pull-request.md', 'yaml');

function actionlint(text: string) {
  const args = [`-shellcheck=${condaTool('shellcheck')}`, scratchFile('plan.yml', text)];
  const { status, stdout } = spawnSync(condaTool('actionlint'), args, { encoding: 'utf8' });
  return { status, stdout };
}

test("the manual's workflow is valid under actionlint, which does judge it", () => {
  expect(actionlint(workflow)).toEqual({ status: 0, stdout: '' });
  expect(actionlint(workflow.replace('github.token', 'github.tokne')).stdout).toContain('tokne');
  expect(actionlint(workflow.replace('"$NUMBER"', '$NUMBER')).stdout).toContain('SC2086');
});

test('its scripts plan a first tree and a later commit, and let a rollout pass only with a label', () => {
  const repository = scratchFolder();
  const summary = scratchFile('summary.md', '');
  // Stands in for the installed package: `npx cdk8s-preprovisioned` runs the sources.
  const npx = scratchFile('npx', '#!/bin/sh\nshift\nexec node --require "$TSX" -e "$MAIN" -- cli "$@"\n');
  chmodSync(npx, 0o755);
  const env = {
    PATH: dirname(npx) + delimiter + process.env.PATH,
    TSX: require.resolve('tsx/cjs'),
    MAIN: `require(${JSON.stringify(join(PROJECT, 'src', 'cli', 'main'))}).main()`,
    RUNNER_TEMP: scratchFolder(),
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_ENV: scratchFile('env', ''),
  };
  const bash = (script: string, LABELS = '') =>
    spawnSync('bash', ['-e', '-c', `set -a; . "$GITHUB_ENV"; ${script}`], {
      cwd: repository,
      env: { ...env, LABELS },
      encoding: 'utf8',
    });
  const script = (name: string) => (load(workflow) as any).jobs.plan.steps.find((step: any) => step.name === name).run;
  const commit = 'git add .; git -c user.name=test -c user.email=test@example.com commit --allow-empty -qm fleet';
  const merge = (kubernetesVersion: string) => {
    rmSync(join(repository, 'dist'), { recursive: true, force: true });
    cpSync(
      treeOf((app) => addCluster(app, 'prod', { kubernetesVersion })),
      join(repository, 'dist'),
      { recursive: true },
    );
    expect(bash(commit).status).toBe(0);
    env.RUNNER_TEMP = scratchFolder();
    expect(bash(script('Plan')).status).toBe(0);
  };
  expect(bash(`git init -q; ${commit}`).status).toBe(0);

  merge('1.33.4');
  expect(readFileSync(summary, 'utf8')).toContain('Creates the cluster');
  expect(bash(script('Gate')).status).toBe(0);

  merge('1.34.3');
  expect(readFileSync(summary, 'utf8')).toContain('#### rollout: prod/control-plane');
  expect(bash(script('Gate'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('rollout:prod/control-plane'),
  });
  expect(bash(script('Gate'), 'needs review,allow:rollout:prod/control-plane').status).toBe(0);
});
