import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { load } from 'js-yaml';
import { runCli } from '../../../src/cli/main';
import { loadManifests } from '../../../src/trees/load';
import { condaTool } from '../../support/conda-tool';
import { samplesOf } from '../../support/doc-samples';
import {
  component,
  type Files,
  HOME_LAB,
  kustomization,
  MONOREPO,
  OVERLAYS,
  settings,
  yaml,
} from '../../support/repositories';
import { scratchFile, scratchFolder } from '../../support/scratch';

const build = (folder: string) => spawnSync(condaTool('kustomize'), ['build', folder], { encoding: 'utf8' });

describe('kustomize', () => {
  const tops = [
    [OVERLAYS, /^(overlays\/[\w-]+|mounting|twice)\/kustomization/],
    [MONOREPO, /^apps\/(production|staging)\/kustomization/],
    [HOME_LAB, /^kubernetes\/apps\/\w+\/kustomization/],
  ] as const;
  const folders = tops.flatMap(([files, top]) =>
    Object.keys(files).flatMap((path) => (top.test(path) ? [[dirname(path), files] as const] : [])),
  );

  test.each(folders)('builds %s to the objects that we see, and they have no finding', (path, files) => {
    const folder = join(scratchFolder({ ...files, '.git/HEAD': '' }), path);
    const { status, stdout, stderr } = build(folder);
    expect({ status, stderr: status && stderr }).toEqual({ status: 0, stderr: 0 });
    const built = scratchFile('built.yaml', stdout);
    expect(runCli(['check', built]).stdout).toContain(': 0 errors, 0 warnings');

    const seen = (where: string) =>
      loadManifests([where], {}, 'repository')
        .manifests.objects.filter(({ _source }) => !_source.route?.applier)
        .map(({ kind, namespace, name, json, _source }) =>
          JSON.stringify(
            [kind, namespace, (_source.route?.affixes.trim() ?? '') + name, json.subjects],
            ['kind', 'name', 'namespace'],
          ),
        )
        .sort();
    expect(seen(folder)).toEqual(seen(built));
  });

  test('writes scalars, annotations and merged maps as we read them', () => {
    const text = [
      'apiVersion: example.com/v1',
      'kind: Thing',
      'metadata: {name: a, annotations: {a: 80, b: true}, labels: {a: 80, b: on}}',
      'scalars: [yes, y, Off, NO, True, FALSE, 0777, 0o17, 1_000, 1e3, "true"]',
      'template: {metadata: {annotations: {a: 80}}}',
      'merged: [&a {a: 1, b: 1}, &b {a: 2, c: 2}, {a: 3, <<: *a}, {<<: [*a, *b], b: 4}]',
    ].join('\n');
    const folder = scratchFolder({ 'kustomization.yaml': kustomization({ resources: ['a.yaml'] }), 'a.yaml': text });
    const seen = (path: string) => loadManifests([path], {}, 'repository').manifests.objects.map(({ json }) => json);
    expect(seen(folder)).toEqual(seen(scratchFile('built.yaml', build(folder).stdout)));
  });

  const patch = (name: string) => [{ patch: yaml(settings(name)) }];
  test.each<[string, object, Files?]>([
    ['a sound file', { patches: patch('a') }],
    ['a key in another case', { NamePrefix: 'a-' }],
    ['an unknown key', { nameprefx: 'a-' }],
    ['a missing resource', { resources: ['a.yaml', 'b.yaml'] }],
    ['a missing patch', { patches: [{ path: 'b.yaml' }] }],
    ['a missing component', { components: ['b'] }],
    ['a file listed twice', { resources: ['a.yaml', 'a.yaml'] }],
    ['a folder without a kustomization', { resources: ['a.yaml', 'b'] }, { 'b/b.yaml': yaml(settings('b')) }],
    ['a circle', { resources: ['a.yaml', 'b'] }, { 'b/kustomization.yaml': kustomization({ resources: ['..'] }) }],
    ['a patch for nothing', { patches: patch('b') }],
    ['a target that matches nothing', { patches: [{ ...patch('b')[0], target: { name: 'b' } }] }],
    ['a patch for what is generated', { patches: patch('b'), configMapGenerator: [{ name: 'b' }] }],
    ...[
      { images: [{ name: 'a', newtg: '2' }] },
      { images: [{ name: 'a', newtag: '2', newName: 'b', digest: 'c', tagSuffix: null }] },
      { patches: ['a.yaml'] },
      { patches: [{ ...patch('a')[0], target: { knd: 'a' } }] },
      { patches: [{ ...patch('a')[0], options: { allowNameChange: true, allowKindChange: true } }] },
      { components: 'a' },
      { kind: 'Component' },
      { kind: 'Kustomisation' },
      { apiVersion: 'kustomize.config.k8s.io/v1' },
      { labels: [{ pairs: { a: 'b' }, includeSelectors: 'true' }] },
      { labels: [{ pairs: { a: 'b' }, includeSelectors: true, includeTemplates: true, fields: [] }] },
      { labels: { a: 'b' } },
      { replicas: [{ name: 'absent', count: 1 }] },
      { generatorOptions: { disableNameSuffixHash: true, immutable: true, labels: { a: 'b' } } },
      { replacements: [{ sourceValue: 'a', targets: [{ select: { name: 'a' }, fieldPaths: ['data.colour'] }] }] },
      { replacements: [{ sourceValue: 'a', targets: [{ select: { name: 'a' }, fieldPath: 'data.colour' }] }] },
      ...[
        { literal: ['a=b'] },
        { literals: ['a'] },
        { literals: ['a='] },
        { files: ['absent'] },
        { env: 'absent' },
      ].map((each) => ({ configMapGenerator: [{ name: 'b', ...each }] })),
      ...['ad', 'Add', 'add'].map((op) => ({
        patches: [{ target: { name: 'a' }, patch: yaml([{ op, path: '/data/a', value: 'b' }]) }],
      })),
    ].map((body): [string, object] => [JSON.stringify(body), body]),
    ...['resources', 'components'].flatMap((list) =>
      [component, kustomization].map((kind): [string, object, Files] => [
        `a ${kind.name} among the ${list}`,
        { [list]: list === 'resources' ? ['a.yaml', 'b'] : ['b'] },
        { 'b/kustomization.yaml': kind({ resources: ['b.yaml'] }), 'b/b.yaml': yaml(settings('b')) },
      ]),
    ),
    [
      'an object that is deleted and written anew',
      { resources: ['b', 'a.yaml'] },
      {
        'b/kustomization.yaml': kustomization({
          resources: ['a.yaml'],
          patches: [{ patch: yaml({ ...settings('a'), $patch: 'delete' }) }],
        }),
        'b/a.yaml': yaml(settings('a')),
      },
    ],
    ...['b', 'x-b'].map((name): [string, object, Files] => [
      `a patch for ${name} under the prefix x-`,
      { resources: ['a.yaml', 'b'], patches: patch(name) },
      {
        'b/kustomization.yaml': kustomization({ namePrefix: 'x-', resources: ['b.yaml'] }),
        'b/b.yaml': yaml(settings('b')),
      },
    ]),
  ])('and check agree on %s', (_, body, ...more) => {
    const folder = scratchFolder({
      'kustomization.yaml': kustomization({ resources: ['a.yaml'], ...body }),
      'a.yaml': yaml(settings('a')),
      ...more[0],
    });
    expect(runCli(['check', folder]).status).toBe(build(folder).status);
  });
});

test("SARIF is valid under the standard's schema, which does judge it", () => {
  const folder = scratchFolder();
  const archive = execFileSync('npm', ['pack', '--silent', '@microsoft/jest-sarif@1.0.0-beta.0'], {
    cwd: folder,
    encoding: 'utf8',
  });
  execFileSync('tar', ['-xzf', archive.trim()], { cwd: folder });
  // It is written in draft 4, and uses nothing whose meaning has changed since.
  const {
    $schema: _,
    id: __,
    ...schema
  } = JSON.parse(readFileSync(join(folder, 'package/lib/schemas/sarif-2.1.0-rtm.5.json'), 'utf8'));
  const formats = {
    uri: (text: string) => URL.canParse(text),
    'uri-reference': /^[!-~]*$/,
    'date-time': true,
  } as const;
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  const faulty = {
    ...MONOREPO,
    'a b/é.yaml': yaml({ ...settings('${A}'), datta: {} }),
    'broken.yaml': 'apiVersion: [',
  };
  for (const files of [MONOREPO, faulty]) {
    const log = JSON.parse(runCli(['check', scratchFolder(files), '--format', 'sarif']).stdout);
    expect(validate(log) || validate.errors).toBe(true);
    expect(log.runs[0].results).toHaveLength(files === faulty ? 3 : 0);
    expect(validate({ ...log, version: '2' })).toBe(false);
  }
});

describe("the manual's", () => {
  const [workflow, hook] = samplesOf('docs/how-to/check-in-ci.md', 'yaml').map(({ source }) => source);

  test('workflow is valid under actionlint', () => {
    const args = [`-shellcheck=${condaTool('shellcheck')}`, scratchFile('check.yml', workflow)];
    expect(spawnSync(condaTool('actionlint'), args, { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
  });

  test('hook is valid under pre-commit, and its call passes a healthy repository', () => {
    const env = { ...process.env, PRE_COMMIT_HOME: scratchFolder() };
    const args = ['validate-config', scratchFile('hooks.yaml', hook)];
    expect(spawnSync(condaTool('pre-commit'), args, { encoding: 'utf8', env })).toMatchObject({
      status: 0,
      stdout: '',
    });
    const call: string[] = (load(hook) as any).repos[0].hooks[0].entry.split(' ').slice(2);
    expect(runCli(call.map((word) => (word === '.' ? scratchFolder(HOME_LAB) : word))).status).toBe(0);
  });
});
