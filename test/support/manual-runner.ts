import { spawn } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROJECT } from './examples';
import type { Step } from './manual-steps';
import { scratchFolder } from './scratch';

/** Programs that need a cluster, a host or a registry. Here they do nothing. */
const NEED_MORE = 'ansible ansible-playbook argocd clusterctl crane flux kind nkp oc opm skopeo sops ssh'.split(' ');

/** kubectl does nothing either, but `apply.sh` needs it to name the server in the kubeconfig. */
const KUBECTL = 'case "$*" in *"config view"*) echo https://management.example.com ;; esac';

/** A reader's terminal. It keeps its folder and its variables from one block to the next. */
export class Terminal {
  private readonly state = join(scratchFolder(), 'state');
  private output = '';

  constructor(
    public folder: string,
    private env: Record<string, string | undefined>,
  ) {}

  /** Follows a page, and throws at the first step that does not go as the page says. */
  public async follow(steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      if ('save' in step) {
        mkdirSync(dirname(join(this.folder, step.save)), { recursive: true });
        writeFileSync(join(this.folder, step.save), step.text);
      } else if ('run' in step) {
        const hasFailed = (await this.run(step.run)) !== 0;
        if (hasFailed !== Boolean(step.fails))
          throw new Error(
            `${step.where} ${hasFailed ? 'failed' : 'should fail'}:\n${step.run}\n${this.output.slice(-4000)}`,
          );
      } else {
        const parts = step.shows.split(/…|\n/).filter((part) => part.trim());
        const missing = parts.find((part) => !this.output.includes(part.trim()));
        if (missing) throw new Error(`${step.where} shows "${missing}", but the output was:\n${this.output}`);
      }
    }
  }

  private async run(command: string): Promise<number | null> {
    const script = `${command}\nenv -0 > '${this.state}'`;
    const shell = spawn('bash', ['-eo', 'pipefail', '-c', script], {
      cwd: this.folder,
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.output = '';
    for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (text) => (this.output += text));
    const status = await new Promise<number | null>((resolve) => shell.on('close', resolve));
    if (status !== 0) return status;
    const variables = readFileSync(this.state, 'utf8').split('\0').filter(Boolean);
    this.env = Object.fromEntries(variables.map((each) => each.split(/=(.*)/s, 2)));
    this.folder = this.env.PWD as string;
    return status;
  }
}

/** A terminal in an empty project that has this checkout installed, and the programs in `tools` on its PATH. */
export function installedProject(tools: readonly string[] = []): Terminal {
  const home = scratchFolder({
    '.gitconfig': '[user]\nname = reader\nemail = reader@example.com\n[init]\ndefaultBranch = main\n',
  });
  const [bin, folder, packages] = ['bin', 'fleet', 'packages'].map((name) => join(home, name));
  for (const each of [bin, folder, packages]) mkdirSync(each);
  symlinkSync(join(PROJECT, 'node_modules'), join(home, 'node_modules'));
  symlinkSync(PROJECT, join(packages, 'cdk8s-preprovisioned'));
  cpSync(join(PROJECT, 'examples/inventory-fleet/addons/calico.yaml'), join(folder, 'cni.yaml'));
  for (const [name, body] of [['npx', 'exec "$@"'], ['kubectl', KUBECTL], ...NEED_MORE.map((each) => [each, ''])]) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`);
    chmodSync(join(bin, name), 0o755);
  }
  const PATH = [bin, join(PROJECT, 'bin'), join(PROJECT, 'node_modules', '.bin'), process.env.PATH, ...tools].join(':');
  return new Terminal(folder, { PATH, HOME: home, CLONE: PROJECT, NODE_PATH: packages, LANG: 'C.UTF-8' });
}
