import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClusterApiVersion, ControlPlaneEndpoint, NodeFile, Plan } from '../../src';
import { runCli } from '../../src/cli/main';
import { objectsInPayload } from '../../src/inputs/addons/config-map-folder';
import { filesIn, objectsIn } from '../support/examples';
import { scratchFile, scratchFolder } from '../support/scratch';
import { adopted, bundleOf, changesBetween, synthesize, unguardedIn } from './adopted';
import { named, PAYLOAD, vendorCluster } from './samples';

const everythingIn = (folder: string) => JSON.stringify(filesIn(folder));
const secret = (name: string, rest: object) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace: 'default' },
  ...rest,
});
const configMapAt = (place: string, marks: object = {}) => {
  const [namespace, name] = place.split('/');
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace, ...marks } };
};
const dumpOf = (objects: any[]) =>
  bundleOf(objects.map((each) => ({ ...each, metadata: { ...each.metadata, uid: 'u' } })));

describe.each(Object.values(ClusterApiVersion))('an adopted %s cluster', (clusterApiVersion) => {
  const bundle = () => bundleOf(vendorCluster({ clusterApiVersion }));

  test('keeps its names, and its bytes in files beside the program', () => {
    const { folder, dist, source } = adopted(bundle());
    expect(changesBetween(bundle(), dist)).toEqual([]);
    expect(source).not.toContain('JsonPatch');
    expect(filesIn(folder)).toMatchObject({
      'files/etc/vendor/prepare.sh': '#!/bin/sh\nswapoff -a\n',
      'addons/mesh-operator/operator.yaml': PAYLOAD,
    });
  });

  test('rolls one pool when its props are edited, and all when a shared script is', () => {
    const { folder, source } = adopted(bundle());
    const edited = source.replace("'md-1', {", "'md-1', { kubeletArgs: { v: '2' },");
    expect(changesBetween(bundle(), synthesize(folder, edited))).toEqual(['rollout MachineDeployment prod-md-1']);
    writeFileSync(join(folder, 'files/etc/vendor/prepare.sh'), '#!/bin/sh\n');
    expect(changesBetween(bundle(), synthesize(folder))).toEqual([
      'rollout KubeadmControlPlane prod-control-plane',
      'rollout MachineDeployment prod-md-0',
      'rollout MachineDeployment prod-md-1',
    ]);
  });
});

test('what no prop says becomes a patch, and the pinned name covers it', () => {
  const objects = vendorCluster();
  const { spec } = named(objects, 'KubeadmConfigTemplate', 'prod-md-0').spec.template;
  spec.ntp = { servers: ['ntp.example.com'] };
  spec.files.unshift({ path: '/etc/blob', encoding: 'gzip+base64', content: 'H4sI'.repeat(100) });
  const pool = named(objects, 'MachineDeployment', 'prod-md-0').spec;
  pool.strategy.rollingUpdate.maxUnavailable = '50%';
  pool.selector.matchLabels = pool.template.metadata.labels = { 'cluster.x-k8s.io/cluster-name': 'prod', pool: 'a' };
  delete named(objects, 'MachineDeployment', 'prod-md-1').spec.replicas;

  const { folder, dist, source } = adopted(bundleOf(objects));
  expect(unguardedIn(dist)).toEqual(
    expect.arrayContaining(objects.filter(({ kind }) => kind !== 'ClusterResourceSet')),
  );
  const edited = synthesize(folder, source.replace('ntp.example.com', 'time.example.com'));
  expect(changesBetween(bundleOf(objects), edited)).toEqual(['rollout MachineDeployment prod-md-0']);
});

test('a pool that shares a template follows its name', () => {
  const objects = vendorCluster().filter(
    (each) => !(each.kind === 'KubeadmConfigTemplate' && /md-1/.test(each.metadata.name)),
  );
  named(objects, 'MachineDeployment', 'prod-md-1').spec.template.spec.bootstrap.configRef.name = 'prod-md-0';
  const { folder, dist, source } = adopted(bundleOf(objects));
  expect(changesBetween(bundleOf(objects), dist)).toEqual([]);
  const edited = synthesize(folder, source.replace("'md-0', {", "'md-0', { kubeletArgs: { v: '2' },"));
  expect(changesBetween(bundleOf(objects), edited)).toEqual([
    'rollout MachineDeployment prod-md-0',
    'rollout MachineDeployment prod-md-1',
  ]);
});

test('clusters with one name, or other bytes under one path, keep each their own', () => {
  const files = [NodeFile.fromText('/etc/vendor/prepare.sh', 'other\n', { permissions: '0700' })];
  const bundle = bundleOf([
    ...vendorCluster(),
    ...vendorCluster({ clusterName: 'default', namespace: 'lab', files }),
    ...vendorCluster({ namespace: 'twin', createNamespace: false }),
  ]);
  const { dist, source } = adopted(bundle);
  expect(changesBetween(bundle, dist)).toEqual([]);
  expect(source.match(/new PreprovisionedClusterStack/g)).toHaveLength(2);
});

test('a mistake becomes a suppression on its own object, and the next one is still an error', () => {
  const objects = vendorCluster();
  named(objects, 'KubeadmControlPlane').spec.replicas = 2;
  const { folder, source, summary } = adopted(bundleOf(objects));
  expect(source).toContain("Checks.of(prod.controlPlane.kubeadmControlPlane).suppress('even-control-plane', '");
  expect(summary).toContain('even-control-plane  KubeadmControlPlane default/prod-control-plane  spec.replicas');
  expect(() => synthesize(folder, source.replace('192.0.2.31', '192.0.2.21'))).toThrow('host-in-two-pools');
});

test('a dump loses what the server and the controllers added', () => {
  const written = vendorCluster({ namespace: 'clusters' });
  const owner = { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Cluster', name: 'prod', uid: 'u', controller: true };
  const live = ({ metadata, ...rest }: any) => ({
    ...rest,
    metadata: {
      ...metadata,
      annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ metadata, ...rest }) },
      labels: {
        ...metadata.labels,
        ...(/ControlPlane/.test(rest.kind) && { 'cluster.x-k8s.io/cluster-name': 'prod' }),
      },
      finalizers: ['cluster.cluster.x-k8s.io'],
      managedFields: [{ manager: 'kubectl' }],
      ownerReferences: [owner],
      resourceVersion: '7',
      uid: 'u',
    },
    status: { ready: true },
  });
  const made = [
    { apiVersion: owner.apiVersion, kind: 'Machine', metadata: { name: 'prod-x1', namespace: 'clusters' } },
    secret('prod-kubeconfig', { type: 'cluster.x-k8s.io/secret', data: { value: 'c3dvcmRmaXNo' } }),
  ];
  const dump = bundleOf([{ apiVersion: 'v1', kind: 'List', items: [...written, ...made].map(live) }]);
  const { dist, source, summary } = adopted(dump);
  expect(source).toBe(adopted(bundleOf(written)).source);
  expect(changesBetween(dump, dist)).toEqual([]);
  expect(summary).toMatch(/controllers make them:\n {2}1 Machine object\n {2}Secret default\/prod-kubeconfig\n/);
});

test("what other programs keep up to date is left out, unless it is a cluster's part", () => {
  const helm = { 'meta.helm.sh/release-name': 'logging' };
  const live = (object: any, metadata: object = {}) => ({
    ...object,
    metadata: { ...object.metadata, uid: 'u', ...metadata },
  });
  const configMap = (name: string, metadata?: object) => live({ ...secret(name, {}), kind: 'ConfigMap' }, metadata);
  const attachment = { apiVersion: 'kommander.mesosphere.io/v1beta1', kind: 'KommanderCluster' };
  const objects = vendorCluster().map((each) => live(each, { annotations: helm }));
  const { metadata } = named(objects, 'Cluster');
  metadata.labels['kommander.d2iq.io/cluster-name'] = 'prod';
  metadata.ownerReferences = [
    { apiVersion: 'clusters.nkp.nutanix.com/v1alpha1', kind: 'NKPCluster', controller: true },
  ];
  const dump = bundleOf([
    ...objects,
    live({ ...secret('prod', {}), ...attachment }),
    configMap('dashboards', { annotations: helm }),
    configMap('overrides', { ownerReferences: [{ ...attachment, name: 'prod' }] }),
    configMap('notes'),
  ]);
  const { dist, source, summary } = adopted(dump);
  expect(summary).toContain(`up to date:
  KommanderCluster default/prod: Kommander
  ConfigMap default/dashboards: the Helm release logging
  ConfigMap default/overrides: the KommanderCluster prod\n\n`);
  expect(objectsIn(dist)).toHaveLength(objects.length + 1);
  expect(source).toContain('new PreprovisionedClusterStack');
  expect(source).not.toContain('kommander');
  expect(changesBetween(dump, dist)).toEqual([]);
});

describe('a ConfigMap of a dump', () => {
  const byFlux = (name: string) => ({ labels: { 'kustomize.toolkit.fluxcd.io/name': name } });
  const byArgo = (name: string) => ({ annotations: { 'argocd.argoproj.io/tracking-id': `${name}:/ConfigMap:a/b` } });
  const configMaps = (rows: [place: string, marks?: object][]) =>
    rows.map(([place, marks]) => configMapAt(place, marks));
  const namesIn = (dist: string) =>
    objectsIn(dist).flatMap(({ kind, metadata }) => (kind === 'ConfigMap' ? metadata.name : []));
  const pod = (name: string, metadata = {}) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace: 'apps', ...metadata },
    spec: { containers: [{ name, image: 'example.com/a:v1', envFrom: [{ configMapRef: { name } }] }] },
  });

  test("is left out where nothing adopted uses it, unless it lies unmarked in a cluster's namespace", () => {
    const owner = (group: string, kind: string) => ({
      ownerReferences: [{ apiVersion: `${group}/v1beta1`, kind, name: 'prod' }],
    });
    const dump = dumpOf([
      ...vendorCluster(),
      pod('used'),
      pod('of-chart', { annotations: { 'meta.helm.sh/release-name': 'chart' } }),
      ...configMaps([
        ['kube-system/kubeadm-config'],
        ['kube-system/coredns'],
        ['apps/of-chart'],
        ['apps/used'],
        ['default/notes'],
        ['default/former-addon', owner('addons.cluster.x-k8s.io', 'ClusterResourceSet')],
        ['default/prod-lock', owner('cluster.x-k8s.io', 'Cluster')],
        ['default/federated', { labels: { 'kubefed.io/managed': 'true' } }],
        ['default/defaults', byFlux('traefik')],
        ['default/rules', byArgo('monitoring')],
      ]),
    ]);
    const { dist, summary } = adopted(dump);
    expect(namesIn(dist).sort()).toEqual(['former-addon', 'mesh-operator', 'notes', 'used']);
    expect(summary).toContain(`
  ConfigMap default/prod-lock: the Cluster prod
  ConfigMap default/federated: KubeFed
  ConfigMap default/defaults: the Flux Kustomization traefik
  ConfigMap default/rules: the Argo CD Application monitoring\n`);
    expect(summary).toContain('yourself:\n  kube-system: kubeadm-config and coredns\n  apps: of-chart\n');
    expect(changesBetween(dump, dist)).toEqual([]);
  });

  test.each([byFlux, byArgo])('is kept if it is delivered with the clusters, and a plan shows its removal', (by) => {
    const objects = vendorCluster();
    Object.assign(named(objects, 'Cluster').metadata, { annotations: {} });
    const [[section, marks]] = Object.entries(by('fleet-prod-cluster-01'));
    Object.assign(named(objects, 'Cluster').metadata[section], marks);
    const dump = dumpOf([...objects, configMapAt('kube-system/own', by('fleet-shared-01'))]);
    expect(namesIn(adopted(dump).dist)).toContain('own');
    expect(changesBetween(dump, adopted(dumpOf(objects)).dist)).toEqual(['safe ConfigMap own']);
  });

  test('is kept if an adopted object names it where it is optional, or in a kind that is not known', () => {
    const metadata = { name: 'a', namespace: 'apps' };
    const containers = [{ name: 'idle', image: 'a', envFrom: [{ configMapRef: { name: 'extra', optional: true } }] }];
    const users = [
      { apiVersion: 'v1', kind: 'Pod', metadata, spec: { containers } },
      { apiVersion: 'example.com/v1', kind: 'Monitor', metadata, spec: { configMaps: ['rules'] } },
    ];
    const dump = dumpOf([...vendorCluster(), ...users, ...configMaps([['apps/extra'], ['apps/rules'], ['apps/idle']])]);
    expect(namesIn(adopted(dump).dist).sort()).toEqual(['extra', 'mesh-operator', 'rules']);
  });

  test("is kept where the dump has no cluster, unless it is the system's, and always from a bundle", () => {
    const objects = configMaps([['kube-system/coredns'], ['apps/one'], ['apps/two', byFlux('apps')]]);
    expect(namesIn(adopted(dumpOf(objects)).dist).sort()).toEqual(['one', 'two']);
    expect(namesIn(adopted(bundleOf([...vendorCluster(), ...objects])).dist)).toHaveLength(4);
  });
});

test('the templates that a rollout left behind are left out of a dump, but not those of a bundle or a class', () => {
  const objects = vendorCluster();
  const copy = (kind: string, name: string, owner: string) => ({
    ...named(objects, kind, 'prod-md-0'),
    metadata: {
      name,
      namespace: 'default',
      ownerReferences: [{ apiVersion: 'cluster.x-k8s.io/v1beta1', kind: owner }],
    },
  });
  objects.push(
    copy('KubeadmConfigTemplate', 'old', 'Cluster'),
    copy('PreprovisionedMachineTemplate', 'old', 'Cluster'),
    copy('KubeadmConfigTemplate', 'of-class', 'ClusterClass'),
    copy('KubeadmConfigTemplate', 'in-class', 'Cluster'),
    {
      apiVersion: 'cluster.x-k8s.io/v1beta1',
      kind: 'ClusterClass',
      metadata: { name: 'usual', namespace: 'default' },
      spec: {
        workers: { machineDeployments: [{ class: 'a', template: { bootstrap: { ref: { name: 'in-class' } } } }] },
      },
    },
  );
  const { dist, source, summary } = adopted(dumpOf(objects));
  expect(source.match(/'(old|of-class)'/g)).toEqual(["'of-class'"]);
  expect(objectsIn(dist).map(({ metadata }) => metadata.name)).toContain('in-class');
  expect(Plan.between(dumpOf(objects), dist).toText()).not.toContain('/in-class');
  expect(summary).toContain('delete them:\n  default: old\n');
  expect(changesBetween(dumpOf(objects), dist)).toEqual([]);
  expect(objectsIn(adopted(bundleOf(objects)).dist)).toHaveLength(objects.length);
});

describe('the dumps of self-managed clusters', () => {
  const OPTIONS = ['--self-managed', 'a', '--self-managed', 'b'];
  const partsOf = (site: string) => {
    const objects = vendorCluster({ clusterName: site });
    named(objects, 'ConfigMap').data['operator.yaml'] += `# ${site}\n`;
    const others = ['kube-root-ca.crt', 'site'].map((name) => ({ ...configMapAt(`default/${name}`), data: { site } }));
    return [objects, others];
  };
  const textOf = (objects: object[]) => readFileSync(dumpOf(objects));
  const [a, b] = ['a', 'b'].map(partsOf);
  const files = () => ({ 'a.yaml': textOf(a.flat()), 'b.yaml': textOf(b.flat()) });
  const folders = () => ({
    'a/1.yaml': textOf(a[0]),
    'a/2.yaml': textOf(a[1]),
    'b/1.yaml': textOf(b[0]),
    'b/apps/2.yaml': textOf(b[1]),
  });

  test.each([files, folders])('each keep their own objects, whatever names they have in common', (layout) => {
    const { dist } = adopted(scratchFolder(layout()), ...OPTIONS);
    expect(existsSync(join(dist, 'management'))).toBe(false);
    for (const [target, parts] of Object.entries({ a, b })) {
      expect(Plan.between(dumpOf(parts.flat()), dist, { target }).changes).toEqual([]);
    }
  });

  test('are refused if an object is of neither, unless it is left out or its holder is named', () => {
    const plus = (place: string) => scratchFolder({ ...files(), 'more.yaml': textOf([configMapAt(place)]) });
    expect(runCli(['adopt', plus('default/notes'), '--out', scratchFolder(), ...OPTIONS])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('more.yaml:1: nothing says which cluster holds ConfigMap default/notes.'),
    });
    expect(adopted(plus('kube-system/coredns'), ...OPTIONS).summary).toContain('kube-system: coredns');
    const { dist } = adopted(plus('default/notes'), ...OPTIONS, '--management', 'hub');
    expect(objectsIn(join(dist, 'hub'))).toMatchObject([{ metadata: { name: 'notes' } }]);
  });
});

test('a blank endpoint is filled in and blank hosts are dropped, and neither is a change', () => {
  const objects = vendorCluster();
  named(objects, 'Cluster').spec.controlPlaneEndpoint = { host: '', port: 0 };
  named(objects, 'PreprovisionedInventory', 'prod-md-0').spec.hosts.unshift({}, { address: '' });
  named(objects, 'PreprovisionedInventory', 'prod-md-1').spec.hosts = [{}];
  named(objects, 'MachineDeployment', 'prod-md-1').spec.replicas = 0;
  const { dist, source } = adopted(bundleOf(objects));
  expect(source).not.toMatch(/JsonPatch|invalid-host-address/);
  expect(named(objectsIn(dist), 'Cluster').spec.controlPlaneEndpoint).toEqual({ host: 'api.example.com', port: 6443 });
  expect(changesBetween(bundleOf(objects), dist)).toEqual([]);
  const moved = vendorCluster({ endpoint: ControlPlaneEndpoint.loadBalancer('other.example.com') });
  expect(changesBetween(bundleOf(objects), bundleOf(moved))).toContain('destructive Cluster prod');
});

describe('Secrets', () => {
  test('no value reaches the folder or the summary, wherever it stood', () => {
    const held = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: b}\nstringData: {key: swordfish}\n';
    const objects = [
      ...vendorCluster(),
      secret('prod-ssh-key', { stringData: { 'ssh-privatekey': 'swordfish' } }),
      secret('pull', { type: 'addons.cluster.x-k8s.io/resource-set', stringData: { a: held } }),
      secret('signed', { stringData: { a: 'ENC[swordfish]' }, sops: { mac: 'ENC[x]' } }),
      { ...secret('packed', { binaryData: { a: Buffer.from(held).toString('base64') } }), kind: 'ConfigMap' },
      { ...secret('login', { data: { 'a.yaml': held } }), kind: 'ConfigMap' },
      { ...secret('script', { data: { 'a.sh': `kubectl apply -f - <<END\n${held}END\n` } }), kind: 'ConfigMap' },
    ];
    const { resources } = named(objects, 'ClusterResourceSet').spec;
    resources.unshift({ kind: 'Secret', name: 'pull' }, { kind: 'ConfigMap', name: 'login' });
    const { folder, dist, summary } = adopted(bundleOf(objects));
    expect(everythingIn(folder) + summary).not.toContain('swordfish');
    expect(named(objectsIn(dist), 'ClusterResourceSet').spec.resources).toEqual(resources);
    expect(summary).toContain('Secret default/prod-ssh-key: its values do not belong in a program');
    expect(summary).toContain('Secret default/signed: SOPS');
    expect(summary).toContain('ConfigMap default/login: it holds a Secret with values');
    expect(summary).toContain('ConfigMap default/packed: it holds');
    // The vendor's payload has CRLF, which the program keeps.
    expect(summary.match(/(?<=^ {2})[a-z-]+(?= {2})/gm)).toEqual(['windows-line-ends']);
  });

  test('a payload with an empty Secret, or with a reference to one, is kept', () => {
    const objects = vendorCluster();
    named(objects, 'ConfigMap').data['more.yaml'] =
      'apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: b}\n---\n' +
      'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: b}\ndata: {a: b}\n';
    expect(changesBetween(bundleOf(objects), adopted(bundleOf(objects)).dist)).toEqual([]);
  });

  test("the SSH key's encrypted file is copied as it is", () => {
    const file =
      '# signed\napiVersion: v1\nkind: Secret\nmetadata: {name: prod-ssh-key, namespace: default}\n' +
      "data: {ssh-privatekey: 'ENC[AES256_GCM,data:AA==]'}\nsops: {mac: 'ENC[x]'}\n";
    const { dist } = adopted(scratchFolder({ 'all.yaml': readFileSync(bundleOf(vendorCluster())), 'key.yaml': file }));
    expect(Object.values(filesIn(dist))).toContain(file);
  });
});

test('any text stays text, and any name stays in the folder', () => {
  const text = 'a `b` ${process.exit(1)} \'c\' "d" \\n \u2028\u2029 */ </script> \0 \u202e 🙂 {{ e }}';
  const paths = ['/../../../out', '../out', '/', '/a/./b', '/A', '/a', 'C:\\x', '/nul', '/.git/config', `/${text}`];
  const files = [...paths, `/${'n'.repeat(300)}`].map((path, index) => NodeFile.fromText(path, `${index}${text}\r\n`));
  files.push(NodeFile.fromText('/bom', '\ufeffa'), NodeFile.fromText('/raw', text, { expandPlaceholders: true }));
  const data = JSON.parse(`{"__proto__": "a", "../../out": ${JSON.stringify(text.repeat(9))}, "A": "1", "a": "2"}`);
  const objects = vendorCluster({ files, preKubeadmCommands: [text], clusterLabels: { [text]: text } });
  named(objects, 'ConfigMap').data = data;
  objects.push({ apiVersion: 'example.com/v1', kind: 'Note', metadata: { name: `../${text}` }, spec: data });

  const outer = scratchFolder();
  const folder = join(outer, 'a', 'b', 'c');
  const bundle = bundleOf(objects);
  expect(runCli(['adopt', bundle, '--out', folder]).status).toBe(0);
  const written = Object.keys(filesIn(outer));
  expect(written.filter((path) => !/^a\/b\/c(\/\w[\w.-]*)+(\/\.gitattributes)?$/.test(path))).toEqual([]);
  expect(new Set(written.map((path) => path.toLowerCase())).size).toBe(written.length);
  expect(readFileSync(join(folder, 'main.ts'), 'utf8')).not.toMatch(/[\0\u2028\u2029\u202e]/);
  const dist = synthesize(folder);
  expect(Plan.between(bundle, dist).changes).toEqual([]);
  expect(Object.entries(named(objectsIn(dist), 'Note').spec).sort()).toEqual(Object.entries(data).sort());
});

test('long payloads share the documents that they have in common, and keep their own lines', () => {
  const padding = `kind: A\ntext: ${'x'.repeat(20_000)}\n`;
  const [one, two] = [`${padding}---\nkind: B\n`, `kind: C\n---\n---\n${padding}--- {kind: D}\n`].map((text) =>
    objectsInPayload(text, 'p'),
  );
  expect(two.map(({ json, originOf }) => `${json.kind} ${originOf()}`)).toEqual(['C p:1', 'A p:4', 'D p:6']);
  expect(objectsInPayload(`${padding}---\nkind: E\n`, 'q')[0].json).toBe(one[0].json);
  expect(() => objectsInPayload(`${padding}---\na: b: c\n`, 'p')).toThrow(/^p:4: /);
});

describe('the folder', () => {
  const run = (folder: string, ...options: string[]) =>
    runCli(['adopt', bundleOf(vendorCluster()), '--out', folder, ...options]);

  test("keeps the user's files unless told otherwise", () => {
    const own = { 'main.ts': 'mine', 'notes.txt': 'mine' };
    const folder = scratchFolder(own);
    expect(run(folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('would replace main.ts') });
    expect(filesIn(folder)).toEqual(own);
    expect(run(folder, '--existing', 'overwrite').status).toBe(0);
    expect(filesIn(folder)).toMatchObject({ 'main.ts': expect.stringContaining('FleetApp'), 'notes.txt': 'mine' });
    expect(run(folder).status).toBe(0);
  });

  test('is not left through a link', () => {
    const [folder, elsewhere] = [scratchFolder(), scratchFolder()];
    symlinkSync(elsewhere, join(folder, 'files'));
    expect(run(folder, '--existing', 'overwrite').stderr).toContain('needs an ordinary folder');
    expect(filesIn(elsewhere)).toEqual({});
  });

  test('may hold no file that an addon would take in', () => {
    expect(run(scratchFolder({ 'addons/mesh-operator/old.yaml': '' })).stderr).toContain('part of an addon');
  });
});

test.each([
  ['kind: Cluster\n', /bad\.yaml:1: expected a Kubernetes object/],
  ['a: [\n', /bad\.yaml:\d/],
  ['{apiVersion: v1, kind: Secret, metadata: {name: a}}', /nothing to adopt/],
  [
    [1, 2].map((a) => `{apiVersion: a/v1, kind: A, metadata: {name: a}, a: ${a}}`).join('\n---\n'),
    /:3: .* is also at /,
  ],
])('%j is refused, and nothing is written', (text, message) => {
  const folder = join(scratchFolder(), 'new');
  const { status, stderr } = runCli(['adopt', scratchFile('bad.yaml', text), '--out', folder]);
  expect([status, existsSync(folder)]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});

test.each([
  [[], '--out DIR'],
  [['--out', 'unused', '--olm', '4.18'], '--olm takes a release'],
  [['--out', 'unused', '--nkp', '1.34'], '--nkp takes a release'],
  [['--out', 'unused', '--addons', 'leave'], 'needs --nkp'],
  [['--out', 'unused', '--management', '../up'], "takes a cluster's name"],
  [['--out', 'unused', '--self-managed', 'lab'], 'no Cluster of that name. They have prod.'],
  [['--out', 'unused', '--delivery', 'flux'], 'needs --repository'],
  [['--out', 'unused', '--repository', 'https://git.example.com/f.git'], 'needs --delivery'],
  [['--out', 'unused', '--delivery', 'flux', '--repository', 'git.example.com'], 'must start with https://'],
  [
    ['--out', 'unused', '--delivery', 'argocd', '--repository', 'https://me:hunter22@git.example.com/f'],
    'without a password',
  ],
])('the options %j are refused', (options, message) => {
  expect(runCli(['adopt', bundleOf(vendorCluster()), ...options])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
