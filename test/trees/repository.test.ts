import { appendFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Checks } from '../../src';
import { runCli } from '../../src/cli/main';
import { soundBundle } from '../support/bundle';
import * as fleet from '../support/fleet';
import * as r from '../support/repositories';
import { APP_OF_APPS, type Files, HOME_LAB, kustomization, MONOREPO, OVERLAYS, yaml } from '../support/repositories';
import { scratchFolder } from '../support/scratch';

function run(files: Files, command = 'check', ...options: string[]) {
  const folder = scratchFolder(files);
  const { status, stdout, stderr } = runCli([command, folder, ...options]);
  return { status, text: (stdout + stderr).replaceAll(`${folder}/`, '') };
}
const report = (files: Files) => JSON.parse(run(files, 'check', '--format=json').text);
const findings = (files: Files): string[] =>
  report(files).findings.map(({ severity, rule, origin, field }: any) =>
    `${severity} ${rule} ${origin.replace(/:\d+$/, '')} ${field}`.trim(),
  );

function edited(files: Files, path: string, from: string | RegExp, to: string): Files {
  expect(files[path]).toMatch(from);
  return { ...files, [path]: files[path].replace(from, to) };
}

describe('a healthy repository', () => {
  test.each(Object.entries({ MONOREPO, HOME_LAB, APP_OF_APPS, OVERLAYS }))('%s has no finding', (_, files) => {
    expect(findings(files)).toEqual([]);
  });

  test('says what was not judged', () => {
    expect(run(HOME_LAB).text).toContain(
      'were not checked, in 12 objects.\nOnly field names and types were checked in patches, literals and unlisted objects: 1.\n' +
        'Not read as objects: 10 kustomize files, 1 template (bootstrap/secrets.yaml.j2), 1 encrypted file and 3 other files',
    );
    expect(report(APP_OF_APPS).unchecked.files).toEqual({
      helm: ['chart/Chart.yaml', 'chart/templates/web.yaml', 'chart/values-production.yaml'],
      kustomize: ['kustomized/kustomization.yaml'],
      remote: ['kustomized/kustomization.yaml:5'],
      template: ['jsonnet/web.jsonnet'],
    });
  });

  test('needs neither what a generator makes nor a namespace that Argo CD creates', () => {
    const needs = (files: Files) =>
      report(files).prerequisites.flatMap(({ target, objects }: any) =>
        objects.map(({ name }: any) => `${target} ${name}`),
      );
    expect(needs(APP_OF_APPS)).toEqual([
      'management argocd',
      'management kustomized',
      'management waves',
      'edge plain',
    ]);
    const envFrom = ['made', 'absent'].map((name) => ({ configMapRef: { name } }));
    const generating = kustomization({ resources: ['web.yaml'], configMapGenerator: [{ name: 'made' }] });
    expect(needs({ 'kustomization.yaml': generating, 'web.yaml': yaml(r.deployment('web', { envFrom })) })).toEqual([
      'management absent',
    ]);
  });

  test.each<[string, Files]>([
    ['a variable as its namespace', edited(MONOREPO, 'apps/staging/kustomization.yaml', 'shop', '${NAMESPACE}')],
    [
      'a parent that gives its children patches',
      {
        'root.yaml': yaml(
          r.flux('flux-system/root', './children', {
            patches: [
              {
                target: { kind: 'Kustomization' },
                patch: yaml(
                  r.object(r.FLUX, '_', {
                    spec: {
                      patches: [
                        {
                          target: { kind: 'HelmRelease' },
                          patch: yaml(r.object(r.RELEASE, '_', { spec: { interval: '1h' } })),
                        },
                      ],
                    },
                  }),
                ),
              },
            ],
          }),
        ),
        'children/a.yaml': yaml(r.flux('flux-system/a', './a')),
        'a/a.yaml': yaml(r.release('a')).replace('  interval: 1h\n', ''),
      },
    ],
    [
      'two clusters behind kubeconfigs of one name',
      Object.fromEntries(
        ['a', 'b'].flatMap((name) => [
          [
            `hub/${name}.yaml`,
            yaml(r.flux(`${name}/all`, `./${name}`, { kubeConfig: { secretRef: { name: 'spoke' } } })),
          ],
          [`${name}/settings.yaml`, yaml(r.settings('default/settings', { name }))],
        ]),
      ),
    ],
    [
      'one Namespace in two examples',
      { 'a.yaml': yaml(r.object('v1 Namespace', 'a')), 'b.yaml': yaml(r.object('v1 Namespace', 'a')) },
    ],
    [
      'a parent that gives its children their source',
      {
        'root.yaml': yaml(
          r.flux('flux-system/root', './children', {
            patches: [
              { target: { kind: 'Kustomization' }, patch: yaml(r.flux('_', './a')).replace(/ *path:.*\n/, '') },
            ],
          }),
        ),
        'children/a.yaml': yaml(r.object(r.FLUX, 'flux-system/a', { spec: { path: './a', targetNamespace: 'a' } })),
        'a/a.yaml': yaml(r.object('v1 Namespace', 'RENAMED')),
      },
    ],
    ["ytt's templates", { ...MONOREPO, 'ytt/a.yaml': 'apiVersion: v1\nkind: Service\nmetadata:\n  name: #@ name\n' }],
    ['a line for sed to replace', { ...MONOREPO, 'sed/a.yaml': `${yaml(r.settings('a'))}__MORE__\nb: c\n` }],
    ['what a test expects', { ...MONOREPO, 'e2e/01-assert.yaml': yaml(r.object('apps/v1 Deployment', 'a')) }],
    [
      "installers' files",
      {
        ...MONOREPO,
        'install/openshift.yaml': yaml({ apiVersion: 'v1', baseDomain: 'example.com', metadata: { name: 'a' } }),
        'install/istio.yaml': yaml({ apiVersion: 'install.istio.io/v1alpha1', kind: 'IstioOperator', spec: {} }),
        'install/zarf.yaml': yaml({ kind: 'ZarfPackageConfig', metadata: { name: 'a' } }),
        'install/tanka.yaml': yaml(r.object('tanka.dev/v1alpha1 Environment', 'Default')),
      },
    ],
    ['a template in quotes', { ...MONOREPO, 'roles/web/templates/a.yaml': yaml(r.settings('{{ name }}')) }],
    [
      'a path in a repository that its source includes',
      edited(
        edited(MONOREPO, 'clusters/staging/sync.yaml', 'apps/staging', 'shared/staging'),
        'clusters/staging/flux-system/gotk-sync.yaml',
        'interval: 1m',
        'interval: 1m\n  include: [{ repository: { name: tenant }, toPath: shared }]',
      ),
    ],
  ])('may have %s', (_, files) => expect(findings(files)).toEqual([]));

  test('gives the same with byte order marks and CRLF', () => {
    const saved = Object.entries(HOME_LAB).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    expect(run(Object.fromEntries(saved))).toEqual(run(HOME_LAB));
  });

  test('can be checked in part, with the base that an overlay names', () => {
    const folder = scratchFolder(edited(MONOREPO, 'apps/base/release.yaml', 'chartRef', 'chartReff'));
    expect(runCli(['check', join(folder, 'clusters/staging')]).stdout).toMatch(/^Checked 6 objects: 0 errors, 0 warn/);
    expect(runCli(['check', join(folder, 'apps/staging')]).stdout).toMatch(/^error +unknown-field .*base\/release/);
  });
});

const FILMS = 'kubernetes/apps/media/films';

test.each<[string, Files, string, string | RegExp, string, ...string[]]>([
  [
    'a field of a base, once for all overlays',
    MONOREPO,
    'apps/base/release.yaml',
    'name: charts',
    'nam: charts',
    'error unknown-field apps/base/release.yaml spec.chartRef.nam',
  ],
  [
    'a field of a patch',
    MONOREPO,
    'apps/staging/values.yaml',
    'values:',
    'valuse:',
    'error unknown-field apps/staging/values.yaml spec.valuse',
  ],
  [
    'what only one overlay leaves out',
    MONOREPO,
    'apps/staging/values.yaml',
    '  interval: 5m\n',
    '',
    'error missing-field apps/base/release.yaml spec.interval',
  ],
  [
    'a field that a later Flux may have',
    MONOREPO,
    'clusters/staging/sync.yaml',
    'wait:',
    'somethingNew:',
    'warning unknown-field clusters/staging/sync.yaml spec.somethingNew',
  ],
  [
    'a path',
    MONOREPO,
    'clusters/staging/sync.yaml',
    'apps/staging',
    'apps/stagign',
    'error missing-path clusters/staging/sync.yaml spec.path',
  ],
  [
    'a circle on one cluster',
    MONOREPO,
    'clusters/staging/sync.yaml',
    'wait: true',
    'dependsOn: [{ name: apps }]',
    'error dependency-cycle clusters/staging/sync.yaml spec.dependsOn[0]',
  ],
  [
    'a parent that waits for what waits for it',
    edited(MONOREPO, 'clusters/staging/sync.yaml', 'wait: true', 'dependsOn: [{ name: flux-system }]'),
    'clusters/staging/flux-system/gotk-sync.yaml',
    'prune: true',
    'prune: true\n  wait: true',
    'error dependency-cycle clusters/staging/sync.yaml spec.dependsOn[0]',
  ],
  [
    'a variable that nothing fills in',
    MONOREPO,
    'infra/deep/settings.yaml',
    'name: settings',
    'name: ${NAME}',
    'error invalid-name infra/deep/settings.yaml metadata.name',
  ],
  [
    'a Secret that nothing decrypts',
    MONOREPO,
    'infra/deep/settings.yaml',
    /^[^]*$/,
    yaml(r.encrypted('default/a')),
    'warning missing-decryption clusters/production/sync.yaml spec.decryption',
    'warning missing-decryption clusters/staging/sync.yaml spec.decryption',
  ],
  [
    'a resource',
    MONOREPO,
    'apps/base/kustomization.yaml',
    '- release.yaml',
    '- release.yml',
    'error invalid-kustomization apps/base/kustomization.yaml',
    'warning unlisted-file apps/base/release.yaml',
  ],
  [
    'a key of a kustomization',
    OVERLAYS,
    'twice/a/kustomization.yaml',
    'namePrefix',
    'namePrefx',
    'error invalid-kustomization twice/a/kustomization.yaml',
  ],
  [
    'a patch for nothing',
    OVERLAYS,
    'scaled/merge.yaml',
    /$/,
    `---\n${yaml(r.settings('absent'))}`,
    'error invalid-kustomization scaled/merge.yaml',
  ],
  [
    'one base twice in a build',
    OVERLAYS,
    'twice/b/kustomization.yaml',
    'b-',
    'a-',
    'error duplicate-object shared/settings.yaml metadata.name',
  ],
  [
    'a kustomization that lists itself',
    OVERLAYS,
    'shared/kustomization.yaml',
    '- settings.yaml',
    '- settings.yaml\n  - .',
    'error invalid-kustomization shared/kustomization.yaml',
  ],
  [
    'a field beside a variable',
    HOME_LAB,
    `${FILMS}/app/release.yaml`,
    'maxHistory',
    'maxHistroy',
    `error unknown-field ${FILMS}/app/release.yaml spec.maxHistroy`,
  ],
  [
    'a dependency in another namespace',
    HOME_LAB,
    `${FILMS}/ks.yaml`,
    '      namespace: storage\n',
    '',
    `warning unmet-dependency ${FILMS}/ks.yaml spec.dependsOn[0].name`,
  ],
  [
    'an application that is left out',
    HOME_LAB,
    'kubernetes/apps/media/kustomization.yaml',
    '  - ./films/ks.yaml\n',
    '',
    `warning unlisted-file ${FILMS}/ks.yaml`,
  ],
  [
    'an object that is exempt from variables',
    HOME_LAB,
    'kubernetes/components/common/namespace.yaml',
    /$/,
    `---\n${yaml(r.object('v1 ConfigMap', '${A}', {}, { labels: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } }))}`,
    'error invalid-name kubernetes/components/common/namespace.yaml metadata.name',
  ],
  [
    'a password in a patch',
    OVERLAYS,
    'scaled/merge.yaml',
    'name: web',
    'name: web\n  annotations: { password: hunter2-hunter2 }',
    'error plain-text-secret scaled/merge.yaml metadata.annotations.password',
  ],
  [
    "an Application's path",
    APP_OF_APPS,
    'apps/all.yaml',
    'path: waves',
    'path: wave',
    'error missing-path apps/all.yaml spec.source.path',
  ],
  [
    'a kind that the project forbids',
    APP_OF_APPS,
    'waves/first/web.yaml',
    /^[^]*$/,
    yaml(r.object('rbac.authorization.k8s.io/v1 ClusterRole', 'a')),
    'error forbidden-by-project waves/first/web.yaml kind',
  ],
  [
    "a chart's plain file",
    APP_OF_APPS,
    'chart/templates/plain.yaml',
    /^data:/m,
    'datta:',
    'error unknown-field chart/templates/plain.yaml datta',
  ],
])('finds %s', (_, files, path, from, to, ...expected) => {
  expect(findings(edited(files, path, from, to))).toEqual(expected);
});

describe('an overlay', () => {
  const POD = 'spec.template.spec';
  const overlaid = (base: object, patch: unknown, body: object = {}): Files => ({
    'kustomization.yaml': kustomization({
      resources: ['web.yaml'],
      patches: [{ target: { kind: 'Deployment' }, patch: yaml(patch as object) }],
      ...body,
    }),
    'web.yaml': yaml(base),
  });
  const merging = (spec: object) => r.object('apps/v1 Deployment', 'web', { spec: { template: { spec } } });
  const adding = (path: string, value: unknown) => [{ op: 'add', path: `/spec/template/spec/${path}`, value }];
  const mounting = r.deployment('web', { volumeMounts: [{ name: 'data', mountPath: '/data' }] });
  const greedy = r.deployment('web', { resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } });

  test.each<[string, object]>([
    ['invalid-mount', mounting],
    ['invalid-resources', greedy],
    ['invalid-port', r.deployment('web', { ports: [{ containerPort: 80800 }] })],
    ['invalid-env', r.deployment('web', { env: [{ name: 'A', valueFrom: {} }] })],
    ['selector-misses-pods', r.deployment('web', {}, { selector: { matchLabels: { app: 'other' } } })],
  ])('keeps %s an error when it patches something else', (rule, base) => {
    const patch = merging({ nodeSelector: { a: 'b' }, containers: [{ name: 'sidecar', image: 'a' }] });
    expect(findings(overlaid(base, patch))).toEqual([expect.stringContaining(`error ${rule} web.yaml`)]);
  });

  test('may mend what it patches', () => {
    const raising = merging({ containers: [{ name: 'web', resources: { limits: { cpu: 4 } } }] });
    expect(findings(overlaid(greedy, raising))).toEqual([expect.stringMatching(/^warning invalid-resources/)]);
    expect(findings(overlaid(mounting, adding('volumes', [{ name: 'data', emptyDir: {} }])))).toEqual([]);
    expect(findings(overlaid(mounting, adding('volumes', [{ name: 'other', emptyDir: {} }])))).toHaveLength(1);
  });

  test.each<[string, unknown, ...string[]]>([
    ['nodeSelecter', { a: 'b' }, `error unknown-field kustomization.yaml ${POD}.nodeSelecter`],
    ['containers/0/args/-', 1, `error wrong-type kustomization.yaml ${POD}.containers[0].args[0]`],
    ['containers/0/args/-', '--quiet'],
    ['containers/0/env/0/value', 'a'],
    ['nodeSelector/8080', 'a'],
  ])('has a JSON patch judged that sets %s to %j', (path, value, ...expected) => {
    expect(findings(overlaid(r.deployment('web'), adding(path, value)))).toEqual(expected);
  });

  test.each([merging({ hostNetwrk: true }), adding('hostNetwrk', true)].map((each) => [each]))(
    'is told the line inside its patch',
    (patch) => {
      const files = overlaid(r.deployment('web'), patch);
      const line = files['kustomization.yaml'].split('\n').findIndex((each) => each.includes('hostNetwrk')) + 1;
      expect(report(files).findings).toMatchObject([{ origin: `kustomization.yaml:${line}` }]);
    },
  );

  test.each([{ images: [{ name: 'web', newTag: 1.2 }] }, { commonAnnotations: { a: true } }])('quotes %j', (body) => {
    expect(findings(overlaid(r.deployment('web'), [], body))).toEqual([
      'error invalid-kustomization kustomization.yaml',
    ]);
  });
});

describe('a file in a folder', () => {
  const FAULTY = yaml({ ...r.settings('b'), datta: {} });
  const beside = (text: string) => ({ 'a.yaml': text, 'b.yaml': FAULTY });

  test.each([
    ['broken YAML', 'apiVersion: v1\nkind: [\n'],
    ['broken YAML with a template in its text', 'apiVersion: v1\ndata:\n  a: "{{ b }}"\n  c: |\n    {{ d }}\n e: [\n'],
    ['a list of objects', yaml([r.settings('a')])],
  ])('with %s is an error that hides no other, and exits with 2', (_, text) => {
    expect(findings(beside(text))).toEqual(['error unreadable-file a.yaml', 'error unknown-field b.yaml datta']);
    expect(run(beside(text)).status).toBe(2);
    expect(run(beside(text), 'graph')).toEqual({ status: 2, text: expect.stringMatching(/^[\w-]+: a\.yaml:\d/) });
  });

  test.each([
    'kind: ConfigMap\nmetadata: { name: a }\n',
    'apiversion: v1\nKind: A\nmetadata: { name: a }\n',
    'apiVersion: v1\nkind: Secret\n',
  ])('is not passed over for being an incomplete object: %j', (text) =>
    expect(findings(beside(text))[0]).toMatch(/^error incomplete-object a.yaml/),
  );

  test.each([{ 'Chart.yaml': 'name: a' }, { '.gitignore': 'all.yaml' }] as Files[])(
    'may be rendered before kustomize runs: %j',
    (sign) => {
      const files = {
        'kustomization.yaml': kustomization({ resources: ['all.yaml', 'a.yaml'] }),
        'a.yaml': yaml(r.settings('a')),
      };
      expect(findings({ ...files, ...sign })).toEqual(['warning invalid-kustomization kustomization.yaml']);
    },
  );

  test('that is a link to nothing hides no other', () => {
    const folder = scratchFolder({ 'b.yaml': FAULTY });
    symlinkSync('nowhere', join(folder, 'a.yaml'));
    expect(runCli(['check', folder])).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/unreadable-file.*a\.yaml[^]*unknown-field/),
    });
  });

  test.each(['$NAME', '${NAME}', '__NAME__', '<name>', '#{Build.Id}#'])('may get %s from a pipeline', (name) => {
    const files = { 'a/a.yaml': yaml(r.settings(name)) };
    expect(findings(files)).toEqual(['warning invalid-name a/a.yaml metadata.name']);
    expect(runCli(['check', join(scratchFolder(files), 'a/a.yaml')]).status).toBe(1);
    expect(findings({ ...files, 'sync.yaml': yaml(r.flux('flux-system/a', './a')) })).toEqual([
      'error invalid-name a/a.yaml metadata.name',
    ]);
  });

  test('is named if it is a template that Flux would apply as it is', () => {
    const files = {
      ...MONOREPO,
      'infra/deep/alert.yaml': `${yaml(r.object('v1 ConfigMap', 'a'))}data:\n  a: {{ b }}\n`,
    };
    expect(findings(files)).toEqual(['error invalid-kustomization infra/deep/alert.yaml']);
  });

  test('is not blamed for being a patch if its kustomization cannot be read', () => {
    expect(findings({ ...MONOREPO, 'apps/staging/kustomization.yaml': 'a: [' })).toEqual([
      'error unreadable-file apps/staging/kustomization.yaml',
    ]);
  });

  test('that a kustomization lists is a manifest, whatever it looks like', () => {
    expect(findings({ 'kustomization.yaml': kustomization({ resources: ['a.yaml'] }), 'a.yaml': 'a: b\n' })).toEqual([
      'error incomplete-object a.yaml',
    ]);
  });

  test('that a synthesized tree does not list is named', () => {
    const app = fleet.newFleet(fleet.flux());
    fleet.addCluster(app, 'prod');
    fleet.synth(app);
    const cluster = join(app.outdir, 'management', 'prod');
    const stage = join(cluster, readdirSync(cluster)[0]);
    writeFileSync(join(stage, 'extra.yaml'), yaml(r.settings('default/extra')));
    expect(runCli(['check', app.outdir]).stdout).toMatch(/^warning +unlisted-file +\S+extra.yaml/m);
    appendFileSync(join(stage, 'kustomization.yaml'), '  - extra.yaml\n');
    expect(runCli(['check', app.outdir]).stdout).not.toMatch(/unlisted|unreadable/);
  });

  test('is checked beside a tree that lacks a recorded file', () => {
    const app = fleet.newFleet(fleet.flux());
    fleet.addCluster(app, 'prod');
    fleet.synth(app);
    rmSync(join(app.outdir, 'management', 'prod'), { recursive: true });
    expect(runCli(['check', app.outdir, scratchFolder({ 'b.yaml': FAULTY })])).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/^(?=[^]*unknown-field)[^]*lacks files .*management\/prod/),
    });
  });

  test('passes without a count of errors if it is no object', () => {
    const chart = { 'Chart.yaml': 'name: a', 'templates/a.yaml': '{{ a }}' };
    expect(run(chart)).toEqual({
      status: 0,
      text: expect.stringMatching(/^There is no object to check.*helm template.*\n.*2 Helm files/),
    });
    expect(JSON.parse(run(chart, 'check', '--format=sarif').text).runs[0].results).toEqual([]);
    expect(() => Checks.runOnFiles([scratchFolder(chart)])).toThrow('no object to check');
  });

  test('fails if nothing in it is for Kubernetes', () => {
    expect(run({ 'hosts.yaml': 'all: {}' })).toEqual({
      status: 2,
      text: expect.stringContaining('no object to check'),
    });
  });

  test('is in the log if it is broken and alone', () => {
    const { status, text } = run({ 'a.yaml': 'apiVersion: v1\nkind: [\n' }, 'check', '--format=sarif');
    expect([status, JSON.parse(text).runs[0].results]).toMatchObject([2, [{ ruleId: 'unreadable-file' }]]);
  });
});

describe('folders that nothing ties together', () => {
  const same = yaml(r.settings('a'));
  test.each([
    ['a/x.yaml', 'a/y.yaml', ['error duplicate-object a/y.yaml metadata.name']],
    ['a/x.yaml', 'b/x.yaml', ['warning duplicate-object b/x.yaml metadata.name']],
    ['clusters/a/x.yaml', 'clusters/b/x.yaml', []],
    ['clusters/a/x.yaml', 'clusters/a/b/x.yaml', ['warning duplicate-object clusters/a/x.yaml metadata.name']],
  ])('have one object at %s and %s', (first, second, expected) => {
    expect(findings({ [first]: same, [second]: same })).toEqual(expected);
  });

  test('still resolve references to one another', () => {
    const { workers, poolTemplate } = soundBundle();
    const files = { 'clusters/a/x.yaml': yaml(poolTemplate), 'clusters/b/x.yaml': yaml(poolTemplate) };
    expect(findings({ ...files, 'shared/hosts.yaml': yaml(workers) })).toEqual([]);
    expect(findings(files).join()).toContain('error missing-reference');
  });

  test('get no error for the hosts of a base that an overlay replaces', () => {
    const { workers } = soundBundle();
    const patch = yaml([{ op: 'replace', path: '/spec/hosts', value: [{ address: '192.0.2.99' }] }]);
    const overlay = (body: object) => kustomization({ resources: ['../base'], ...body });
    const files = {
      'base/kustomization.yaml': kustomization({ resources: ['hosts.yaml'] }),
      'base/hosts.yaml': yaml(workers),
      'a/kustomization.yaml': overlay({ patches: [{ patch, target: { kind: workers.kind } }] }),
      'b/kustomization.yaml': overlay({}),
    };
    expect(findings(files).filter((each) => each.startsWith('error'))).toEqual([]);
  });
});

test('overlays that double at every level are refused', () => {
  const level = (n: number) => [
    `${n}/kustomization.yaml`,
    kustomization({ resources: n ? [`../${n - 1}`, `../${n - 1}`] : ['a.json'] }),
  ];
  const items = Array.from({ length: 2000 }, (_, n) => r.settings(`a${n}`));
  const files = {
    ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => level(n))),
    '0/a.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  };
  expect(run(files)).toEqual({ status: 2, text: expect.stringContaining('limit of') });
});

describe("Flux's and Argo CD's objects", () => {
  const of = (...objects: object[]) =>
    findings({ 'a.yaml': yaml(...objects) }).map((each) => each.replace(' a.yaml', ''));
  const waiting = (name: string, on: string) => r.release(`a/${name}`, { dependsOn: [{ name: on }] });

  test('wait in no circle, and for nothing of another kind', () => {
    expect(of(waiting('b', 'c'), waiting('c', 'd'), r.release('a/d'))).toEqual([]);
    expect(of(waiting('b', 'c'), waiting('c', 'b'))).toEqual(['error dependency-cycle spec.dependsOn[0]']);
    expect(of(waiting('b', 'b'))).toEqual(['error dependency-cycle spec.dependsOn[0]']);
    expect(of(waiting('b', 'other'))).toEqual([]);
    expect(of(waiting('b', 'other'), r.flux('a/other', './x'))).toEqual([
      'warning unmet-dependency spec.dependsOn[0].name',
    ]);
  });

  test('are told of a slip in a source or a project that others name rightly', () => {
    const sourceRef = { kind: 'GitRepository', name: 'flux-sytem' };
    const source = r.git('flux-system/flux-system', 'ssh://git@git.example.com/fleet');
    expect(of(source, r.flux('flux-system/a', './a'), r.flux('flux-system/b', './b', { sourceRef }))).toEqual([
      'warning misspelt-reference spec.sourceRef.name',
    ]);
    const project = `${r.project().metadata.name}s`;
    expect(of(r.project(), r.application('a', {}), r.application('b', {}, { project }))).toEqual([
      'warning misspelt-reference spec.project',
    ]);
  });

  test('name one source and one cluster', () => {
    expect(of(r.object(r.RELEASE, 'a', { spec: { interval: '1m' } }))).toEqual(['error incomplete-release spec.chart']);
    expect(of(r.application('a', {}, { destination: { name: 'a', server: 'b' } }))).toEqual([
      'error incomplete-release spec.destination.server',
    ]);
  });

  test.each([
    ['postgres://shop:${PASSWORD}@db.example.com/shop', []],
    ['<path:kv/data/shop#password>', []],
    ['host: ${HOST}\npassword: hunter2-hunter2\n', ['error plain-text-secret a/a.yaml stringData.a']],
    ['hunter2', ['error plain-text-secret a/a.yaml stringData.a']],
  ])('may fill in a Secret that holds %j', (a, expected) => {
    const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'all' }] };
    const secret = r.object('v1 Secret', 'a', { stringData: { a, b: '${B}' } });
    expect(
      findings({ 'sync.yaml': yaml(r.flux('flux-system/a', './a', { postBuild })), 'a/a.yaml': yaml(secret) }),
    ).toEqual(expected);
  });

  test('have every variable that their objects use', () => {
    const files = (text: string) => ({
      'sync.yaml': yaml(r.flux('flux-system/a', './a', { postBuild: { substitute: { COLOUR: 'red' } } })),
      'a/a.yaml': yaml(r.settings('a', { text })),
    });
    expect(findings(files('${COLOUR} ${A:=b} $${HOME} $PATH'))).toEqual([]);
    expect(findings(files('${COLOUR} ${COLOR}'))).toEqual(['warning undefined-variable a/a.yaml data.text']);
  });

  const inCluster = 'https://kubernetes.default.svc';
  test.each<[object, string?]>([
    [{ sourceRepos: ['https://GIT.example.com/shop'] }],
    [{ sourceRepos: ['https://**'] }],
    [{ sourceRepos: ['https://*'] }, 'spec.source.repoURL'],
    [{ sourceRepos: ['*', '!https://git.example.com/sh?p'] }, 'spec.source.repoURL'],
    [{ sourceRepos: ['https://git.example.com/{shop,bank}'] }],
    [{ destinations: [{ server: inCluster, namespace: 'w*' }] }],
    [{ destinations: [{ name: 'may-be-this-one', namespace: 'web' }] }],
    [{ destinations: [{ server: 'https://192.0.2.1', namespace: 'web' }] }, 'spec.destination'],
    [{ destinations: [{ server: '*', namespace: '!kube-*' }] }],
    [
      {
        destinations: [
          { server: '*', namespace: '*' },
          { server: '*', namespace: '!web' },
        ],
      },
      'spec.destination',
    ],
    [{ destinations: [] }, 'spec.destination'],
  ])('keep to a project with %j', (spec, ...fields) => {
    const expected = fields
      .filter((each) => typeof each === 'string')
      .map((field) => `error forbidden-by-project ${field}`);
    expect(of(r.project(spec), r.application('web', {}))).toEqual(expected);
  });

  test('create a namespace only if the project lets them', () => {
    const creating = r.application('web', {}, { syncPolicy: { syncOptions: ['CreateNamespace=true'] } });
    expect(of(r.project(), creating)).toEqual(['warning forbidden-by-project spec.syncPolicy.syncOptions[0]']);
    expect(of(r.project({ clusterResourceWhitelist: [{ group: '*', kind: '*' }] }), creating)).toEqual([]);
  });
});

describe('an ApplicationSet', () => {
  const here = 'https://kubernetes.default.svc';
  const files = (generator: object, path: string, destination: object): Files => {
    const { spec } = r.application('a', { path }, { destination }) as any;
    const template = { metadata: { name: '{{name}}' }, spec };
    return {
      'sets/a.yaml': yaml(
        r.object('argoproj.io/v1alpha1 ApplicationSet', 'argocd/a', { spec: { generators: [generator], template } }),
      ),
      'apps/a/x.yaml': yaml(r.settings('x', { a: 'a' })),
      'apps/b/x.yaml': yaml(r.settings('x', { a: 'b' })),
    };
  };
  const git = (body: object) => ({ git: { repoURL: 'https://git.example.com/shop.git', revision: 'HEAD', ...body } });
  const folders = git({ directories: [{ path: 'apps/*' }] });
  const list = { list: { elements: [{ name: 'a' }, { name: 'b' }] } };

  test.each<[object, string, object]>([
    [list, 'apps/{{name}}', { server: here, namespace: '{{ .name }}' }],
    [folders, '{{path}}', { server: here, namespace: '{{path.basename}}' }],
    [folders, '{{.path.path}}', { server: here, namespace: '{{index .path.segments 1}}' }],
    [folders, '{{.path.path}}', { server: here, namespace: '{{ .path.basename | lower }}' }],
    [git({ files: [{ path: 'apps/**/x.yaml' }] }), '{{path}}', { name: '{{cluster}}', namespace: 'web' }],
    [{ clusters: {} }, 'apps/{{name}}', { server: '{{server}}', namespace: 'web' }],
    [{ matrix: { generators: [list, folders] } }, '{{path}}', { name: '{{name}}', namespace: '{{path[1]}}' }],
  ])('keeps apart the folders of %j', (...set) => {
    expect(findings(files(...set))).toEqual([]);
    expect(findings(edited(files(...set), 'apps/b/x.yaml', 'name: x', 'name: $NAME'))).toEqual([
      'error invalid-name apps/b/x.yaml metadata.name',
    ]);
  });

  test('is told of folders that meet in one namespace, unless it excludes one', () => {
    const destination = { server: here, namespace: 'web' };
    expect(findings(files(folders, '{{path}}', destination))).toEqual([
      'warning duplicate-object apps/b/x.yaml metadata.name',
    ]);
    const fewer = git({ directories: [{ path: 'apps/*' }, { path: 'apps/b', exclude: true }] });
    expect(findings(files(fewer, '{{path}}', destination))).toEqual([]);
  });
});

describe('what is not applied', () => {
  const choosing = (directory: object, at = 'root.yaml'): Files => ({
    [at]: yaml(r.application('web', { path: 'web', directory })),
    ...Object.fromEntries(['a', 'b', 'old/a'].map((name) => [`web/${name}.yaml`, yaml(r.settings('x', { name }))])),
  });

  test.each<[object, string?]>([
    [{ recurse: true, exclude: '{b.yaml,old/*}' }],
    [{ recurse: true, include: 'b.*' }],
    [{ recurse: true, exclude: '{root.yaml,*a.yaml}' }, 'web/root.yaml'],
    [{ exclude: 'b.yaml' }, 'web/root.yaml'],
  ])('under %j is no duplicate, and is still checked', (directory, ...at) => {
    const files = choosing(directory, ...at.filter((each) => typeof each === 'string'));
    expect(findings(files)).toEqual([]);
    expect(findings(edited(files, 'web/old/a.yaml', /^data:/m, 'datta:'))).toEqual([
      'error unknown-field web/old/a.yaml datta',
    ]);
  });

  test('does not excuse a duplicate among the rest', () => {
    expect(findings(choosing({ recurse: true, exclude: 'old/*' }))).toEqual([
      'error duplicate-object web/b.yaml metadata.name',
    ]);
  });

  const patch = (kind: string, type: string, spec: object) => ({
    patches: [{ target: { kind }, patch: yaml(r.object(type, '_', { spec })) }],
  });
  const defaults = patch('Kustomization', r.FLUX, patch('HelmRelease', r.RELEASE, { interval: '1h' }));
  const disabled = (entry: string): Files => ({
    'root.yaml': yaml(r.flux('flux-system/root', './apps', defaults)),
    'apps/kustomization.yaml': `resources:\n  - on/ks.yaml\n  ${entry}\n`,
    ...(entry.includes('ks.') ? {} : { 'apps/off/kustomization.yaml': kustomization({ resources: ['ks.yaml'] }) }),
    ...Object.fromEntries(
      ['on', 'off'].flatMap((name) => [
        [`apps/${name}/ks.yaml`, yaml(r.flux(`flux-system/${name}`, `./apps/${name}/app`))],
        [`apps/${name}/app/kustomization.yaml`, kustomization({ resources: ['a.yaml'] })],
        [`apps/${name}/app/a.yaml`, yaml(r.release(`a/${name}x`)).replace('  interval: 1h\n', '')],
      ]),
    ),
  });

  test.each(['# - ./off/ks.yaml', '#- "off/ks.yaml" # broken\r', '# - off/'])('behind %j needs no patch', (entry) => {
    expect(findings(disabled(entry))).toEqual([]);
    expect(findings(edited(disabled(entry), 'apps/off/app/a.yaml', 'chartRef', 'chartReff'))).toEqual([
      'error unknown-field apps/off/app/a.yaml spec.chartReff',
    ]);
  });

  test('is named if no comment lists it', () => {
    expect(findings(disabled('# - other/ks.yaml'))).toEqual(['warning unlisted-file apps/off/ks.yaml']);
  });

  test('together may be examples of one object', () => {
    expect(findings({ 'examples/a.yaml': yaml(r.settings('a')), 'examples/b.yaml': yaml(r.settings('a')) })).toEqual(
      [],
    );
  });
});

test('a path in an artifact leads to the folder that it is copied from', () => {
  const sourceRef = { kind: 'ExternalArtifact', name: 'apps' };
  const spec = {
    sources: [{ alias: 'all', kind: 'GitRepository', name: 'fleet' }],
    artifacts: [{ name: 'apps', copy: [{ from: '@all/apps/live/**', to: '@artifact/live/' }] }],
  };
  const files = {
    'clusters/live/a.yaml': yaml(
      r.object('source.extensions.fluxcd.io/v1beta1 ArtifactGenerator', 'flux-system/a', { spec }),
      r.flux('flux-system/apps', './live', { sourceRef, postBuild: { substitute: { NAME: 'a' } } }),
    ),
    'apps/live/a.yaml': yaml(r.settings('${NAME}', { a: '${OTHER}' })),
  };
  expect(findings(files)).toEqual(['warning undefined-variable apps/live/a.yaml data.a']);
  expect(run(files).text).not.toContain('ExternalArtifact');
});

test.each([
  ['CreateNamespaces=true', 'Write CreateNamespace=true.'],
  ['serverSideApply = True', 'Write ServerSideApply=true.'],
  ['PruneLast', 'Write PruneLast=true or PruneLast=false.'],
  ['Prune=confirm', undefined],
  ['SomethingNew=true', undefined],
])('the sync option %s gets the advice %s', (option, fix) => {
  const files = { 'a.yaml': yaml(r.application('a', {}, { syncPolicy: { syncOptions: [option] } })) };
  expect(report(files).findings).toMatchObject(fix ? [{ rule: 'invalid-sync-option', fix }] : []);
});

test('an old version is named once, and no cluster is called management', () => {
  const old = (name: string) => ({ ...r.release(name), apiVersion: 'helm.toolkit.fluxcd.io/v2beta2' });
  const { text } = run({ 'a.yaml': yaml(old('a'), old('b')) });
  expect(text).toMatch(/holds for 2 objects[^]*0 errors, 1 warning[^]*Needed on the cluster:/);
});

describe('plan and adopt', () => {
  const listing = (body: object = {}) => kustomization({ resources: ['a.yaml', 'b.yaml'], ...body });
  const PLAIN = { 'kustomization.yaml': listing(), 'a.yaml': yaml(r.settings('a')), 'b.yaml': yaml(r.settings('b')) };
  const planned = (change: Files) => runCli(['plan', scratchFolder(PLAIN), scratchFolder({ ...PLAIN, ...change })]);

  test('read a kustomization that only lists its files', () => expect(planned({}).status).toBe(0));

  test.each<[Files, RegExp]>([
    [{ 'kustomization.yaml': listing({ namespace: 'other' }) }, /"namespace" changes the objects/],
    [{ 'kustomization.yaml': listing({ resources: ['a.yaml'] }) }, /leaves out \S+b\.yaml/],
    [{ 'kustomization.yaml': listing({ resources: ['a.yaml', 'b.yaml', '../base'] }) }, /not among the files/],
    [{ 'b.yaml': 'data: { colour: blue }\n' }, /b\.yaml:1: .*apiVersion/],
    [{ 'b.yaml': 'kind: {{ kind }}\n' }, /b\.yaml:1: /],
    [{ 'b.yaml': yaml(r.encryptedWhole) }, /SOPS has encrypted/],
  ])('refuse what they cannot see whole: %#', (change, message) => {
    const refusal = { status: 2, stdout: '', stderr: expect.stringMatching(message) };
    expect(planned(change)).toEqual(refusal);
    expect(runCli(['adopt', scratchFolder({ ...PLAIN, ...change }), '--out', scratchFolder()])).toEqual(refusal);
  });
});

test('graph draws a repository, and says what it left out', () => {
  expect(run(MONOREPO, 'graph')).toEqual({
    status: 0,
    text: expect.stringMatching(/^flowchart[^]*clusters.{1,5}staging[^]*Not read as objects/),
  });
});

const WEB = yaml(r.deployment('web'));
const SCALED = r.object('apps/v1 Deployment', 'web', { spec: { replicas: 2 } });
const MISSPELT = yaml({ ...r.settings('a'), datta: {} });
/** The severities and rules of the findings, each once. */
const verdicts = (files: Files) => [...new Set(findings(files).map((each) => each.split(' ', 2).join(' ')))];

describe('a folder that Flux applies', () => {
  const applied = (files: Files, spec: object = {}): Files => {
    const source = r.git('flux-system/flux-system', 'https://git.example.com/fleet') as any;
    const sync = yaml({ ...source, spec: { ...source.spec, ...spec } }, r.flux('flux-system/apps', './apps'));
    return { 'sync.yaml': sync, 'apps/web.yaml': WEB, ...files };
  };

  test.each<[Files, object?]>([
    [{ '.sourceignore': 'apps/old/' }],
    [{ 'apps/.sourceignore': '/old' }],
    [{ '.sourceignore': '/*\n!/sync.yaml\n!/apps/web.yaml' }],
    [{ '.sourceignore': 'old', 'apps/old/kustomization.yaml': kustomization({ resources: ['web.yaml'] }) }],
    [{}, { ignore: '/apps/old' }],
  ])('lacks what %j ignores', (files, ...spec) => {
    const source = spec.find((each) => typeof each === 'object');
    expect(findings(applied({ 'apps/old/web.yaml': WEB, ...files }, source))).toEqual([]);
  });

  test('keeps what a later line takes back', () => {
    const files = { 'apps/old/web.yaml': WEB, '.sourceignore': 'old/\n!web.yaml' };
    expect(verdicts(applied(files))).toEqual(['error duplicate-object']);
  });

  test('has only warnings in an ignored file, unless Argo CD applies it or it holds a secret', () => {
    const files = applied({ '.sourceignore': 'old/', 'apps/old/a.yaml': MISSPELT });
    expect(verdicts(files)).toEqual(['warning unknown-field']);
    const argo = yaml(r.application('old', { path: 'apps/old' }));
    expect(verdicts({ ...files, 'argo.yaml': argo })).toEqual(['error unknown-field']);
    const secret = yaml(r.object('v1 Secret', 'a', { stringData: { a: 'hunter2' } }));
    expect(verdicts({ ...files, 'apps/old/a.yaml': secret })).toEqual(['error plain-text-secret']);
  });

  test('cannot list an ignored file', () => {
    const files = {
      '.sourceignore': 'web.yaml',
      'apps/kustomization.yaml': kustomization({ resources: ['web.yaml'] }),
    };
    expect(findings(applied(files))).toEqual(['error invalid-kustomization apps/web.yaml']);
  });

  test.each([
    ['apps/values.yaml', 'a: 1'],
    ['apps/list.yaml', '- a'],
    ['apps/kustomisation.yaml', kustomization({ resources: ['web.yaml'] })],
    ['apps/chart/Chart.yaml', 'apiVersion: v2\nname: a'],
    ['apps/a.yaml', 'apiVersion: v1\nkind: {{ kind }}'],
  ])('cannot hold %s, unless that is ignored', (path, text) => {
    expect(findings(applied({ [path]: text }))).toEqual([`error invalid-kustomization ${path}`]);
    expect(findings(applied({ [path]: text, '.sourceignore': path }))).toEqual([]);
    expect(verdicts(applied({ [path]: text }, { sparseCheckout: ['apps'] }))).toEqual([
      'warning invalid-kustomization',
    ]);
  });

  test('may hold what Flux or kustomize passes over', () => {
    const local = r.object('v1 ConfigMap', 'a', {}, { annotations: { 'config.kubernetes.io/local-config': 'true' } });
    const files = { 'apps/a.json': '{}', 'apps/a.yaml': yaml(local), 'apps/b.yaml': '# later', 'apps/a.yaml.j2': '{%' };
    expect(findings(applied({ ...files, 'apps/cloudbuild.yaml': 'steps: []' }))).toEqual([]);
  });
});

describe("another tool's input", () => {
  const PART = yaml(SCALED);
  const tool = (apiVersion: string, body: object) => yaml({ apiVersion, kind: 'Test', ...body });

  test.each([
    ['kyverno-test.yaml', tool('cli.kyverno.io/v1alpha1', { results: [{ patchedResources: 'case/a.yaml' }] })],
    ['kyverno-test.yaml', yaml({ name: 'a', resources: ['case/a.yaml'] })],
    ['suite.yaml', tool('test.gatekeeper.sh/v1alpha1', { tests: [{ cases: [{ object: 'case/a.yaml' }] }] })],
    ['kuttl-test.yaml', tool('kuttl.dev/v1beta1', { testDirs: ['./case/'] })],
    [
      'a.yaml',
      tool('chainsaw.kyverno.io/v1alpha1', { spec: { steps: [{ try: [{ patch: { file: 'case/a.yaml' } }] }] } }),
    ],
  ])('is what %s names, unless it is applied', (name, text) => {
    const files = { [`test/${name}`]: text, 'test/case/a.yaml': PART, 'web.yaml': WEB };
    expect(findings(files)).toEqual([]);
    expect(verdicts({ ...files, 'test/b.yaml': MISSPELT })).toEqual(['error unknown-field']);
    expect(verdicts({ ...files, 'sync.yaml': yaml(r.flux('a/a', './test/case')) })).toEqual(['error missing-field']);
  });

  test('is not a manifest above the test that names it', () => {
    const test = tool('cli.kyverno.io/v1alpha1', { resources: ['../a.yaml'] });
    expect(verdicts({ 'test/kyverno-test.yaml': test, 'a.yaml': MISSPELT })).toEqual(['error unknown-field']);
  });

  test.each(['patches/a.yaml', 'web_patch.yaml', 'patch-web.yaml', 'etcd+strategic.yaml'])('may be %s', (path) => {
    expect(findings({ [path]: `${PART}  $patch: replace\n`, 'web.yaml': WEB })).toEqual([]);
    expect(verdicts({ [path]: MISSPELT, 'web.yaml': WEB })).toEqual(['error unknown-field']);
  });

  test.each(['dispatch.yaml', 'patch-operator/a.yaml', 'patching.yaml'])('is not %s', (path) => {
    expect(verdicts({ [path]: PART })).toEqual(['error missing-field']);
  });

  test("may be ytt's overlay, but not a ConfigMap that holds one", () => {
    const overlay = `#@overlay/match by=overlay.all\n---\n${PART}`;
    expect(findings({ 'a.yaml': overlay, 'web.yaml': WEB })).toEqual([]);
    const holder = yaml({ ...r.settings('a', { overlay }), datta: {} });
    expect(verdicts({ 'a.yaml': holder })).toEqual(['error unknown-field']);
  });
});

test.each<[string, object, string[]]>([
  ['warning', { 'kustomize.toolkit.fluxcd.io/ssa': 'Merge' }, []],
  ['warning', {}, ['ServerSideApply=true', 'Validate=false']],
  ['warning', { 'argocd.argoproj.io/sync-options': 'ServerSideApply=true, Validate=false' }, []],
  ['error', {}, ['ServerSideApply=true']],
  ['error', { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' }, []],
])('a part of an object gets a %s under %j and %j', (severity, annotations, syncOptions) => {
  const files = {
    'argo.yaml': yaml(r.application('web', { path: 'web' }, { syncPolicy: { syncOptions } })),
    'web/web.yaml': yaml({ ...SCALED, metadata: { name: 'web', annotations } }),
  };
  expect(verdicts(files)).toEqual([`${severity} missing-field`]);
});

test('files for two environments may be applied apart', () => {
  expect(verdicts({ 'web-prod.yaml': WEB, 'web-staging.yaml': WEB })).toEqual(['warning duplicate-object']);
  expect(verdicts({ 'a-prod.yaml': WEB, 'b-prod.yaml': WEB })).toEqual(['error duplicate-object']);
  expect(verdicts({ 'products.yaml': WEB, 'devices.yaml': WEB })).toEqual(['error duplicate-object']);
});

describe('a kustomization', () => {
  const listing = (body: object, more: Files = {}): Files => ({
    'kustomization.yaml': kustomization({ resources: ['web.yaml'], ...body }),
    'web.yaml': WEB,
    ...more,
  });

  test.each<[object, object]>([
    [{ images: [{ name: 'a', newtg: '2' }] }, { images: [{ name: 'a', newtag: '2' }] }],
    [{ configMapGenerator: [{ name: 'a', literal: [] }] }, { configMapGenerator: [{ name: 'a', literals: null }] }],
    [
      { configMapGenerator: [{ name: 'a', literals: ['a'] }] },
      { configMapGenerator: [{ name: 'a', literals: ['a='] }] },
    ],
    [{ configMapGenerator: [{ name: 'a', files: ['a.conf'] }] }, { configMapGenerator: [{ name: 'a', files: [] }] }],
    [{ patches: [yaml(SCALED)] }, { patches: [{ patch: yaml(SCALED) }] }],
    [{ components: 'a' }, { components: [] }],
    [{ replicas: [{ name: 'wbe', count: 2 }] }, { replicas: [{ name: 'web', count: 2 }] }],
    [{ kind: 'Component' }, { kind: 'Component', apiVersion: undefined }],
    ['ad', 'add'].map((op) => ({
      patches: [{ target: { name: 'web' }, patch: yaml([{ op, path: '/spec/replicas', value: 2 }]) }],
    })) as [object, object],
  ])('cannot have %j', (wrong, right) => {
    expect(findings(listing(wrong))).toEqual(['error invalid-kustomization kustomization.yaml']);
    expect(findings(listing(right))).toEqual([]);
  });

  test('may lack a file that git ignores, or that a Secret is made from', () => {
    const generator = [{ name: 'a', envs: ['a.env'] }];
    const warned = ['warning invalid-kustomization'];
    expect(verdicts(listing({ configMapGenerator: generator }, { '.gitignore': '*.env' }))).toEqual(warned);
    expect(verdicts(listing({ secretGenerator: generator }))).toEqual(warned);
  });

  test('may take a base twice if a transformer renames one copy', () => {
    const transformers = [yaml(r.object('builtin PrefixSuffixTransformer', 'a', { prefix: 'a-' }))];
    const files = {
      'kustomization.yaml': kustomization({ resources: ['base', 'renamed'] }),
      'renamed/kustomization.yaml': kustomization({ resources: ['../base'], transformers }),
      'base/kustomization.yaml': kustomization({ resources: ['web.yaml'] }),
      'base/web.yaml': WEB,
    };
    expect(findings(files)).toEqual([]);
  });

  test('lists components and resources apart', () => {
    const refused = ['error invalid-kustomization kustomization.yaml'];
    const beside = (text: string): Files => ({ 'a/kustomization.yaml': text });
    expect(findings(listing({ resources: ['web.yaml', 'a'] }, beside(r.component({}))))).toEqual(refused);
    expect(findings(listing({ components: ['a'] }, beside(kustomization({}))))).toEqual(refused);
  });

  test("lists no object of kustomize's own group", () => {
    const wrong = yaml({ ...r.flux('a/a', './a'), apiVersion: 'kustomize.config.k8s.io/v1beta1' });
    expect(findings(listing({ resources: ['web.yaml', 'a.yaml'] }, { 'a.yaml': wrong }))).toEqual([
      'error invalid-kustomization a.yaml',
    ]);
  });

  test.each<[object | undefined, ...string[]]>([
    [undefined],
    [{ kind: 'Deployment', group: 'apps' }],
    [{ kind: 'Deployment', name: 'other' }, 'error duplicate-object'],
  ])('may replace what the one below deletes with the target %j', (target, ...expected) => {
    const patches = [{ target, patch: yaml(r.object('apps/v1 Deployment', 'web', { $patch: 'delete' })) }];
    const below = { 'a/kustomization.yaml': kustomization({ resources: ['web.yaml'], patches }), 'a/web.yaml': WEB };
    expect(verdicts(listing({ resources: ['a', 'web.yaml'] }, below))).toEqual(expected);
  });

  test.each([
    ['secretGenerator', 'password=hunter2', true],
    ['secretGenerator', 'password="${PASSWORD}"', false],
    ['configMapGenerator', 'password=hunter2-hunter2', true],
    ['configMapGenerator', 'colour=blue', false],
  ])('has the literals of a %s judged: %s', (list, literal, isSecret) => {
    const files = listing({ [list]: [{ name: 'a', literals: [literal] }] });
    const expected = isSecret ? [{ rule: 'plain-text-secret', origin: 'kustomization.yaml:8' }] : [];
    expect(report(files).findings).toMatchObject(expected);
    expect(run(files).text).not.toContain('hunter2');
  });

  test.each(['chart/values.yaml', 'chart/templates/a.yaml', 'a.conf', 'a.yaml.j2'])('has no conflict in %s', (path) => {
    const generating = { configMapGenerator: [{ name: 'a', files: ['a.conf'] }] };
    const files = (text: string) => listing(generating, { 'chart/Chart.yaml': 'name: a', 'a.conf': '', [path]: text });
    expect(findings(files('<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b\n'))).toEqual([`error unreadable-file ${path}`]);
    expect(findings(files('a\n=======\n'))).toEqual([]);
  });
});
