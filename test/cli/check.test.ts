import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dump } from 'js-yaml';
import { MAX_FILE_BYTES } from '../../src/files/text-file';
import { soundBundle } from '../support/bundle';
import { PROJECT } from '../support/examples';
import { scratchFile, scratchFolder } from '../support/scratch';
import { runCli } from '../support/shipped-cli';

const { workers, poolTemplate } = soundBundle();
const repeated = {
  ...workers,
  spec: { ...workers.spec, hosts: [{ address: '192.0.2.21' }, { address: '192.0.2.21' }] },
};
const FAULTY = dump(repeated);
const LINE = FAULTY.split('\n').findLastIndex((line) => line.includes('192.0.2.21')) + 1;

const check = (text: string, ...options: string[]) => runCli(['check', scratchFile('a.yaml', text), ...options]);
const jsonOf = (text: string, ...options: string[]) => JSON.parse(check(text, '--format=json', ...options).stdout);

test('a sound file exits with 0 and lists what it needs', () => {
  expect(check(dump(workers))).toEqual({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/^Checked 1 object: 0 errors[^]*Secret default\/prod-ssh-key/),
  });
});

test('an error exits with 1, and shows its rule, line, object, field and fix', () => {
  const { status, stdout } = check(FAULTY);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^error {2}host-in-two-pools {2}/);
  expect(stdout).toContain(`a.yaml:${LINE}  PreprovisionedInventory default/prod-general  spec.hosts[1].address\n`);
  expect(stdout).toContain('\n  Fix: List it once.\n');
});

test('JSON has the findings and every prerequisite', () => {
  expect(jsonOf(FAULTY)).toMatchObject({
    findings: [
      {
        rule: 'host-in-two-pools',
        severity: 'error',
        message: expect.any(String),
        fix: 'List it once.',
        field: 'spec.hosts[1].address',
        origin: expect.stringContaining(`a.yaml:${LINE}`),
        object: { apiVersion: workers.apiVersion, kind: workers.kind, namespace: 'default', name: 'prod-general' },
      },
    ],
    prerequisites: [
      {
        target: 'management',
        objects: [{ kind: 'Secret', name: 'prod-ssh-key', neededBy: ['PreprovisionedInventory default/prod-general'] }],
      },
    ],
  });
});

test('SARIF points at the file and line', () => {
  const file = scratchFile('my hosts.yaml', FAULTY);
  const { version, runs } = JSON.parse(runCli(['check', file, '--format', 'sarif']).stdout);
  const physicalLocation = { artifactLocation: { uri: pathToFileURL(file).href }, region: { startLine: LINE } };
  expect(version).toBe('2.1.0');
  expect(runs).toMatchObject([
    {
      tool: {
        driver: {
          rules: [{ id: 'host-in-two-pools', help: { text: expect.stringContaining('--ignore host-in-two-pools') } }],
        },
      },
      results: [{ ruleId: 'host-in-two-pools', ruleIndex: 0, level: 'error', locations: [{ physicalLocation }] }],
    },
  ]);
});

test('--ignore turns a rule off, and says so', () => {
  expect(check(FAULTY, '--ignore', 'version-skew,host-in-two-pools')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 suppressed'),
  });
});

test('--provided objects satisfy references', () => {
  expect(check(dump(poolTemplate)).status).toBe(1);
  expect(check(dump(poolTemplate), '--provided', scratchFile('live.yaml', dump(workers))).status).toBe(0);
});

test.each([
  ['a BOM', `\uFEFF${FAULTY}`],
  ['CRLF line ends', FAULTY.replaceAll('\n', '\r\n')],
  ['comments and empty documents', `# hosts\n---\n---\n${FAULTY}---\n# end\n`],
  ['JSON', JSON.stringify(repeated)],
  [
    'a List as kubectl prints it',
    dump({
      apiVersion: 'v1',
      kind: 'List',
      items: [{ ...repeated, metadata: { ...repeated.metadata, uid: 'a', resourceVersion: '7' }, status: {} }],
    }),
  ],
])('a file with %s gives the findings of a clean one', (_, text) => {
  const placeless = (source: string) =>
    jsonOf(source).findings.map(({ rule, object, field }: any) => ({ rule, object, field }));
  expect(placeless(text)).toEqual(placeless(FAULTY));
});

describe('exits with 2 and a message', () => {
  const aliases = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`);
  const oversized = () => {
    const file = scratchFile('a.yaml', '');
    truncateSync(file, MAX_FILE_BYTES + 1);
    return file;
  };
  const refusal = (message: RegExp) => ({ status: 2, stdout: '', stderr: expect.stringMatching(message) });

  test.each([
    ['broken YAML', () => scratchFile('a.yaml', 'a: 1\nb: [\n'), /a\.yaml:\d: not valid YAML/],
    ['a duplicate key', () => scratchFile('a.yaml', 'a: 1\na: 2\n'), /a\.yaml:2: .*duplicate/],
    ['a document that is no object', () => scratchFile('a.yaml', '- a\n'), /a\.yaml:1: expected a Kubernetes object/],
    ['runaway aliases', () => scratchFile('a.yaml', `a0: &a0 x\n${aliases.join('')}`), /aliases expand/],
    ['a file past the limit', oversized, /limit of 64 MiB/],
    ['an empty folder', () => scratchFolder(), /holds no \.yaml/],
    ['an empty file', () => scratchFile('a.yaml', '# nothing\n'), /no object to check/],
    ['a missing file', () => join(scratchFolder(), 'a.yaml'), /no such file/],
  ])('for %s', (_, path, message) => {
    const result = runCli(['check', path()]);
    expect(result).toEqual(refusal(message));
    expect(result.stderr.trim().split('\n')).toHaveLength(1);
  });

  test.each([
    ['', /^Usage/],
    ['chek a', /Did you mean check\?/],
    ['check', /expected PATH/],
    ['check a --fromat json', /Did you mean --format\?/],
    ['check a --format xml', /text, json or sarif/],
    ['check a --format', /needs a value/],
    ['check a --format json --format text', /only once/],
    ['check a --ignore version-scew', /Did you mean version-skew\?/],
    ['check a --kubernetes-version latest', /such as 1\.34/],
  ])('for the call "%s"', (call, message) => expect(runCli(call.split(' ').filter(Boolean))).toEqual(refusal(message)));
});

test.each([
  ['--help', /^ {2}check +Find/m],
  ['check -h', /--provided PATH/],
  ['--version', /^\d+\.\d+\.\d+/],
])('%s prints and exits with 0', (call, text) => {
  expect(runCli(call.split(' '))).toEqual({ status: 0, stderr: '', stdout: expect.stringMatching(text) });
});

describe('as a process', () => {
  const input = dump({ ...workers, spec: { ...workers.spec, hosts: Array.from({ length: 2000 }, () => ({})) } });
  const piped = (reader: string) => {
    const program = '"$0" bin/cdk8s-preprovisioned check -';
    return spawnSync('sh', ['-c', `{ ${program}; echo "exit $?" >&2; } | ${reader}`, process.execPath], {
      cwd: PROJECT,
      input,
      encoding: 'utf8',
    });
  };

  test('it reads standard input, and a pipe gets all of a large report', () => {
    expect(piped('grep -c "^error .*<stdin>"')).toMatchObject({ stdout: '2000\n', stderr: 'exit 1\n' });
  });

  test('a reader that leaves early is no failure of its own', () => {
    expect(piped('head -c 5')).toMatchObject({ stdout: 'error', stderr: 'exit 1\n' });
  });
});
