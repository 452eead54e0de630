import * as fc from 'fast-check';
import { ControlPlaneEndpoint, Hosts, Impact, NodeFile, Plan, PreprovisionedClusterStack } from '../../src';
import { put } from '../../src/manifests/canonical/edit';
import { childField } from '../../src/support/fields';
import { compare } from '../../src/plan/compare';
import { formatMarkdown } from '../../src/plan/formats/markdown';
import { bundleFile, changesBetween, cluster, copyOf, edited, manifestsOf, treeOf } from '../support/plan';

const planOf = (before: object[], after: object[], showText = false) =>
  Plan.between(bundleFile(before), bundleFile(after), { showText });
const object = (kind: string, rest: object, name = 'a') => ({ apiVersion: 'v1', kind, metadata: { name }, ...rest });

function fleet(pool: (index: number) => object) {
  return treeOf((app) => {
    for (const index of [1, 2, 3]) {
      const hosts = (...bytes: number[]) => Hosts.of(bytes.map((byte) => `192.0.2.${index * 10 + byte}`));
      new PreprovisionedClusterStack(app, `edge-${index}`, {
        kubernetesVersion: '1.34.3',
        endpoint: ControlPlaneEndpoint.virtualIp(`192.0.2.${index}`, { networkInterface: 'eth0' }),
        ssh: { user: 'konvoy' },
        controlPlane: { hosts: hosts(0, 1, 2) },
      }).addWorkerPool('gpu', { hosts: hosts(...[3, 4, 5].slice(0, index)), ...pool(index) });
    }
  });
}

describe('a change to a fleet', () => {
  const plan = Plan.between(
    fleet(() => ({})),
    fleet((index) => ({ overrides: { secretName: index < 3 ? `edge-${index}-mirror` : 'other' } })),
  );

  test('is told once in Markdown where clusters share it, with the hosts of each', () => {
    const markdown = plan.toMarkdown();
    expect(markdown.match(/^###+ .*/gm)).toEqual([
      '### Replaces machines, and has risks. 3 changes: 3 rollout (3 with risks).',
      '#### rollout: MachineDeployment gpu in 2 clusters',
      '#### rollout: edge-3/gpu, MachineDeployment default/edge-3-gpu',
    ]);
    expect(markdown).toContain('+ PreprovisionedMachineTemplate spec.template.spec.overrideRef.name: <cluster>-mirror');
    expect(markdown).toMatch(/^\| edge-2\/gpu \| .* 2 machines.* \| 192.0.2.23 and 192.0.2.24 \|$/m);
    expect(markdown.match(/^kubectl delete .*preprovisionedmachinetemplates.*/gm)).toHaveLength(3);
  });

  test('has the fixed keys in JSON', () => {
    expect(JSON.parse(plan.toJsonText()).changes[0]).toMatchObject({
      impact: 'rollout',
      object: {
        apiVersion: 'cluster.x-k8s.io/v1beta1',
        kind: 'MachineDeployment',
        namespace: 'default',
        name: 'edge-1-gpu',
      },
      fields: ['spec.template.spec.overrideRef.name', 'spec.template.spec.infrastructureRef.name'],
      hosts: ['192.0.2.13'],
      message: expect.stringContaining('1 machine,'),
    });
  });

  test.each([
    [[], 3],
    [['edge-1'], 2],
    [['edge-1/gpu', 'edge-2/edge-2-gpu'], 1],
    [['edge-1/general', 'edge', 'destructive:edge-2'], 3],
    [['rollout:edge-*/gpu'], 0],
  ])('with %j allowed has %i objections', (allow, count) => {
    expect(plan.objections({ failOn: [Impact.ROLLOUT], allow })).toHaveLength(count);
  });

  test('passes a gate on other impacts, but not a cap, allowed or not', () => {
    expect(plan.objections({ failOn: [Impact.DESTRUCTIVE], maxRollingClusters: 3 })).toEqual([]);
    expect(plan.objections({ allow: ['*'], maxRollingClusters: 2 })).toEqual([
      '3 clusters would roll at once, and the limit is 2: edge-1, edge-2 and edge-3.',
    ]);
    expect(() => plan.objections({ allow: ['rolout:edge-1'] })).toThrow('an allowance has the form');
  });
});

describe('no format prints', () => {
  const encoded = (text: string) => Buffer.from(text).toString('base64');
  const pod = (container: object) => [object('Pod', { spec: { containers: [{ name: 'a', ...container }] } })];

  test.each<[string, (value: string) => object[]]>([
    ["a Secret's data", (value) => [object('Secret', { data: { a: encoded(value) } })]],
    ["a Secret's text", (value) => [object('Secret', { stringData: { [value.slice(0, 3)]: value } })]],
    ["a Secret's annotations", (value) => [object('Secret', { metadata: { name: 'a', annotations: { a: value } } })]],
    ['a SealedSecret', (value) => [object('SealedSecret', { spec: { encryptedData: { a: value } } })]],
    ["a ConfigMap's payload", (value) => [object('ConfigMap', { data: { 'addon.yaml': value } })]],
    ["a file's content", (value) => cluster({}, { files: [NodeFile.fromText(`/etc/${value.slice(0, 3)}`, value)] })],
    ['a password in a command', (value) => cluster({}, { preKubeadmCommands: [`register --password ${value}`] })],
    ['a login in a command', (value) => cluster({}, { preKubeadmCommands: [`curl -u me:${value} example.com`] })],
    ["a proxy's login", (value) => cluster({ proxy: { url: `http://me:${value}@proxy.example.com` } })],
    ['a flag with a secret', (value) => cluster({}, { kubeletArgs: { 'client-secret': value } })],
    ['an environment variable', (value) => pod({ env: [{ name: value.slice(0, 3), value }] })],
    ['the argument after a flag', (value) => pod({ args: ['--password', value] })],
  ])('%s', (_, objectsWith) => {
    const values = ['old-7d1f0c', 'new-9b2e4a'];
    const plan = planOf(objectsWith(values[0]), objectsWith(values[1]));
    expect(plan.changes).not.toEqual([]);
    const printed = plan.toText() + plan.toMarkdown() + plan.toJsonText();
    for (const value of values.flatMap((each) => [each, encoded(each)])) expect(printed).not.toContain(value);
  });
});

test('a Secret is the same as text and as data', () => {
  const [text, data] = [{ stringData: { a: 'a' } }, { type: 'Opaque', data: { a: 'YQ==' } }];
  expect(changesBetween([object('Secret', text)], [object('Secret', data)])).toEqual([]);
});

test("users' text stays text", () => {
  const name = '<b>@all|`x`\n```\u001b[2J';
  const plan = planOf([object('Thing', { note: 'a' }, name)], [object('Thing', { note: '```', [name]: 1 }, name)]);
  expect(plan.toText()).not.toContain('\u001b');
  expect(plan.toMarkdown().match(/^```/gm)).toHaveLength(2);
  expect(plan.toMarkdown().split('```diff')[0].replace('`unjudged-change`', '')).not.toMatch(/[<@|`]/);
});

test('a comment stays within what GitHub takes, and keeps the gravest changes', () => {
  const many = Array.from({ length: 3000 }, (_, index) => object('ConfigMap', {}, `settings-${index}`));
  const markdown = formatMarkdown(compare(manifestsOf(cluster()), manifestsOf(many)));
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/^### Destructive\.[^]*#### destructive: prod, Cluster[^]*Left out for length/);
});

test('a comment that is cut short still names each impact and each risk, and where they are', () => {
  const outcome = compare(manifestsOf(cluster()), manifestsOf([]));
  const [first] = outcome.entries;
  const entry = (name: string, change: object) => ({
    ...first,
    summary: `Deletes ${name}x.`,
    change: { ...first.change, cluster: name, ...change },
  });
  const entries = [
    ...Array.from({ length: 5000 }, (_, index) => entry(`edge-${index}`, {})),
    entry('late', { impact: Impact.REJECTED }),
    entry('last', { impact: Impact.ROLLOUT, risks: [{ id: 'stalled-rollout', message: 'It stalls.' }] }),
  ];
  const markdown = formatMarkdown({ ...outcome, entries });
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/^\| destructive \| 5000 \| edge-0, .* and \d+ more \|$/m);
  expect(markdown).toContain('| rejected | 1 | late |\n| rollout | 1 | last |\n| risk `stalled-rollout` | 1 | last |');
});

describe('showText', () => {
  const settings = (text: string, key = 'app.conf') => [object('ConfigMap', { data: { [key]: text } })];
  const linesOf = (before: object[], after: object[], showText = true) =>
    planOf(before, after, showText).changes[0].edits.flatMap(({ lines }) => lines ?? []);
  const onHosts = (file: object) =>
    edited(cluster(), 'KubeadmControlPlane', ({ spec }) =>
      spec.kubeadmConfigSpec.files.push({ path: '/etc/a', ...file }),
    );

  test("gives a ConfigMap's changed lines with two around them, and is off by default", () => {
    const [before, after] = ['4', 'four'].map((line) => settings(`1\n2\n3\n${line}\n5\n`));
    expect(linesOf(before, after)).toEqual(['@@ -2,4 +2,4 @@', ' 2', ' 3', '-4', '+four', ' 5']);
    expect(linesOf(before, after, false)).toEqual([]);
  });

  test('decodes a host file, also where its encoding changes, and shows a new one whole', () => {
    const [plain, encoded] = [{ content: 'a = 1\n' }, { content: btoa('a = 2\n'), encoding: 'base64' }].map(onHosts);
    expect(linesOf(plain, encoded).slice(1)).toEqual(['-a = 1', '+a = 2']);
    expect(linesOf(encoded, plain).slice(1)).toEqual(['-a = 2', '+a = 1']);
    expect(linesOf(cluster(), encoded).slice(1)).toEqual(['+a = 2']);
  });

  test('cannot close a fence', () => {
    const markdown = planOf(settings('```\na\n'), settings('```\nb\n'), true).toMarkdown();
    expect(markdown.match(/^ *```/gm)).toHaveLength(2);
  });

  test.each([
    ['password = X'],
    ['export API_KEY=X'],
    ['auth_pass X'],
    ['url: https://me:X@example.com'],
    ['token: |\n  first\n  X'],
    ['passwords:\n- first\n- X'],
    ['- name: DB_PASS\n  value: X'],
    ['args:\n- --password\n- X'],
    ['register --token \\\nX'],
    ['-----BEGIN PRIVATE KEY-----\nMIIE\nX\n-----END PRIVATE KEY-----'],
    ['kind: Secret\ndata:\n  a: X'],
    ['seed: Zm9v1YmFyQmF6Y29ycmVjdA X'],
    ['X,admin,1', 'tokens.csv'],
    ['X', 'tls.key'],
  ])('hides the credential in %j', (...[text, key]) => {
    const [before, after] = ['oldhunter', 'newhunter'].map((value) => settings(`${text.replace('X', value)}\n`, key));
    const plan = planOf(before, after, true);
    expect(linesOf(before, after).join('\n')).toMatch(/^\+.*\(hidden\)/m);
    expect(plan.toText() + plan.toMarkdown() + plan.toJsonText()).not.toContain('hunter');
  });
});

test('no value of a wrong type makes a plan throw', () => {
  const base = cluster({}, { healthCheck: {} });
  const fieldsOf = (value: unknown, field: string): string[] =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, child]) => {
          const below = childField(field, Array.isArray(value) ? Number(key) : key);
          return [below, ...fieldsOf(child, below)];
        })
      : [];
  // The reader refuses a document that is no object.
  const fields = fieldsOf(base, '').filter((field) => field.includes('.'));
  const values = fc.constantFrom<unknown>(null, 0, -1.5, '', 'text', true, [], [null], {}, { name: {} });
  fc.assert(
    fc.property(fc.constantFrom(...fields), values, (field, value) => {
      const broken = copyOf(base);
      put(broken as never, field, value);
      expect(changesBetween(broken, copyOf(broken))).toEqual([]);
      for (const [before, after] of [
        [base, broken],
        [broken, base],
        [broken, []],
        [[], broken],
      ]) {
        expect(formatMarkdown(compare(manifestsOf(before), manifestsOf(after)))).toMatch(/^### /);
      }
    }),
    { seed: 8, numRuns: 100 },
  );
});
