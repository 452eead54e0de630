import { readFileSync, rmSync } from 'node:fs';
import { App, ApiObject, Chart, JsonPatch, Testing } from 'cdk8s';
import { load, loadAll } from 'js-yaml';
import { AddonChart, AddonStrategy, ClusterApiVersion, PreprovisionedClusterStack } from '../../src';
import { ControlPlaneEndpoint } from '../../src';
import { collectManifests } from '../../src/core/collect';
import { addonFindings, calico, configMap, kubeObject, secret, yamlFile } from '../support/addon-objects';
import { scratchFile, scratchFolder } from '../support/scratch';
import { errorsOf, hosts, newStack, objectsOf } from '../support/stack';

const textOf = (payload: ApiObject): string => {
  const { kind, data } = payload.toJson();
  return Buffer.from(data['manifests.yaml'], kind === 'Secret' ? 'base64' : 'utf8').toString();
};
const namesIn = (payload: ApiObject) => loadAll(textOf(payload)).map((each: any) => each.metadata.name);
const payloadsOf = (...manifests: string[]) => newStack().addAddon('a', { manifests }).payloads;

test.each(Object.values(ClusterApiVersion))('on %s, an addon selects its own cluster alone', (clusterApiVersion) => {
  const stack = newStack({ clusterApiVersion, namespace: 'clusters' });
  const { clusterResourceSet } = stack.addAddon('cni', { manifests: [yamlFile(calico())] });
  expect(clusterResourceSet.toJson()).toMatchObject({
    apiVersion: `addons.cluster.x-k8s.io/${clusterApiVersion}`,
    metadata: { name: 'prod-cni', namespace: 'clusters' },
    spec: {
      clusterSelector: { matchLabels: { 'konvoy.d2iq.io/cluster-name': 'prod' } },
      resources: [{ kind: 'ConfigMap', name: 'prod-cni' }],
      strategy: 'Reconcile',
    },
  });
  expect([...errorsOf(stack), ...addonFindings(stack)]).toEqual([]);
});

test('an addon can share its name with a pool, and takes a name and a strategy', () => {
  const stack = newStack();
  stack.addWorkerPool('gpu', { hosts: hosts(21) });
  const options = { manifests: [yamlFile(calico())], objectName: 'old', strategy: AddonStrategy.APPLY_ONCE };
  const { spec } = stack.addAddon('gpu', options).clusterResourceSet.toJson();
  expect(spec).toMatchObject({ resources: [{ name: 'old' }], strategy: 'ApplyOnce' });
  expect(() => stack.addAddon('gpu', options)).toThrow('prod: There is already an addon gpu.');
});

describe('files', () => {
  const text = '# ours\napiVersion: v1\nkind: A\nmax: 9223372036854775807\nb: |\n  ---\n---\napiVersion: v1\nkind: B\n';

  test.each([
    ['clean', text],
    ['with a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['with empty documents', `---\n# none\n--- # next\n${text}---\n---`],
    ['with no last line end', text.trimEnd()],
  ])('%s, a file keeps its comments and digits', (_, saved) => {
    expect(payloadsOf(scratchFile('a.yaml', saved)).map(textOf)).toEqual([text]);
  });

  test('a folder gives its files in order, and a List its items', () => {
    const list = { apiVersion: 'v1', kind: 'List', items: [configMap('b'), configMap('c')] };
    const folder = scratchFolder({ '2.json': JSON.stringify(list), '1.json': JSON.stringify(configMap('a')) });
    const [payload] = payloadsOf(folder);
    expect(namesIn(payload)).toEqual(['a', 'b', 'c']);
    expect(textOf(payload)).toMatch(/^---\n\{/);
  });

  test.each([
    ['apiVersion: v1\nkind: A\n---\n\nreplicas: 3\n', 'a.yaml:5: expected a Kubernetes object'],
    ['apiVersion: v1\nkind: A\n---\na: 1\n b: 2\n', 'a.yaml:5: not valid YAML'],
    ['# nothing\n', 'a.yaml: it holds no Kubernetes object'],
    ['apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n', 'a.yaml:1: nothing runs kustomize'],
  ])('%j is refused with its line', (saved, message) => {
    expect(() => payloadsOf(scratchFile('a.yaml', saved))).toThrow(message);
  });

  test('a file that clusters share is read once', () => {
    const file = yamlFile(calico());
    const written = readFileSync(file, 'utf8');
    const prod = newStack();
    prod.addAddon('cni', { manifests: [file] });
    rmSync(file);
    const lab = new PreprovisionedClusterStack(prod.node.root, 'lab', {
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.loadBalancer('lab.example.com'),
      controlPlane: { hosts: hosts(31) },
    });
    expect(lab.addAddon('cni', { manifests: [file] }).payloads.map(textOf)).toEqual([written]);
  });
});

describe('parts', () => {
  test('a large addon is cut between documents, by its size in JSON, with namespaces first', () => {
    const large = ['a', 'b', 'c'].map((name) => configMap(name, '<'.repeat(20_000)));
    const payloads = payloadsOf(yamlFile(...large, kubeObject('v1', 'Namespace', 'ns')));
    expect(payloads.map((each) => [each.name, ...namesIn(each)])).toEqual([
      ['prod-a', 'ns', 'a', 'b'],
      ['prod-a-part-2', 'c'],
    ]);
  });

  test('a document that is too large only for its indentation is written as JSON', () => {
    const deep = Array.from({ length: 30 }).reduce((inner) => ({ inner }), Array(5000).fill('x'));
    const object = kubeObject('example.com/v1', 'Thing', 'a', { spec: deep });
    const [text] = payloadsOf(yamlFile(object)).map(textOf);
    expect(text.length).toBeLessThan(30_000);
    expect(load(text)).toEqual(object);
  });

  test('Secrets stay in a Secret of the type that Cluster API reads', () => {
    const [open, closed] = payloadsOf(yamlFile(secret('login', 'hunter2'), configMap('a')));
    expect(textOf(open)).not.toContain('hunter2');
    expect(closed.toJson()).toMatchObject({ kind: 'Secret', type: 'addons.cluster.x-k8s.io/resource-set' });
    expect(load(textOf(closed))).toEqual(secret('login', 'hunter2'));
  });
});

describe('charts', () => {
  function chartOfOne() {
    const chart = new AddonChart('dns', { namespace: 'dns' });
    return { chart, object: new ApiObject(chart, 'a', kubeObject('v1', 'ServiceAccount', 'resolver')) };
  }

  test("a chart's objects go into the payload and are provided to the cluster, but a plain App writes none", () => {
    const stack = newStack();
    const [payload] = stack.addAddon('dns', { charts: [chartOfOne().chart], manifests: [yamlFile(calico())] }).payloads;
    expect(namesIn(payload)).toEqual(['default', 'resolver']);
    expect(objectsOf(stack).map(({ kind }) => kind)).not.toContain('ServiceAccount');
    expect(loadAll(App.of(stack).synthYaml()).map((each: any) => each.kind)).not.toContain('ServiceAccount');
    const account = collectManifests(stack.node.root).find({ name: 'prod' }, 'ServiceAccount', 'resolver', 'dns');
    expect(account?._source.providedBy?.name).toBe('prod-dns');
  });

  test('a change after addAddon stops the synthesis instead of being lost', () => {
    const [stack, { chart, object }] = [newStack(), chartOfOne()];
    stack.addAddon('dns', { charts: [chart], manifests: [yamlFile(calico())] });
    object.addJsonPatch(JsonPatch.add('/secrets', []));
    expect(() => Testing.synth(stack)).toThrow('The AddonChart dns changed after addAddon');
  });

  test("a chart's own validations run", () => {
    const [stack, { chart, object }] = [newStack(), chartOfOne()];
    object.node.addValidation({ validate: () => ['no good'] });
    stack.addAddon('dns', { charts: [chart], manifests: [yamlFile(calico())] });
    expect(() => Testing.synth(stack)).toThrow('dns/a: no good');
  });

  test.each([
    [{}, 'needs a list of manifests'],
    [{ manifests: 'cni.yaml' }, 'manifests must be a list'],
    [{ charts: [new AddonChart('none')] }, 'The AddonChart none is empty'],
    [{ charts: [new Chart(new App(), 'plain')] }, 'must be an AddonChart'],
  ])('an addon that can mean nothing is refused (%#)', (options: any, message) => {
    expect(() => newStack().addAddon('a', options)).toThrow(message);
  });
});
