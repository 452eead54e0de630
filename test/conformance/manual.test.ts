import { dirname } from 'node:path';
import { condaTool } from '../support/conda-tool';
import { PAGES } from '../support/doc-samples';
import { installedProject } from '../support/manual-runner';
import { firstProgram, type Step, stepsOf, TUTORIAL } from '../support/manual-steps';

const TOOLS = { kustomize: 'kustomize', helm: 'kubernetes-helm', 'ansible-inventory': 'ansible-core', jq: 'jq' };

const START: Step[] = [
  { where: TUTORIAL, save: 'main.ts', text: firstProgram() },
  { where: TUTORIAL, run: 'npx tsx main.ts && git init -q && git add -A && git commit -qm Start' },
  {
    where: TUTORIAL,
    run: 'git clone -q --bare . ../origin && git remote add origin ../origin && git push -qu origin main',
  },
  // What an earlier page left behind must not reach a plan.
  { where: TUTORIAL, run: 'mkdir ../old-dist && echo "{" | tee ../old-dist/_fleet.json > ../old-dist/stale.yaml' },
];

// test/languages runs the commands that install.
const pages = PAGES.filter((page) => !/^docs\/(api|contributing|performance)\.md$/.test(page)).flatMap((page) => {
  const steps = stepsOf(page).filter((step) => !('installs' in step && step.installs));
  return steps.length > 0 ? { page, steps } : [];
});

test.each(pages)('a reader can follow $page', async ({ page, steps }) => {
  const commands = steps.flatMap((step) => ('run' in step ? step.run : [])).join('\n');
  const tools = Object.entries(TOOLS).filter(([program]) => commands.includes(`${program} `));
  const terminal = installedProject(tools.map(([program, spec]) => dirname(condaTool(spec, program))));
  await expect(terminal.follow(page === TUTORIAL ? steps : [...START, ...steps])).resolves.toBeUndefined();
});
