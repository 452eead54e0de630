import { rootCertificates } from 'node:tls';
import { nodeFileRules } from '../../../src/checks/rules/node-files';
import { NodeFile } from '../../../src';
import { copyOf } from '../../support/plan';
import { setOf } from '../../support/manifests';
import { newStack, objectsOf } from '../../support/stack';

const PKI = '/etc/kubernetes/pki';
const PATCHES = '/etc/kubernetes/patches';
const FILE = `${PKI}/a.yaml`;
const KEY = Buffer.alloc(32, 'key').toString('base64');
const base = copyOf(objectsOf(newStack()));

interface Node {
  version?: string;
  apiServer?: object;
  scheduler?: object;
  etcd?: object;
  kubelet?: object;
  /** Text, a document, or null for a file from a Secret. */
  files?: Record<string, unknown>;
  commands?: string[];
  patches?: string;
}

function violations({
  version = '1.34.3',
  apiServer,
  scheduler,
  etcd,
  kubelet,
  files = {},
  commands = [],
  patches,
}: Node) {
  const objects = copyOf(base);
  const { spec } = objects.find(({ kind }) => kind === 'KubeadmControlPlane');
  const kubeadm = spec.kubeadmConfigSpec;
  spec.version = `v${version}`;
  kubeadm.clusterConfiguration = { apiServer, scheduler, etcd };
  kubeadm.preKubeadmCommands.push(...commands);
  for (const [path, value] of Object.entries(files)) {
    const content = typeof value === 'string' ? value : JSON.stringify(value, undefined, 1);
    kubeadm.files.push(value === null ? { path, contentFrom: { secret: { name: 'a', key: 'a' } } } : { path, content });
  }
  for (const phase of [kubeadm.initConfiguration, kubeadm.joinConfiguration]) {
    Object.assign(phase.nodeRegistration.kubeletExtraArgs, kubelet);
    if (patches) phase.patches = { directory: patches };
  }
  return violationsIn(objects);
}

function violationsIn(objects: object[]) {
  const set = setOf(objects);
  return nodeFileRules.flatMap((rule) =>
    rule.check(set).map((each) => ({ ...each, rule: rule.id, severity: each.severity ?? rule.severity })),
  );
}

const brief = (found: { severity: string; rule: string }[]) =>
  found.map(({ severity, rule }) => `${severity} ${rule}`).join();
const flags = (extraArgs: object, ...extraVolumes: object[]) => ({ extraArgs, extraVolumes });
const volume = (hostPath: string, rest: object = {}) => ({ name: 'a', hostPath, mountPath: hostPath, ...rest });
const named = (flag: string, content: unknown, more: object = {}): Node => ({
  apiServer: flags({ [flag]: FILE, ...more }),
  files: { [FILE]: content },
});
const server = (kind: string, rest: object, version = 'v1') => ({
  apiVersion: `apiserver.config.k8s.io/${version}`,
  kind,
  ...rest,
});
const policy = (rule: object = {}, rest: object = {}) =>
  named('audit-policy-file', {
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    rules: [{ level: 'None', ...rule }],
    ...rest,
  });
const encryption = (provider: object, rest: object = {}, resources = ['secrets']) =>
  named(
    'encryption-provider-config',
    server('EncryptionConfiguration', { resources: [{ resources, providers: [provider] }], ...rest }),
  );
const aes = (secret = KEY) => ({ aescbc: { keys: [{ name: 'a', secret }] } });
const admission = (plugin: object, more?: object) =>
  named('admission-control-config-file', server('AdmissionConfiguration', { plugins: [plugin] }), more);
const podSecurity = (defaults: object) => ({
  apiVersion: 'pod-security.admission.config.k8s.io/v1',
  kind: 'PodSecurityConfiguration',
  defaults,
});
const jwt = (issuer: object = {}, username: object = { claim: 'sub', prefix: '' }) => {
  const entry = { issuer: { url: 'https://id.example.com', audiences: ['a'], ...issuer }, claimMappings: { username } };
  return named('authentication-config', server('AuthenticationConfiguration', { jwt: [entry] }));
};
const patch = (name: string, content: unknown, rest: Node = {}): Node => ({
  patches: PATCHES,
  files: { [`${PATCHES}/${name}`]: content },
  ...rest,
});
const kubelet = (settings: object, args?: object) => patch('kubeletconfiguration.yaml', settings, { kubelet: args });
const profiles = { apiVersion: 'kubescheduler.config.k8s.io/v1', kind: 'KubeSchedulerConfiguration' };
const connected = { ...profiles, clientConnection: { kubeconfig: '/etc/kubernetes/scheduler.conf' } };
const ca = { apiServer: flags({ 'oidc-ca-file': `${PKI}/id/ca.pem` }) };
const [ERROR, WARNING] = ['error invalid-file', 'warning invalid-file'];

test.each<[string, Node, string]>([
  [
    'a file outside every mount',
    { scheduler: flags({ config: '/etc/s.yaml' }), files: { '/etc/s.yaml': connected } },
    'error unmounted-file',
  ],
  [
    'a mounted file',
    {
      scheduler: flags({ config: '/s/s.yaml' }, volume('/etc', { mountPath: '/s' })),
      files: { '/etc/s.yaml': connected },
    },
    '',
  ],
  [
    "etcd's file outside its folder",
    { etcd: { local: flags({ 'trusted-ca-file': `${PKI}/ca.crt` }) } },
    'error unmounted-file',
  ],
  [
    "a volume in the place of kubeadm's",
    { apiServer: flags({}, volume('/srv', { name: 'k8s-certs' })) },
    'error unmounted-file',
  ],
  [
    'a patch that may mount it',
    patch('kube-apiserver.yaml', { spec: { volumes: [] } }, { apiServer: flags({ 'token-auth-file': '/a' }) }),
    '',
  ],
  [
    'a patch of something else',
    { ...kubelet({}), apiServer: flags({ 'token-auth-file': '/a' }) },
    'error unmounted-file',
  ],
  ['a log in the container', { apiServer: flags({ 'audit-log-path': '/var/log/a.log' }) }, 'warning unmounted-file'],
  [
    'a log on a read-only volume',
    { apiServer: flags({ 'audit-log-path': '/log/a' }, volume('/log', { readOnly: true })) },
    'error unmounted-file',
  ],
  ['a log on standard output', { apiServer: flags({ 'audit-log-path': '-' }) }, ''],
  ['a file that nothing writes', ca, 'warning unwritten-file'],
  ['a file of which only the folder is made', { ...ca, commands: [`mkdir -p ${PKI}/id`] }, 'warning unwritten-file'],
  ['a file that a command copies', { ...ca, commands: [`cp /mnt/id/* ${PKI}/id/`] }, ''],
  ['a file that a script of the host may write', { ...ca, commands: ['bash /opt/prepare.sh'] }, ''],
  ['a file from a Secret', named('audit-policy-file', null), ''],
  ["kubeadm's certificate", { apiServer: flags({ 'kubelet-certificate-authority': `${PKI}/ca.crt` }) }, ''],
  [
    "kubeadm's key for a certificate",
    { apiServer: flags({ 'kubelet-certificate-authority': `${PKI}/ca.key` }) },
    ERROR,
  ],
  ['a certificate', named('oidc-ca-file', `Ours\n${rootCertificates[0]}\n`), ''],
  ['a certificate that is cut', named('oidc-ca-file', rootCertificates[0].replace(/\n.*/, '')), ERROR],
  ['a policy', policy({ nonResourceURLs: ['/healthz*'] }), ''],
  ['a policy that does not say its kind', policy({}, { kind: undefined }), ''],
  ['a policy of an old version', policy({}, { apiVersion: 'audit.k8s.io/v1beta1' }), ERROR],
  ['a policy without rules', policy({}, { rules: [] }), ERROR],
  ['a level in lower case', policy({ level: 'metadata' }), ERROR],
  ['a field that a policy ignores', policy({ verb: ['get'] }), WARNING],
  ['URLs beside namespaces', policy({ nonResourceURLs: ['/a'], namespaces: ['a'] }), ERROR],
  ['an empty policy', named('audit-policy-file', ''), ERROR],
  ['broken YAML', named('audit-policy-file', 'a: ['), ERROR],
  ['a file that a command edits', { ...policy({ level: 'LEVEL' }), commands: [`sed -i s/LEVEL/None/ ${FILE}`] }, ''],
  ['a file whose mode a command sets', { ...policy({ level: 'LEVEL' }), commands: [`chmod 600 ${FILE}`] }, ERROR],
  ['a file of another kind', named('audit-policy-file', server('AdmissionConfiguration', {})), ERROR],
  ['encryption', encryption(aes()), ''],
  ['encryption under its old name', encryption(aes(), { apiVersion: 'v1', kind: 'EncryptionConfig' }), ''],
  ['a short key', encryption(aes(KEY.slice(4))), ERROR],
  ['two providers in one', encryption({ ...aes(), identity: {} }), ERROR],
  ['a resource that another covers', encryption(aes(), {}, ['secrets', '*.']), ERROR],
  ['KMS v1 without its gate', encryption({ kms: { name: 'a', endpoint: 'unix:///a' } }), ERROR],
  ['an unknown field, from 1.31', encryption(aes(), { more: 1 }), ERROR],
  ['an unknown field, on 1.30', { ...encryption(aes(), { more: 1 }), version: '1.30.3' }, WARNING],
  ['Pod security', admission({ name: 'PodSecurity', configuration: podSecurity({ enforce: 'baseline' }) }), ''],
  ['an unknown level', admission({ name: 'PodSecurity', configuration: podSecurity({ enforce: 'strict' }) }), ERROR],
  ['nonsense for a plugin that is off', admission({ name: 'EventRateLimit', configuration: { a: 1 } }), ''],
  [
    'nothing for a plugin that is on',
    admission({ name: 'PodSecurity' }, { 'enable-admission-plugins': 'EventRateLimit' }),
    ERROR,
  ],
  [
    "a plugin's own file that nothing writes",
    admission({ name: 'PodSecurity', path: 'b.yaml' }),
    'warning unwritten-file',
  ],
  ['an issuer', jwt(), ''],
  ['an issuer in a version that is too new', { ...jwt(), version: '1.33.4' }, ERROR],
  ['an issuer without TLS', jwt({ url: 'http://id.example.com' }), ERROR],
  ['two audiences without a policy', jwt({ audiences: ['a', 'b'] }), ERROR],
  ['a claim without a prefix', jwt({}, { claim: 'sub' }), ERROR],
  [
    'a scheduler without its kubeconfig',
    { scheduler: flags({ config: '/s.yaml' }, volume('/s.yaml')), files: { '/s.yaml': profiles } },
    ERROR,
  ],
  ['kubelet settings', kubelet({ maxPods: 200, evictionHard: { 'memory.available': '5%' }, $patch: 'merge' }), ''],
  ['a misspelt kubelet setting', kubelet({ maxPod: 200 }), WARNING],
  ['a gate that the kubelet has', kubelet({ featureGates: { MemoryQoS: true } }), ''],
  ['a gate that it lacks', kubelet({ featureGates: { TTLAfterFinished: true } }), ERROR],
  ['an unknown cipher suite', kubelet({ tlsCipherSuites: ['TLS_AES_128_GCM_SHA256', 'AES'] }), ERROR],
  ['a quota period without its gate', kubelet({ cpuCFSQuotaPeriod: '10ms' }), ERROR],
  [
    'a quota period with it',
    kubelet({ cpuCFSQuotaPeriod: '10ms', featureGates: { CustomCPUCFSQuotaPeriod: true } }),
    '',
  ],
  [
    'enforcement with its cgroup',
    kubelet({ enforceNodeAllocatable: ['pods', 'kube-reserved'], kubeReservedCgroup: '/k' }),
    '',
  ],
  ['a duration in days', kubelet({ imageMaximumGCAge: '7d' }), ERROR],
  ['a critical period alone', kubelet({ shutdownGracePeriodCriticalPods: '10s' }), ERROR],
  ['a threshold below the default of the other', kubelet({ imageGCHighThresholdPercent: 70 }), ERROR],
  [
    'a threshold that a flag completes',
    kubelet({ imageGCHighThresholdPercent: 70 }, { 'image-gc-low-threshold': '60' }),
    '',
  ],
  ['a value that a flag replaces', kubelet({ topologyManagerPolicy: 'x' }, { 'topology-manager-policy': 'none' }), ''],
  [
    'static CPUs without a reservation',
    kubelet({ cpuManagerPolicy: 'static', kubeReserved: { memory: '1Gi' } }),
    ERROR,
  ],
  ['static CPUs with one', kubelet({ cpuManagerPolicy: 'static', kubeReserved: { cpu: '0.5' } }), ''],
  ['static CPUs with one in a flag', kubelet({ cpuManagerPolicy: 'static' }, { 'system-reserved': 'cpu=0.5' }), ''],
  [
    'a JSON patch of the kubelet',
    patch('kubeletconfiguration+json.yaml', [{ op: 'add', path: '/maxPods', value: '9' }]),
    ERROR,
  ],
  [
    'a drop-in without a kind',
    { kubelet: { 'config-dir': '/etc/k' }, files: { '/etc/k/a.conf': { maxPods: 9 } } },
    ERROR,
  ],
  [
    'a patch of the container',
    patch('etcd0+strategic.yaml', { spec: { containers: [{ name: 'etcd', env: [] }] } }),
    '',
  ],
  [
    'a patch of another container',
    patch('etcd.yaml', { spec: { containers: [{ name: 'etdc' }] } }),
    'error invalid-patch',
  ],
  ['operations in a strategic patch', patch('etcd.yaml', [{ op: 'add', path: '/a' }]), 'error invalid-patch'],
  ['an unknown type of patch', patch('etcd+jason.yaml', {}), 'error invalid-patch'],
  ['a patch that ends in .yml', patch('etcd.yml', {}), 'warning invalid-patch'],
  ['a folder of patches that nothing writes', { patches: PATCHES }, 'warning unwritten-file,warning unwritten-file'],
  ['a patch without its folder', { ...kubelet({}), patches: undefined }, 'warning invalid-patch,warning invalid-patch'],
  ['a volume with an underscore', { scheduler: flags({}, volume('/a', { name: 'a_b' })) }, 'error invalid-volume'],
  ['two volumes of one name', { scheduler: flags({}, volume('/a'), volume('/b')) }, 'warning invalid-volume'],
  ["a volume on kubeadm's path", { apiServer: flags({}, volume(PKI)) }, 'error invalid-volume'],
  [
    'a file mounted as a folder',
    { scheduler: flags({}, volume('/a', { pathType: 'Directory' })), files: { '/a': 'a' } },
    'error invalid-volume',
  ],
])('%s', (_, node, expected) => expect(brief(violations(node))).toBe(expected));

test('a finding names the line and the field in the file', () => {
  expect(violations(policy({ level: 'metadata' }))).toMatchObject([
    {
      field: 'spec.kubeadmConfigSpec.files[1].content',
      message: expect.stringContaining(`${FILE}:6, rules[0].level: `),
      fix: 'Use "Metadata".',
    },
  ]);
});

test.each([
  encryption(aes(`${KEY}x`)),
  encryption({ aescbc: { keys: [{ [KEY]: 'a' }] } }),
  encryption({ kms: { apiVersion: KEY, name: 'a', endpoint: 'unix:///a' } }),
  encryption(aes(), { kind: KEY }),
  named('encryption-provider-config', `secret: *${KEY}`),
  named('encryption-provider-config', server('EncryptionConfiguration', { [KEY]: 1 })),
])('no message quotes a key (%#)', (node) => {
  const found = violations(node);
  expect(found).not.toEqual([]);
  expect(found.map(({ message, fix, field }) => message + fix + field).join()).not.toContain(KEY.slice(4, 16));
});

describe('mirrors', () => {
  const registry = '[plugins."io.containerd.grpc.v1.cri".registry';
  const inline = `${registry}.mirrors."docker.io"]\nendpoint = ["https://old.example.com"]\n`;
  const folder = `${registry}]\nconfig_path = "/etc/containerd/certs.d"\n`;
  const [main, fragment] = ['/etc/containerd/config.toml', '/etc/containerd/konvoy-conf.d/konvoy-mirror.toml'];
  const merge = ['/etc/konvoy/containerd-apply-patches.sh'];

  test.each<[string, boolean, NodeFile[], string[], string]>([
    ["ours before the vendor's", true, [NodeFile.fromText(fragment, inline)], merge, 'error'],
    ["ours before the vendor's from a Secret", true, [NodeFile.fromSecret(fragment, 'a', 'a')], merge, 'warning'],
    ['a fragment that nothing merges', true, [NodeFile.fromText(fragment, inline)], [], ''],
    ["the vendor's alone", false, [NodeFile.fromText(fragment, inline)], merge, ''],
    ['inline ones that our script takes out', true, [NodeFile.fromText(main, inline)], [], ''],
    ['a command that writes the file anew', true, [], [`containerd config default > ${main}`], 'warning'],
    ['both in one file', false, [NodeFile.fromText(main, folder + inline)], [], 'error'],
    ['an empty table of mirrors', false, [NodeFile.fromText(main, `${folder}${registry}.mirrors]\n`)], [], ''],
    ['an empty config_path', false, [NodeFile.fromText(main, `${registry}]\nconfig_path = ""\n${inline}`)], [], ''],
  ])('%s', (_, hasOurs, files, preKubeadmCommands, severity) => {
    const registryMirrors = hasOurs ? [{ url: 'https://registry.example.com' }] : [];
    const found = violationsIn(objectsOf(newStack({ registryMirrors, files, preKubeadmCommands })));
    expect(brief(found)).toBe(severity && `${severity} containerd-mirrors`);
  });
});
