import { runCli } from '../../src/cli/main';
import * as r from '../support/repositories';
import { type Files, kustomization, yaml } from '../support/repositories';
import { scratchFolder } from '../support/scratch';

const report = (files: Files) => JSON.parse(runCli(['check', scratchFolder(files), '--format=json']).stdout);
const found = (files: Files): string[] =>
  report(files).findings.map(({ severity, rule }: any) => `${severity} ${rule}`);
const listing = (text: string, body: object = {}): Files => ({
  'kustomization.yaml': kustomization({ resources: ['a.yaml'], ...body }),
  'a.yaml': text,
});
const WEB = yaml(r.deployment('web'));

describe("kustomize's YAML", () => {
  const service = (metadata: string, spec: string) =>
    `apiVersion: v1\nkind: Service\nmetadata: {name: a, ${metadata}}\nspec: {${spec}}\n`;
  const [PORT, WRONG] = ['ports: [{port: 80}]', ['error wrong-type']];

  test.each([
    [service('annotations: {a: 80}', PORT), [], WRONG],
    [service('labels: {a: 80}', PORT), WRONG, WRONG],
    [service('labels: {a: off}', PORT), [], WRONG],
    [service('labels: {a: False}', PORT), WRONG, WRONG],
    [service('labels: {}', `${PORT}, publishNotReadyAddresses: yes`), WRONG, []],
    [service('labels: {}', 'ports: [&p {name: a, port: 80}, {name: b, <<: *p, port: 81}]'), [], ['error invalid-port']],
  ])('%s', (text, byKustomize, byKubectl) => {
    expect(found(listing(text))).toEqual(byKustomize);
    expect(found({ ...r.bootstrap('a'), 'clusters/a/a.yaml': text })).toEqual(byKustomize);
    expect(found({ 'app.yaml': yaml(r.application('a', { path: 'a' })), 'a/a.yaml': text })).toEqual(byKubectl);
  });

  test.each([
    ['apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, annotations: {a: 1}}\ndata: {a: yes}', []],
    ['- {op: add, path: /metadata/annotations/a, value: 1}', []],
    ['- {op: add, path: /data/a, value: yes}', WRONG],
  ])('in the patch %s', (patch, expected) => {
    const patches = [{ patch, target: { kind: 'ConfigMap' } }];
    expect(found(listing(yaml(r.settings('a')), { patches }))).toEqual(expected);
  });
});

test.each<[object, string[]]>([
  [{ patch: yaml({ $patch: 'delete', ...r.object('apps/v1 Deployment', 'any') }), target: { name: 'w.*' } }, []],
  [{ patch: yaml([{ op: 'add', path: '/metadata/namespace', value: 'a' }]), target: { name: 'web' } }, []],
  [
    { patch: yaml([{ op: 'add', path: '/spec/replicas', value: 1 }]), target: { name: 'web' } },
    ['error duplicate-object'],
  ],
])('the first of two namesakes with the patch %j', (patch, expected) => {
  const first = { 'b/kustomization.yaml': kustomization({ resources: ['a.yaml'], patches: [patch] }), 'b/a.yaml': WEB };
  expect(found({ ...listing(WEB, { resources: ['b', 'a.yaml'] }), ...first })).toEqual(expected);
});

describe('a resource that is not here', () => {
  const MISSING = ['error invalid-kustomization'];
  const modules = { '.gitmodules': '[submodule "up"]\n\tpath = vendor/up\n', 'vendor/up/.keep': '' };
  const source: any = r.git('flux-system/flux-system', 'https://example.com/a');
  source.spec.include = [{ repository: { name: 'lib' }, toPath: 'lib' }];
  const including = { 'flux.yaml': yaml(source, r.flux('flux-system/a', './b')), 'b/a.yaml': yaml(r.settings('a')) };

  test.each<[string, Files, string[]]>([
    ['org-1@example.com:o/r.git//a', {}, []],
    ['a@b.yaml', {}, MISSING],
    ['vendor/up', modules, []],
    ['vendor/up/config', modules, []],
    ['vendor/upper', modules, MISSING],
    ['vendor/up/config', { ...modules, 'vendor/up/other/values.yaml': 'a: 1' }, MISSING],
    ['lib/a', including, []],
    ['libs/a', including, MISSING],
  ])('%s', (path, more, expected) => {
    const files = {
      ...listing(WEB, { resources: ['a.yaml', path, ...(more['flux.yaml'] ? ['flux.yaml'] : [])] }),
      ...more,
    };
    expect(found(files)).toEqual(expected);
    expect(report(files).unchecked.files.remote?.length).toBe(expected === MISSING ? undefined : 1);
  });
});

test.each([
  ['url=https://example.com/a', []],
  ['password=hunter2', ['error plain-text-secret']],
])("a generated Secret of Argo CD's with %s", (literal, expected) => {
  const options = { labels: { 'argocd.argoproj.io/secret-type': 'repository' } };
  expect(found(listing(WEB, { secretGenerator: [{ name: 'a', literals: [literal], options }] }))).toEqual(expected);
});

describe("what kustomize's own fields change", () => {
  const hook = { name: 'a.example.com', sideEffects: 'None', admissionReviewVersions: ['v1'] };
  const webhooks = (name: string) =>
    yaml(
      r.object('admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration', 'a', {
        webhooks: [{ ...hook, clientConfig: { service: { name } } }],
      }),
      r.object('v1 Service', 'hook', { spec: { ports: [{ port: 443 }] } }),
    );
  const bare = yaml(r.deployment('web', {}, { selector: undefined }));
  const labelsAt = (kind: string) => ({
    labels: [{ pairs: { app: 'web' }, fields: [{ kind, path: 'spec/selector/matchLabels', create: true }] }],
  });
  const level = (name: string) => ({ 'pod-security.kubernetes.io/enforce': name });
  const pod = yaml(
    r.object('v1 Namespace', 'a', {}, { labels: level('restricted') }),
    r.object('v1 Pod', 'a/a', { spec: { containers: [{ name: 'a', image: 'a' }] } }),
  );

  test.each<[string, string, object, string[]]>([
    ["a webhook's Service", webhooks('hook'), { namespace: 'a' }, []],
    ['a Service elsewhere', webhooks('other'), { namespace: 'a' }, ['error missing-field']],
    ['labels at a path', bare, labelsAt('Deployment'), []],
    ['labels for another kind', bare, labelsAt('Job'), ['error missing-field']],
    ['the end of a name', yaml(r.settings('a-')), { nameSuffix: 'b' }, ['warning invalid-name']],
    ['the middle of a name', yaml(r.settings('a_b-')), { nameSuffix: 'b' }, ['error invalid-name']],
    ['a lifted level', pod, { labels: [{ pairs: level('privileged') }] }, []],
    ['a lower level', pod, { labels: [{ pairs: level('baseline') }] }, ['warning pod-security']],
    ['another label', pod, { labels: [{ pairs: { a: 'b' } }] }, ['error pod-security']],
  ])('%s', (_, text, body, expected) => expect(found(listing(text, body))).toEqual(expected));

  test.each([
    ['NAME', []],
    ['OTHER', ['error invalid-env']],
  ])("a sibling's variable %s", (name, expected) => {
    const env = [{ name: 'A', valueFrom: { secretKeyRef: { name: '$(NAME)', key: 'a' } } }];
    const sibling = kustomization({ configMapGenerator: [{ name: 'b' }], vars: [{ name }] });
    const files = listing(yaml(r.deployment('web', { env })), { resources: ['a.yaml', 'b'] });
    expect(found({ ...files, 'b/kustomization.yaml': sibling })).toEqual(expected);
  });
});

describe('a CEL rule', () => {
  const custom = (rule: string, size: string) => {
    const properties = { size: { type: 'integer' } };
    const openAPIV3Schema = { type: 'object', properties, 'x-kubernetes-validations': [{ rule }] };
    const crd = r.object('apiextensions.k8s.io/v1 CustomResourceDefinition', 'ts.example.com', {
      spec: {
        ...{ group: 'example.com', scope: 'Namespaced', names: { kind: 'T', plural: 'ts' } },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
      },
    });
    return listing(`${yaml(crd, r.object('example.com/v1 T', 'a'))}size: ${size}\n`, { namePrefix: 'prod-' });
  };

  test.each([
    ["self.metadata.name.startsWith('prod-')", '1', ['warning cel-rule'], 0],
    ['self.size % 2 == 1', '2', ['error cel-rule'], 0],
    ['self.size % 2 == 1', '9007199254740993', [], 1],
    ['self.size > 9007199254740992', '9007199254740993', [], 1],
    ['self.size == 9007199254740993', '9007199254740993', [], 1],
  ])('%s on %s', (rule, size, expected, unchecked) => {
    expect(found(custom(rule, size))).toEqual(expected);
    expect(report(custom(rule, size)).unchecked.celRules).toBe(unchecked);
  });
});

describe('a part of an object', () => {
  const part = yaml(r.object('apps/v1 Deployment', 'a'));

  test("is skipped under Argo CD's comment, which Flux does not know", () => {
    const marked = `# +argocd:skip-file-rendering\n${part}`;
    expect(found({ 'app.yaml': yaml(r.application('a', { path: 'a' })), 'a/a.yaml': marked })).toEqual([]);
    expect(found({ ...r.bootstrap('a'), 'clusters/a/a.yaml': marked })).toEqual(['error missing-field']);
  });

  test.each([
    ['want-*.yaml', []],
    ['other-*.yaml', ['error missing-field']],
  ])('beside a test that names %s', (file, expected) => {
    const test = r.object('chainsaw.kyverno.io/v1alpha1 Test', 'a', {
      spec: { steps: [{ try: [{ assert: { file } }] }] },
    });
    expect(found({ 'a/chainsaw-test.yaml': yaml(test), 'a/want-1.yaml': part })).toEqual(expected);
  });
});
