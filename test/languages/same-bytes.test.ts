import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { filesIn, PROJECT, programFolder, runProgram, synthExample } from '../support/examples';
import { Terminal } from '../support/manual-runner';
import { stepsOf, TUTORIAL } from '../support/manual-steps';
import { scratchFolder } from '../support/scratch';
import { attempt, BUILD_TIMEOUT_MS, buildPackage, env, fileEndingIn, freshCopy, run } from './commands';

jest.setTimeout(BUILD_TIMEOUT_MS);

const OWN_FINDING = [
  'warning  cluster-owner  prod/Cluster  Cluster default/prod  metadata.labels',
  '  Nobody owns prod.',
  '  Fix: Add the label owner.',
].join('\n');

let expected: Record<string, string>;

beforeAll(() => {
  const folder = programFolder('languages');
  expect(runProgram(folder)).toContain(OWN_FINDING);
  expected = filesIn(join(folder, 'dist'));
  expect(Object.values(expected).join()).toContain('ClusterExtension');
});

function expectAsTypeScript(folder: string, { stderr }: { stderr: string }) {
  expect(filesIn(join(folder, 'dist'))).toEqual(expected);
  expect(stderr).toContain(OWN_FINDING);
}

describe('Python', () => {
  const bin = join(scratchFolder(), 'bin');
  const python = join(bin, 'python');

  beforeAll(async () => {
    const wheel = fileEndingIn(await buildPackage('python'), '.whl');
    await run(PROJECT, 'python3', '-m', 'venv', join(bin, '..'));
    await run(PROJECT, python, '-m', 'pip', 'install', wheel);
  });

  test('writes the same bytes and findings', async () => {
    const folder = freshCopy('languages');
    expectAsTypeScript(folder, await run(folder, python, 'main.py'));
  });

  test('an error finding reads as it does in TypeScript', async () => {
    const folder = freshCopy('languages');
    const program = join(folder, 'main.py');
    writeFileSync(program, readFileSync(program, 'utf8').replace('192.0.2.10', '192.0.2.11'));
    const { status, stderr } = await attempt(folder, python, 'main.py');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error {2}[a-z-]+ {2}\S+ {2}\w+ default\/prod.*\n {2}.*192\.0\.2\.11.*\n {2}Fix: /m);
  });

  describe("a company's library on top of ours", () => {
    const folder = freshCopy('house-library');

    // The tools that its package.json names are this project's too, so they are linked and not installed again.
    beforeAll(() => {
      const modules = join(folder, 'node_modules');
      mkdirSync(modules);
      symlinkSync(PROJECT, join(modules, 'cdk8s-preprovisioned'));
      for (const name of readdirSync(join(PROJECT, 'node_modules'))) {
        symlinkSync(join(PROJECT, 'node_modules', name), join(modules, name));
      }
    });

    test('passes its own tests', async () => {
      expect((await run(folder, 'npm', 'test')).stdout).toMatch(/ pass [1-9]/);
    });

    test('builds with jsii, and gives a Python program the same bytes', async () => {
      await run(folder, 'npm', 'run', 'build');
      await run(folder, 'npm', 'run', 'package');
      await run(folder, python, '-m', 'pip', 'install', fileEndingIn(join(folder, 'packages', 'python'), '.whl'));
      await run(folder, python, 'main.py');
      expect(filesIn(join(folder, 'dist'))).toEqual(filesIn(synthExample('house-library')));
    });

    test('a Python program finds its stack, and is told both origins of a setting', async () => {
      const lastLines = [
        'assert pp.PreprovisionedClusterStack.of(trainer) is north',
        'assert pp.Targets.of(trainer).kubernetes_version == north.kubernetes_version',
        'north.control_plane.configure(api_server_args={"profiling": "true"})',
        'print(*[each.message for each in app.render().findings if each.rule == "conflicting-values"])',
      ];
      const program = readFileSync(join(folder, 'main.py'), 'utf8').replace('app.synth()', lastLines.join('\n'));
      expect((await run(folder, python, '-c', program)).stdout).toMatch(
        /call 1 on north\/control-plane \(\S+cis-hardening\.[jt]s:\d+\), .* call 2 on north\/control-plane\.$/m,
      );
    });
  });

  test('a dict anywhere in the props works in either spelling, or gives an error that names the key', async () => {
    const { stdout } = await run(PROJECT, python, join(__dirname, 'dicts.py'), scratchFolder());
    const { places, ...others } = JSON.parse(stdout);
    expect(Object.keys(places)).toHaveLength(8);
    for (const [place, { key, shows, ...outcomes }] of Object.entries<any>(places)) {
      expect({ place, ...outcomes }).toEqual({
        place,
        snake: expect.stringContaining(shows),
        camel: outcomes.snake,
        misspelt: expect.stringContaining(`has no key '${key}x'. Did you mean '${key}'?`),
      });
    }
    expect(others).toEqual({
      twice: "error: control_plane.api_server_volumes[0]: 'host_path' and 'hostPath' are the same key. Keep one.",
      missing: expect.stringMatching(/^error: control_plane.api_server_volumes\[0\]: .*missing.*'host_path'/),
      free: expect.stringContaining('{"snake_key": [{"camelKey": [1, 2]}]}'),
      unwritable: "error: config[0].parameters['levels']: a set cannot be written as JSON.",
      chart: expect.stringContaining('"labels": {"a_b": "c"}'),
      rule: ['seen'],
    });
  });

  test('has every name that the API reference gives it', async () => {
    const names = readFileSync(join(PROJECT, 'docs/api.md'), 'utf8')
      .split(/^### /m)
      .flatMap((part) =>
        [...part.matchAll(/^\| `[^`]+` \| `(\w+)` \|/gm)].map(([, name]) => `pp.${part.split('\n', 1)}.${name}`),
      );
    expect(names).toContain('pp.PreprovisionedClusterStack.add_worker_pool');
    await run(PROJECT, python, '-c', ['import cdk8s_preprovisioned as pp', ...names].join('\n'));
  });

  test('the wheel brings the command line', async () => {
    const folder = scratchFolder({ 'bad.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Bad_Name}\n' });
    const { status, stdout } = await attempt(
      folder,
      join(bin, 'cdk8s-preprovisioned'),
      'check',
      'bad.yaml',
      '--format',
      'json',
    );
    expect(JSON.parse(stdout).findings).toMatchObject([{ field: 'metadata.name', origin: 'bad.yaml:3' }]);
    expect(status).toBe(1);
  });
});

describe('a newcomer with a fresh clone', () => {
  const home = scratchFolder();
  const [clone, fleet] = [join(home, 'clone'), join(home, 'fleet')];
  const trees: Record<string, Record<string, string>> = {};

  // The first step, `npm ci`, is the same in both languages, so it runs once.
  beforeAll(async () => {
    await run(home, 'git', 'clone', '--quiet', PROJECT, clone);
    await new Terminal(clone, env).follow(stepsOf(TUTORIAL).slice(0, 1));
  });

  test('follows the tutorial to the same tree in TypeScript and Python', async () => {
    for (const language of ['typescript', 'python'] as const) {
      const steps = [...stepsOf(TUTORIAL, language).slice(1), ...stepsOf('docs/how-to/test-a-program.md', language)];
      await new Terminal(clone, { ...env, CLONE: clone }).follow(steps);
      trees[language] = filesIn(join(fleet, 'dist'));
      renameSync(fleet, join(home, language));
    }
    expect(Object.values(trees.typescript).join()).toContain('version: v1.34.3');
    expect(trees.python).toEqual(trees.typescript);
    // CI has only the project, so its package.json must not point into the clone.
    expect(readFileSync(join(home, 'typescript', 'package.json'), 'utf8')).toContain('"file:cdk8s-preprovisioned-');
  });

  test('installs again without a network', async () => {
    const steps = [...stepsOf('docs/how-to/install-offline.md'), { where: TUTORIAL, run: 'npx tsx main.ts' }];
    await expect(new Terminal(join(home, 'typescript'), env).follow(steps)).resolves.toBeUndefined();
  });

  test('installs straight from git', async () => {
    const folder = scratchFolder({ 'package.json': '{}' });
    await new Terminal(folder, { ...env, CLONE: clone }).follow(stepsOf('docs/how-to/install.md'));
    expect((await run(folder, 'npx', '--no', '--', 'cdk8s-preprovisioned', '--help')).stdout).toContain('plan');
  });
});

test('Java writes the same bytes and findings', async () => {
  const packages = await buildPackage('java');
  // Maven would keep using the jar that it first saw under this version.
  rmSync(join(homedir(), '.m2/repository/com/example/cdk8s-preprovisioned'), { recursive: true, force: true });
  const folder = freshCopy('languages');
  expectAsTypeScript(folder, await run(folder, 'mvn', '-B', '-q', `-Dpackages=${packages}`, 'compile', 'exec:exec'));
});

test('Go writes the same bytes and findings', async () => {
  const packages = await buildPackage('go');
  // cdk8s's own module is generated from the installed npm package, so that all four languages run one cdk8s.
  const cdk8s = scratchFolder();
  cpSync(join(PROJECT, 'node_modules', 'cdk8s'), join(cdk8s, 'node_modules', 'cdk8s'), { recursive: true });
  cpSync(join(PROJECT, 'node_modules', 'constructs'), join(cdk8s, 'node_modules', 'constructs'), { recursive: true });
  const pacmak = join(PROJECT, 'node_modules', '.bin', 'jsii-pacmak');
  const generate = ['--target', 'go', '--code-only', '--outdir', cdk8s, '--pack-command', 'npm pack --ignore-scripts'];
  await run(join(cdk8s, 'node_modules', 'cdk8s'), pacmak, ...generate);

  const folder = freshCopy('languages');
  const replacements = [
    `example.com/cdk8s-preprovisioned-go/cdk8spreprovisioned=${packages}/cdk8spreprovisioned`,
    `github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2=${cdk8s}/go/cdk8s`,
  ];
  await run(folder, 'go', 'mod', 'edit', ...replacements.map((each) => `-replace=${each}`));
  await run(folder, 'go', 'build', '-mod=mod', '-o', 'fleet', '.');
  expectAsTypeScript(folder, await run(folder, join(folder, 'fleet')));
});

test('.NET source is generated, though nothing here compiles it', async () => {
  const sources = Object.keys(filesIn(await buildPackage('dotnet')));
  expect(sources).toContainEqual(expect.stringMatching(/\/PreprovisionedClusterStack\.cs$/));
});
