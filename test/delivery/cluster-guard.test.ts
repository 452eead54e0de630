import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ControlPlaneEndpoint, ExistingCluster } from '../../src';
import { addCluster, addObject, newFleet, synth } from '../support/fleet';
import { scratchFolder } from '../support/scratch';

// Answers the two questions about a kubeconfig from the environment, and prints any other call.
const KUBECTL = `#!/bin/sh
case "$*" in
  *current-context*) echo "$CURRENT" ;;
  *'config view'*) echo "$SERVER" ;;
  *) echo "$*" ;;
esac
`;
const [PROD, LAB, SIX] = ['https://prod.example.com:6443', 'https://lab.example.com:6443', 'https://[2001:db8::1]'];
const ELSE = 'https://192.0.2.99:6443';

let run: (target: string, args: string, env: Record<string, string>) => { status: number | null; stdout: string };

beforeAll(() => {
  const app = newFleet();
  addObject(addCluster(app, 'prod').workload, 'v1 Namespace', 'shop');
  addCluster(app, 'lab');
  const endpoint = ControlPlaneEndpoint.loadBalancer('2001:db8::1', { port: 443 });
  addObject(addCluster(app, 'six', { endpoint }).workload, 'v1 Namespace', 'shop');
  addObject(new ExistingCluster(app, 'ocp'), 'v1 Namespace', 'shop');
  synth(app);
  const bin = scratchFolder();
  writeFileSync(join(bin, 'kubectl'), KUBECTL, { mode: 0o755 });
  run = (target, args, env) =>
    spawnSync('sh', [`dist/${target}/apply.sh`, ...args.split(' ').filter(Boolean)], {
      cwd: dirname(app.outdir),
      env: { PATH: `${bin}:${process.env.PATH}`, ...env },
      encoding: 'utf8',
    });
});

test.each([
  ['prod', '', 'any', PROD, true],
  ['prod', '', 'any', 'https://PROD.example.com:6443/', true],
  ['prod', '', 'management', ELSE, false],
  ['prod', '--context prod', 'any', LAB, false],
  ['prod', `--server ${ELSE}`, 'prod', PROD, false],
  ['prod', `-s${ELSE}`, 'prod', PROD, false],
  ['prod', '--cluster lab', 'prod', PROD, false],
  ['prod', '', '', PROD, false],
  ['six', '', 'any', `${SIX}:443`, true],
  ['management', '', 'management', ELSE, true],
  ['management', '', 'admin@management', ELSE, true],
  ['management', '', 'kind', ELSE, false],
  ['management', '--context kind', 'any', ELSE, true],
  ['management', '--kubeconfig=hub.conf', 'kind', ELSE, true],
  ['management', '--context kind', 'any', LAB, false],
  ['ocp', '--context management', 'ocp', ELSE, false],
  ['ocp', '--context any', 'ocp', PROD, false],
  ['ocp', '--context any', 'ocp', SIX, false],
])('%s with "%s", the current context "%s" and the server %s applies: %s', (target, args, CURRENT, SERVER, applies) => {
  const { status, stdout } = run(target, args, { CURRENT, SERVER });
  expect([status, stdout !== '']).toEqual([applies ? 0 : 1, applies]);
});

test('a confirmation holds for one cluster at one address, and the context stays fixed', () => {
  const env = { CURRENT: 'tunnel', SERVER: ELSE, CONFIRM: `prod@${ELSE}` };
  expect(run('prod', '', env).stdout).toBe('--context=tunnel apply -f dist/prod/00_foundation/namespaces.yaml\n');
  expect(run('six', '', env).status).toBe(1);
  expect(run('prod', '', { ...env, SERVER: LAB }).status).toBe(1);
});
