import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ApiObject, App, Include } from 'cdk8s';
import { dump } from 'js-yaml';
import { AddonChart, Checks, Delivery, FleetApp, Inventory, NodeFile, OperatorCatalog, SshKey } from '../../src';
import { runCli } from '../../src/cli/main';
import { childField } from '../../src/support/fields';
import { set } from '../support/bundle';
import { podSpec } from '../support/devices';
import { bundleOf, catalogFile, newExtension } from '../support/operators';
import { scratchFile, scratchFolder } from '../support/scratch';
import { newStack, objectsOf, stackWithEveryProp } from '../support/stack';
import { leakIn, MARK, outputOf, PLANTS, plantsFor, textsIn } from './planting';

const object = (kind: string, rest: object) => ({ apiVersion: 'v1', kind, metadata: { name: 'a' }, ...rest });
const pod = (container: object) =>
  object('Pod', { spec: { containers: [{ ...podSpec('a').containers[0], ...container }] } });
const yamlFile = (...objects: object[]) => scratchFile('a.yaml', objects.map((each) => dump(each)).join('---\n'));
const comment = (text: string) => `# ${text.replaceAll('\n', ' ')}\n`;
const fileWith = (file: object) => ({
  apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta1',
  kind: 'KubeadmConfigTemplate',
  metadata: { name: 'a' },
  spec: { template: { spec: { files: [{ path: '/a', ...file }] } } },
});

/** Objects with a credential that only its place gives away, and with each planted form. */
const OBJECTS: [string, object][] = [
  ["a Secret's text", object('Secret', { stringData: { a: MARK } })],
  ["a Secret's data", object('Secret', { data: { a: btoa(`${MARK}${MARK}`) } })],
  ['a variable', pod({ env: [{ name: 'API_TOKEN', value: MARK }] })],
  ['the argument after a flag', pod({ args: ['--password', MARK] })],
  ["a ConfigMap's key", object('ConfigMap', { data: { adminPassword: MARK } })],
  [
    'a Secret in a ConfigMap',
    object('ConfigMap', { data: { a: dump(object('Secret', { stringData: { a: MARK } })) } }),
  ],
  [
    'a Secret in a script',
    fileWith({ content: `kubectl apply -f - <<EOF\nkind: Secret\nstringData:\n  a: ${MARK}\nEOF\n` }),
  ],
  ['a packed file', fileWith({ encoding: 'gzip+base64', content: gzipSync(PLANTS.key).toString('base64') })],
  [
    'UTF-16',
    object('ConfigMap', { binaryData: { a: Buffer.from(`\ufeff${PLANTS.login}`, 'utf16le').toString('base64') } }),
  ],
  ...Object.entries(PLANTS).flatMap(([form, plant]): [string, object][] => [
    [`${form} in an argument`, pod({ args: [plant] })],
    [`${form} in a ConfigMap`, object('ConfigMap', { data: { a: plant } })],
  ]),
];

const WAYS: Record<string, (stack: ReturnType<typeof newStack>, json: any) => unknown> = {
  manifests: (stack, json) => stack.addAddon('a', { manifests: [yamlFile(json)] }),
  configMaps: (stack, json) => stack.addAddon('a', { configMaps: [`${scratchFolder({ 'a/a.yaml': dump(json) })}/a`] }),
  charts: (stack, json) => stack.addAddon('a', { charts: [new ApiObject(new AddonChart('a'), 'a', json).chart] }),
  workload: (stack, json) => new ApiObject(stack.workload, 'a', json),
};

function synthesis(fill: (app: App) => unknown, newApp = (outdir: string): App => new FleetApp({ outdir })) {
  const outdir = join(scratchFolder(), 'dist');
  const { text, failed } = outputOf(() => {
    const app = newApp(outdir);
    fill(app);
    app.synth();
  });
  return { outdir, failed, text, leak: leakIn(`${text}\n${textsIn(outdir)}`) };
}

const REFUSED = { failed: true, leak: undefined, text: expect.stringContaining('plain-text-secret') };

describe.each(OBJECTS)('%s', (_, json) => {
  test.each(Object.keys(WAYS))('is refused through %s', (way) => {
    expect(synthesis((app) => WAYS[way](newStack({}, app), json))).toMatchObject(REFUSED);
  });
});

test('a plain App refuses it too', () => {
  const fill = (app: App) => WAYS.manifests(newStack({}, app), OBJECTS[0][1]);
  expect(synthesis(fill, (outdir) => new App({ outdir }))).toMatchObject(REFUSED);
});

const poolFrom = (name: string, text: string) => (app: App) =>
  newStack({}, app).addWorkerPool('a', { hosts: Inventory.fromFile(scratchFile(name, text)).group('a') });
const sealed = {
  ...object('SealedSecret', { spec: { encryptedData: { 'ssh-privatekey': 'AgB1' } } }),
  apiVersion: 'bitnami.com/v1alpha1',
};

/** The files that a program reads. */
const FILES: Record<string, (plant: string) => (app: App) => unknown> = {
  "a host's file": (plant) => (app) =>
    newStack({ files: [NodeFile.fromFile('/a', scratchFile('a', `{{ a }}\n${plant}`))] }, app),
  "a mirror's authority": (plant) => (app) =>
    newStack({ registryMirrors: [{ url: 'https://example.com', caFile: scratchFile('a', plant) }] }, app),
  "an addon's comment": (plant) => (app) =>
    newStack({}, app).addAddon('a', { manifests: [scratchFile('a.yaml', comment(plant) + dump(pod({})))] }),
  'an addon that is not YAML': (plant) => (app) =>
    newStack({}, app).addAddon('a', { manifests: [scratchFile('a.yaml', `a: [\n${plant}`)] }),
  "an encrypted file's comment": (plant) => (app) =>
    newStack(
      {
        ssh: { user: 'a', privateKey: SshKey.fromEncryptedFile(scratchFile('a.yaml', comment(plant) + dump(sealed))) },
      },
      app,
    ),
  'an included file': (plant) => (app) =>
    new Include(newStack({}, app).workload, 'a', { url: yamlFile(pod({ command: [plant] })) }),
  'a line of an INI inventory': (plant) => poolFrom('a.ini', `[a]\n${plant}\n`),
  'a user in an INI inventory': (plant) => poolFrom('a.ini', `[a]\n192.0.2.21 ansible_user=${JSON.stringify(plant)}\n`),
  'a host in a YAML inventory': (plant) => poolFrom('a.yaml', dump({ a: { hosts: { [plant]: null } } })),
  'an address in a YAML inventory': (plant) =>
    poolFrom('a.yaml', dump({ a: { hosts: { a: { ansible_host: plant } } } })),
  'a group in a YAML inventory': (plant) => poolFrom('a.yaml', dump({ [plant]: { hosts: { '192.0.2.21': null } } })),
  'a cell of a CSV inventory': (plant) => poolFrom('a.csv', `address,group\n"${plant}",a\n`),
  "a bundle's rule": (plant) => (app) =>
    newExtension(
      {
        bundle: bundleOf({ rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'], resourceNames: [plant] }] }),
      },
      newStack({}, app),
    ),
  "a bundle's object": (plant) => (app) =>
    newExtension(
      { bundle: bundleOf({ manifests: [object('Service', { metadata: { name: plant } })] }) },
      newStack({}, app),
    ),
  "a catalog's channel": (plant) => (app) => {
    const catalog = OperatorCatalog.fromName('a', { contents: catalogFile({ channels: { [plant]: ['1.0.0'] } }) });
    newExtension({ bundle: bundleOf(), catalog, channels: ['stable'] }, newStack({}, app));
  },
};

test.each(Object.keys(FILES))('nothing planted in %s reaches a file or a message', (input) => {
  const leaks = Object.entries(PLANTS).flatMap(([form, plant]) => {
    const { leak } = synthesis(FILES[input](plant));
    return leak ? [`${form}: ${leak}`] : [];
  });
  expect(leaks).toEqual([]);
});

describe('the command line', () => {
  const printed = (...args: string[]) => Object.values(runCli(args)).join('\n');
  const sound = objectsOf(stackWithEveryProp());
  const before = scratchFile('before.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: sound }));
  const textFields = (value: unknown, field: string): string[] =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, each]) =>
          textFields(each, childField(field, Array.isArray(value) ? +key : key)),
        )
      : [field];
  const distinct = new Map(
    sound.flatMap((each, index) =>
      textFields(each, '').map((field) => [`${each.kind} ${field.replace(/\d+/g, '')}`, { index, field }] as const),
    ),
  );
  const places = [...distinct.values()].filter(
    ({ field }, index) => process.env.PLANT_ALL || index % 8 === 0 || field.endsWith('.version'),
  );

  test('shows nothing that is planted in any field of a cluster', () => {
    const folder = scratchFolder();
    const after = join(folder, 'after.json');
    const leaks = places.flatMap(({ index, field }, place) =>
      plantsFor(place).flatMap(([form, plant]) => {
        const items = JSON.parse(JSON.stringify(sound));
        set(items[index], field, plant);
        writeFileSync(after, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
        const outputs = [
          printed('check', after, '--format', ['text', 'json', 'sarif'][place % 3]),
          printed('plan', before, after, '--format', ['text', 'json', 'markdown'][place % 3], '--fail-on', 'rollout'),
          printed('graph', after),
          printed('images', after),
          printed('adopt', after, '--out', join(folder, 'out')) + textsIn(join(folder, 'out')),
        ];
        return outputs
          .flatMap((each) => leakIn(each) ?? [])
          .map((leak) => `${items[index].kind} ${field}, ${form}: ${leak}`);
      }),
    );
    expect(leaks).toEqual([]);
  });

  test.each(OBJECTS)('finds %s, and shows and copies none of it', (_, json) => {
    const [file, out] = [yamlFile(json, object('Namespace', {})), scratchFolder()];
    expect(runCli(['check', file])).toMatchObject({ status: 1, stdout: expect.stringContaining('plain-text-secret') });
    const outputs = [printed('check', file), printed('plan', before, file), printed('adopt', file, '--out', out)];
    expect(leakIn([...outputs, textsIn(out)].join('\n'))).toBeUndefined();
  });

  test.each(Object.values(PLANTS))('does not repeat a credential in a bad call', (plant) => {
    const calls = [
      [plant],
      ['check', plant],
      ['check', before, '--ignore', plant],
      ['plan', before, before, '--target', plant],
    ];
    expect(leakIn(calls.map((each) => printed(...each)).join('\n'))).toBeUndefined();
  });

  test("does not quote a value that only its variable's name gives away", () => {
    const spec = {
      initConfiguration: { nodeRegistration: { kubeletExtraArgs: [{ name: 'db-password', value: 73914682 }] } },
    };
    const json = { ...fileWith({}), apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta2', spec: { template: { spec } } };
    const output = printed('check', yamlFile(json), '--ignore', 'plain-text-secret');
    expect(output).toContain('wrong-type');
    expect(output).not.toContain('73914682');
  });
});

describe('a user who means it', () => {
  const proxy = { url: `http://deploy:${MARK}@proxy.example.com:3128` };
  const accepted = () =>
    synthesis((app) =>
      Checks.of(newStack({ proxy }, app)).suppress('plain-text-secret', `${PLANTS.token} is for the lab.`),
    );

  test('suppresses the rule, and gets a tree that passes check and is adopted', () => {
    const { outdir, failed, text } = accepted();
    expect([failed, leakIn(text)]).toEqual([false, undefined]);
    expect(textsIn(outdir)).toContain(proxy.url);
    expect(textsIn(outdir)).not.toContain(PLANTS.token);
    expect(runCli(['check', outdir]).status).toBe(0);
    expect(runCli(['adopt', outdir, '--out', scratchFolder()]).status).toBe(0);
  });

  test('tells adopt to copy it, and gets a program that suppresses the rule', () => {
    const [file, out] = [yamlFile(...objectsOf(newStack({ proxy }))), scratchFolder()];
    expect(runCli(['adopt', file, '--out', out])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/written\.\n .*KubeadmControlPlane.*\n .*\nMove .*--secrets copy/),
    });
    expect(textsIn(out)).toBe('');
    const { status, stdout } = runCli(['adopt', file, '--out', out, '--secrets', 'copy']);
    expect([status, leakIn(stdout)]).toEqual([0, undefined]);
    expect(textsIn(out)).toContain(proxy.url);
    expect(textsIn(out)).toMatch(/suppress\(\s*'plain-text-secret'/);
  });
});

test("adopt refuses a token in a tree's repository URL", () => {
  const repositoryUrl = 'https://git.example.com/fleet.git';
  const delivery = Delivery.flux({ repositoryUrl, path: 'dist' });
  const { outdir } = synthesis(
    (app) => newStack({}, app),
    (folder) => new FleetApp({ outdir: folder, delivery }),
  );
  const root = join(outdir, 'management/_flux/_root.yaml');
  writeFileSync(root, require('node:fs').readFileSync(root, 'utf8').replace(repositoryUrl, PLANTS.tokenAsUser));
  for (const choice of ['refuse', 'copy']) {
    const { status, stderr } = runCli(['adopt', outdir, '--out', scratchFolder(), '--secrets', choice]);
    expect([status, leakIn(stderr)]).toEqual([2, undefined]);
    expect(stderr).toContain('plain-text-secret');
    expect(stderr).not.toContain('internal error');
  }
});
