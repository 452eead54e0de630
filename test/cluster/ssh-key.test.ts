import { App, Duration, JsonPatch } from 'cdk8s';
import { Checks, ControlPlaneEndpoint, FleetApp, PreprovisionedClusterStack, SshKey, type SshOptions } from '../../src';
import { filesIn } from '../support/examples';
import { scratchFile, scratchFolder } from '../support/scratch';
import { hosts, newStack, objectsOf } from '../support/stack';

const MOVE = 'clusterctl.cluster.x-k8s.io/move';
const SOPS = `# Kept as it is.\r
kind:   Secret\r
apiVersion: v1\r
metadata: { name: key, namespace: default, labels: { ${MOVE}: "" } }\r
data: { ssh-privatekey: "ENC[AES256_GCM,data:eA==,type:str]" }\r
sops: { version: 3.9.0 }\r
`;
const SEALED = `kind:   SealedSecret
apiVersion: bitnami.com/v1alpha1
metadata: { name: key, namespace: default }
spec:
  encryptedData: { ssh-privatekey: AgBy }
  template:
    metadata:
      labels: { ${MOVE}: "" }
      annotations: { sealedsecrets.bitnami.com/skip-set-owner-references: "true" }
`;

afterEach(() => jest.restoreAllMocks());

const external = SshKey.fromExternalSecret({ storeName: 'vault', remoteKey: 'ssh/prod' });
const fromText = (text: string) => SshKey.fromEncryptedFile(scratchFile('key.yaml', text));

function stackWith(ssh: SshOptions, app: App = new FleetApp({ outdir: scratchFolder() })) {
  const stack = newStack({ ssh: { user: 'konvoy', ...ssh }, labels: { team: 'platform' } }, app);
  Checks.of(app).suppress('no-cni', 'Not what is tested.');
  return stack;
}

const findingsOf = (stack: PreprovisionedClusterStack) =>
  Checks.of(stack)
    .run()
    .map(({ severity, field }) => `${severity} ${field}`);
const keyNames = (stack: PreprovisionedClusterStack) =>
  objectsOf(stack).flatMap(({ spec }) => spec?.sshConfig?.privateKeyRef.name ?? []);

describe('an ExternalSecret', () => {
  test('makes an unowned Secret with the move label', () => {
    const options = { storeName: 'vault', clusterStore: true, remoteKey: 'ssh', remoteProperty: 'prod' };
    const privateKey = SshKey.fromExternalSecret({ ...options, refreshInterval: Duration.minutes(5) });
    const stack = stackWith({ privateKey }, new App());
    expect(stack.sshKeyObject?.toJson().spec).toEqual({
      data: [{ secretKey: 'ssh-privatekey', remoteRef: { key: 'ssh', property: 'prod' } }],
      refreshInterval: '5m0s',
      secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' },
      target: { name: 'prod-ssh-key', creationPolicy: 'Orphan', template: { metadata: { labels: { [MOVE]: '' } } } },
    });
    expect(findingsOf(stack)).toEqual([]);
  });

  test("a pool takes the stack's key, its own, or an existing Secret", () => {
    const stack = stackWith({ privateKey: external, privateKeySecretName: 'shared' });
    stack.addWorkerPool('a', { hosts: hosts(21), ssh: { user: 'root' } });
    const own = stack.addWorkerPool('b', { hosts: hosts(22), ssh: { privateKey: external } });
    const existing = stack.addWorkerPool('c', { hosts: hosts(23), ssh: { privateKeySecretName: 'mine' } });
    expect(keyNames(stack)).toEqual(['shared', 'shared', 'prod-b-ssh-key', 'mine']);
    expect([own.sshKeyObject?.name, existing.sshKeyObject]).toEqual(['prod-b-ssh-key', undefined]);
  });

  test('stacks that share a key write it once', () => {
    const ssh = { user: 'konvoy', privateKey: external, privateKeySecretName: 'shared' };
    const prod = stackWith(ssh);
    const lab = new PreprovisionedClusterStack(prod.node.root, 'lab', {
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.loadBalancer('lab.example.com'),
      ssh,
      controlPlane: { hosts: hosts(31, 32, 33) },
    });
    expect(lab.sshKeyObject).toBe(prod.sshKeyObject);
    expect(findingsOf(prod)).toEqual([]);
  });

  test.each([
    [JsonPatch.replace('/spec/data/0/secretKey', 'id_rsa'), 'error spec.data'],
    [JsonPatch.remove('/spec/target/creationPolicy'), 'warning spec.target.creationPolicy'],
    [JsonPatch.remove('/spec/target/template/metadata'), 'warning spec.target.template.metadata.labels'],
  ])('one that would not serve is found (%#)', (patch, finding) => {
    const stack = stackWith({ privateKey: external });
    stack.sshKeyObject?.addJsonPatch(patch);
    expect(findingsOf(stack)).toEqual([finding]);
  });
});

describe.each([
  ['SOPS', SOPS],
  ['sealed', SEALED],
])('a %s file', (format, text) => {
  test('names the Secret, is copied with LF line ends, and is decrypted only if SOPS made it', () => {
    jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    const stack = stackWith({ privateKey: fromText(text) });
    expect(keyNames(stack)).toEqual(['key']);
    expect(findingsOf(stack)).toEqual([]);
    const app = App.of(stack);
    app.synth();
    const written = Object.values(filesIn(app.outdir));
    expect(written).toContain(text.replaceAll('\r\n', '\n'));
    expect(written.join().includes('sops --decrypt')).toBe(format === 'SOPS');
  });

  test('must have the name and namespace that the cluster looks for, the key and the move label', () => {
    const findings = (from: string, to: string) =>
      findingsOf(stackWith({ privateKey: fromText(text.replace(from, to)) }));
    expect(findingsOf(stackWith({ privateKey: fromText(text), privateKeySecretName: 'b' }))).toEqual([
      'error metadata.name',
    ]);
    expect(findings('namespace: default', 'namespace: kube-system')).toEqual(['error metadata.namespace']);
    expect(findings('ssh-privatekey', 'id_rsa')).toEqual([expect.stringMatching(/^error /)]);
    expect(findings(MOVE, 'other')).toEqual([expect.stringMatching(/^warning .*labels/)]);
  });

  test('needs a FleetApp, and takes no patch', () => {
    const stack = stackWith({ privateKey: fromText(text) }, new App());
    expect(Checks.of(stack).run()).toMatchObject([{ rule: 'encrypted-file-needs-fleet', severity: 'error' }]);
    expect(() => stack.sshKeyObject?.addJsonPatch(JsonPatch.remove('/spec'))).toThrow('copied as it is');
  });
});

test('a SealedSecret that would own its Secret is found', () => {
  const stack = stackWith({ privateKey: fromText(SEALED.replace('"true"', '"false"')) });
  expect(findingsOf(stack)).toEqual(['warning spec.template.metadata.annotations']);
});

test.each([
  [SOPS.replace(/"ENC.*?"/, 'hunter2'), 'is not encrypted'],
  [SOPS.replace(/^sops.*/m, ''), 'is not encrypted'],
  [SOPS.replace('Secret', 'ENC[x]'), '--encrypted-regex'],
  [`${SEALED}---\n${SEALED}`, 'expected one object, but found 2'],
  ['-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2\n', 'expected a Kubernetes object'],
])('a file that is not one encrypted Secret is refused, and not quoted (%#)', (text, message) => {
  expect(() => fromText(text)).toThrow(message);
  expect(() => fromText(text)).not.toThrow('hunter2');
});

test('the key itself is refused in place of an SshKey', () => {
  expect(() => stackWith({ privateKey: 'hunter2' as any })).toThrow('prod: ssh.privateKey must be an SshKey');
});
