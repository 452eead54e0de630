import { credentialsIn, redacted } from '../../src/support/credentials';
import { CredentialFinder } from '../../src/views/credentials';
import { leakIn, MARK as M, PLANTS } from './planting';

const pem = (label: string) => `-----BEGIN ${label}-----\nMIIB${'Ab1+'.repeat(15)}\n-----END ${label}-----\n`;
const secret = (rest: object) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, ...rest });
const fieldsIn = (json: object) => new CredentialFinder().inJson(json).map(({ field }) => field);

test.each([
  ...Object.values(PLANTS),
  PLANTS.key.slice(0, 60),
  PLANTS.key.replaceAll('\n', '\r\n'),
  PLANTS.base64.replace(/.{76}/g, '$&\n'),
  `Environment="HTTPS_PROXY=http://me:p%%40${M}@proxy:3128"`,
  `http://me@example.com:a#${M}@proxy.example.com`,
  `http://me:a/b#${M}@proxy.example.com`,
  `https://${M}:x-oauth-basic@example.com`,
  `redis://:${M}@cache:6379`,
  `deploy:${M}@proxy.example.com:3128`,
  `https_proxy=deploy:${M}@proxy`,
  `https://example.com/a?access_token=${M}&b=1`,
  `[registry.auth]\n  password = "${M} b"`,
  `{"auths":{"a":{"auth":"${btoa(`me:${M}`)}"}}}`,
  `client-key-data: ${M}\n`,
  `bindPassword: ${M} # for the directory`,
  `export AWS_SECRET_ACCESS_KEY='${M}'`,
  `kubeadm join --token abcdef.${M}012345 a:6443`,
  `subscription-manager register --activationkey=${M}`,
  `curl -H "Authorization: Bearer ${M}" example.com`,
  `docker login -u me -p ${M} example.com`,
  `sshpass -p '${M}' ssh a`,
  `mysql -u root -p${M}`,
  `echo 'root:${M}' | chpasswd`,
  `echo ${M} | docker login --password-stdin`,
  `kubectl create secret generic a --from-literal=b=${M}`,
  `machine example.com login me password ${M}`,
  `auth_pass ${M}`,
  `bindpw ${M}`,
  `ldap_default_authtok = ${M}`,
  `Server=db;Uid=me;Pwd=${M};`,
  `DB_PASSWORD_PROD=${M}`,
  `SECRET_KEY_BASE=${M}`,
  `example.com/token=${M}`,
  `aws configure set aws_secret_access_key ${M}`,
  `iscsiadm -m node -o update -n node.session.auth.password -v ${M}`,
  `echo '${M}' | realm join -U admin example.com`,
  `<password>${M}</password>`,
  `a:\n  password: |\n    ${M}\n`,
  `a:\n  password: ${M} and more\n`,
  `MINIO_SECRET_KEY=${M}`,
  `https://example.com/a?sv=1&sig=${M}${M}%3D`,
  `echo ${M} | sudo -S true`,
  `htpasswd -Bb users me ${M}`,
  `//registry.example.com/:_authToken=${M}`,
  `usermod -p '$6$salt$${M}${M}' me`,
  `data:,password%3D${M}%0A`,
  `password=${'a'.repeat(300)}${M}`,
])('%j is found and hidden, also as JSON quotes it', (text) => {
  expect(credentialsIn(text)).not.toEqual([]);
  expect(leakIn(redacted(text))).toBeUndefined();
  expect(redacted(redacted(text))).toBe(redacted(text));
  if (!text.includes('\n')) expect(leakIn(redacted(`${JSON.stringify(text)} is not valid.`))).toBeUndefined();
});

test.each([
  pem('CERTIFICATE'),
  btoa(pem('PUBLIC KEY')),
  'grep -q "-----BEGIN RSA PRIVATE KEY-----" key',
  'ssh://git@git.example.com/fleet.git',
  'https://platform@dev.azure.com/platform/fleet',
  'https://me:$TOKEN@example.com https://me:${TOKEN}@example.com https://me:{{ .token }}@example.com',
  'http://example.com:3128/a@b http://[2001:db8::1]:80/@a',
  `docker://nginx:1@sha256:${'12'.repeat(32)} nginx:1@sha256:${'12'.repeat(32)}`,
  'oidc:alice@example.com',
  'auth:\n  userPassword: user-password\n',
  '--node-labels=example.com/token=ci-runner,rack=a',
  'password = $__env{DB}\nsecret_key = $__file{/etc/key}',
  'cd /a;PWD=/a; PWD=here; PASSWORD_FILE_2=a',
  'grep root /etc/passwd: x',
  'if [ "$password" = "changeme" ]',
  'PASSWORD=$(cat /run/password) TOKEN="$1" API_KEY=${API_KEY:-} PASS=`cat a`',
  'password: {{ .Values.password }}\ntoken: <your token>\npassword: ENC[AES256_GCM,data:a]\npassword: ""',
  '--token-auth-file=/etc/tokens.csv --tls-private-key /etc/tls.key --password-stdin --password --verbose',
  '--tls-secret=kube-system/webhook-cert imagePullSecret: registry-login-2',
  'automountServiceAccountToken: false\nmax_token=4096\neos_token="</s>"',
  'konvoy ALL=(ALL) NOPASSWD: ALL\npasswd: files systemd\nPasswordAuthentication no\nproxy_pass http://a;',
  'token = os.environ["TOKEN"]\nlogin(password=args.password, token=read_token())\npassword = password',
  'Give the password: it is asked for once. Use --password to set it, or a bearer token.',
  'docker run -u 1000:1000 -p 80:80 a; curl -u "$LOGIN" a; curl -u me:$PASSWORD a; mysql -u root -p db',
  'echo "$PASSWORD" | docker login --password-stdin',
  `--discovery-token-ca-cert-hash sha256:${'ab12'.repeat(16)}`,
])('%j is no credential', (text) => expect(redacted(text)).toBe(text));

test.each([
  ['a Secret with no value', secret({ data: { a: '', b: null }, stringData: { c: '{}' } })],
  ['a public certificate', secret({ data: { 'ca.crt': btoa(pem('CERTIFICATE')) } })],
  ['a public key', secret({ stringData: { known_hosts: 'example.com ssh-ed25519 AAAAC3Nz\n' } })],
  ['a variable', secret({ data: { a: '${A}' }, stringData: { password: '{{ .password }}' } })],
  ['a SOPS file', secret({ stringData: { password: 'ENC[AES256_GCM,data:a]', user: 'me' }, sops: { mac: 'a' } })],
  ['a SealedSecret', { kind: 'SealedSecret', spec: { encryptedData: { password: 'AgBy3i4OJSWK+PiTySYZZA==' } } }],
  [
    'a reference',
    { secretKey: 'ssh-privatekey', existingSecret: 'a', password: { secretKeyRef: { key: 'password' } } },
  ],
  ['a key that is named like its field', { userPassword: 'user-password', clientSecret: 'client_secret' }],
  ['a map of keys', { secretKeys: { userPassword: 'password' }, existingSecret: { token: 'runner-token' } }],
  ['a label', { labels: { 'example.com/token': 'ci-runner' }, matchLabels: { 'example.com/token': 'projected' } }],
  ['a file that is named like a password', { 'common-password': 'password required a.so\npassword required b.so\n' }],
  ['a line for the file of users', { path: '/etc/passwd', content: 'me:x:1000:1000::/home/me:/bin/sh\n' }],
  ['a digest', { annotations: { 'checksum/secret': 'ab12'.repeat(16) } }],
  ['the name of a key or a Secret', { privateKey: 'ssh-privatekey', cookieSecret: 'proxy-cookie' }],
  ['a path', { env: [{ name: 'PRIVATE_KEY', value: '/etc/tls/tls.key' }] }],
  ["a CRD's example", { kind: 'CustomResourceDefinition', description: 'Such as https://user:password@example.com' }],
])('%s is no secret', (_, json) => expect(fieldsIn(json)).toEqual([]));

test.each([
  ['data.a', secret({ data: { a: btoa(pem('CERTIFICATE') + pem('EC PRIVATE KEY')) } })],
  ['stringData.password', secret({ stringData: { password: 'left-open' }, sops: { mac: 'a' } })],
  ['users[0].passwd', { users: [{ passwd: 'a' }] }],
  ['aescbc.keys[0].secret', { aescbc: { keys: [{ name: 'a', secret: 'abcd' }] } }],
  ['password', { password: 'password' }],
  ['userPassword', { existingSecret: 'a', userPassword: 'my-user-password' }],
  ['secretKeys.userPassword', { secretKeys: { userPassword: M } }],
  ['labels["example.com/token"]', { labels: { 'example.com/token': M } }],
  ['annotations["example.com/token"]', { annotations: { 'example.com/token': 'open-sesame' } }],
  ['env[0].value', { env: [{ name: 'RABBITMQ_ERLANG_COOKIE', value: M }] }],
  ['files[0].content', { files: [{ path: '/etc/vault/token', content: `${M}\n` }] }],
  ['command', { command: ['sshpass', '-p', M] }],
])('%s is one', (field, json) => expect(fieldsIn(json)).toEqual([field]));

describe('settings beside credentials', () => {
  const argo = (stringData: object) =>
    secret({ metadata: { name: 'a', labels: { 'argocd.argoproj.io/secret-type': 'repository' } }, stringData });

  test.each<[object, ...string[]]>([
    [argo({ url: 'registry.example.com/charts', type: 'helm', enableOCI: 'true' })],
    [argo({ server: 'https://192.0.2.1', config: '{"tlsClientConfig":{"insecure":false}}' })],
    [argo({ url: 'https://git.example.com/a', password: 'hunter2' }), 'stringData.password'],
    [argo({ url: 'https://me:hunter2@git.example.com/a' }), 'stringData.url'],
    [argo({ config: '{"bearerToken":"k3j4h5g6f7d8s9a0"}' }), 'stringData.config'],
    [argo({ config: '{\n  "username": "me",\n  "password": "hunter2"\n}' }), 'stringData.config'],
    [secret({ stringData: { username: 'shop', password: '${PASSWORD}' } })],
    [secret({ stringData: { user: 'admin', password: 'CHANGE_ME', token: '<your-token>' } })],
    [
      secret({ stringData: { a: 'CHANGE_ME', b: 'changeme', c: 'CHANGE_ME2', d: '<k3j4h5g6>' } }),
      'stringData.b',
      'stringData.c',
      'stringData.d',
    ],
    [secret({ stringData: { 'values.yaml': 'auth:\n  token: "${TOKEN}"\nreplicas: 2\n' } })],
    [
      secret({ stringData: { a: 'token: ${TOKEN}\nseed: hunter2', b: 'token: ${TOKEN}\npin: 1234' } }),
      'stringData.a',
      'stringData.b',
    ],
    [{ env: [{ name: 'DB_PASSWORD', value: 'db-pass@azurekeyvault' }] }],
    [{ env: [{ name: 'DB_PASSWORD', value: 'db-pass@azure' }] }, 'env[0].value'],
    [secret({ stringData: { username: '${USER}', password: 'hunter2' } }), 'stringData.password'],
    [secret({ stringData: { key: 'op://vault/item/key', other: 'ref+vault://a/b#c' } })],
    [{ api_key: 'os.environ/API_KEY', command: ['etcd --initial-cluster-token etcd-cluster-1'] }],
  ])('%j', (json, ...fields) => expect(fieldsIn(json)).toEqual(fields));
});
