import fc from 'fast-check';
import { dump } from 'js-yaml';
import { type Component, etcdSeries, kubernetesRelease, namesIn, type Topic } from '../../../src/kubernetes/settings';

/** A change to the settings of one program. It is made from the programs' names, and never from our rows. */
export interface Mutation {
  readonly kind: 'name' | 'value' | 'pair' | 'gate' | 'list' | 'file';
  readonly component: Component;
  readonly flags: Readonly<Record<string, string>>;
  readonly files?: Readonly<Record<string, string>>;
}

type Pick = <T>(items: readonly T[]) => T;
const words = (text: string) => text.trim().split(/\s+/);

/** Flags that print and exit, or that take a program away from where the test and the other programs reach it. */
const WIRING =
  /^(help|version|write-config-to|master|provider-id|name|data-dir|wal-dir|force-new-cluster|proxy|root-dir|cert-dir|etcd-servers|etcd-prefix|secure-port|anonymous-auth|authorization-always-allow-paths|controllers)$|address$|urls$|kubeconfig$|^initial-cluster|^discovery/;
/** The kubelet reads these only after it has reached a container runtime, and the test has none. */
const LATE =
  /^(cloud-provider|eviction-|cpu-manager-|memory-manager-|(kube|system|qos)-reserved$|reserved-memory|node-ip|container-log-max-size|sync-frequency|container-runtime-endpoint|container-log-max-files|topology-manager-policy-options)/;
/** Flags that name a path, which the mutations of files cover. */
const PATH = /file$|config$|-path$|-dir$|manifest$|authority$|certificate$|-key$|filepath|cacert$|-cert$/;

const VALUES: Record<string, string[]> = {
  bool: words('true false false true 0 True yes'),
  duration: words('30s 5m 1h 24h 0s 30 7d -1m'),
  float: words('0 0.001 0.5 20 -1 10%'),
  int: words('0 1 10 100 2000 100000 -1 1.5 8Gi'),
  ip: words('127.0.0.1 localhost'),
  quantity: words('0 1Mi 1MB'),
  list: ['', 'a', 'a,b'],
  text: ['', 'a', 'none', 'true', '10'],
};

/** Settings that guides recommend, each with the slips that people make in it. `|` stands between the values. */
const SETTINGS: Record<Component, string[]> = {
  'kube-apiserver': [
    'oidc-issuer-url=https://id.example.com|http://id.example.com|id.example.com oidc-client-id=kubernetes|',
    'oidc-issuer-url=https://id.example.com oidc-client-id=k oidc-signing-algs=RS256,ES256|HS256|rs256',
    'oidc-username-claim=email oidc-groups-claim=groups',
    'audit-log-path=- audit-log-mode=batch|blocking|async audit-log-maxage=30|-1 audit-log-format=json|yaml',
    'authorization-mode=Node,RBAC|RBAC,Node|Node,Rbac|Node,RBAC,Webhook|Node,RBAC,RBAC',
    'tls-min-version=VersionTLS12|VersionTLS13|TLS1.2',
    'tls-cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256|ECDHE-ECDSA-AES128-GCM-SHA256',
    'service-node-port-range=20000-32767|80-65535|30000:32767|32767-30000',
    'service-account-max-token-expiration=24h|30m',
    'watch-cache-sizes=secrets#0|secrets=0',
    'cors-allowed-origins=//example\\.com$|.*|*',
  ],
  'kube-controller-manager': [
    'node-cidr-mask-size=24|26|8|40',
    'node-cidr-mask-size-ipv4=25|12 node-cidr-mask-size-ipv6=0|64',
    'leader-elect-lease-duration=60s|10s leader-elect-renew-deadline=8s|40s',
    'cloud-provider=external|vmware',
    'controllers=*,bootstrapsigner,tokencleaner|*,-ttl|*,-node-ipam',
  ],
  'kube-scheduler': [
    'leader-elect-resource-lock=leases|endpoints|configmapsleases',
    'leader-elect-retry-period=4s|9s',
    'logging-format=json|text|JSON',
  ],
  etcd: [
    'heartbeat-interval=100|250|500 election-timeout=1000|2500|60000',
    'auto-compaction-mode=periodic|revision|daily auto-compaction-retention=8|1h|1d',
    'cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256|AES128-SHA tls-min-version=TLS1.2|TLS1.3|VersionTLS12',
    'log-level=warn|verbose metrics=basic|extensive',
  ],
  kubelet: [
    'image-gc-high-threshold=70|90|110 image-gc-low-threshold=50|80',
    'topology-manager-policy=best-effort|single-numa topology-manager-scope=pod|node',
    'enforce-node-allocatable=pods|none|pods,kube-reserved|pods,none',
    'reserved-cpus=0|0-1|1-0|0..1',
    'register-with-taints=a=b:NoSchedule|a:NoExecute|a=b:noschedule',
    'node-labels=a=b|a|node-role.kubernetes.io/worker=',
  ],
};

const CONFIG = 'apiserver.config.k8s.io';
const KEY = Buffer.alloc(32, 1).toString('base64');
const FILES: Record<string, object> = {
  'audit-policy-file': {
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    omitStages: ['RequestReceived'],
    rules: [{ level: 'Metadata', resources: [{ group: 'apps', resources: ['deployments'] }] }],
  },
  'admission-control-config-file': {
    apiVersion: `${CONFIG}/v1`,
    kind: 'AdmissionConfiguration',
    plugins: [
      {
        name: 'PodSecurity',
        configuration: {
          apiVersion: 'pod-security.admission.config.k8s.io/v1',
          kind: 'PodSecurityConfiguration',
          defaults: { enforce: 'baseline', 'enforce-version': 'latest' },
        },
      },
    ],
  },
  'authentication-config': {
    apiVersion: `${CONFIG}/v1beta1`,
    kind: 'AuthenticationConfiguration',
    jwt: [
      {
        issuer: { url: 'https://id.example.com', audiences: ['kubernetes'] },
        claimMappings: { username: { claim: 'email', prefix: '' } },
      },
    ],
  },
  'encryption-provider-config': {
    apiVersion: `${CONFIG}/v1`,
    kind: 'EncryptionConfiguration',
    resources: [{ resources: ['podtemplates'], providers: [{ aescbc: { keys: [{ name: 'a', secret: KEY }] } }] }],
  },
};

/** Drops one letter from the middle. */
const slip = (word: string) => word.slice(0, word.length >> 1) + word.slice((word.length >> 1) + 1);

function places(value: any): [holder: any, key: string][] {
  if (typeof value !== 'object') return [];
  return Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...places(value[key])]);
}

function fileMutation(pick: Pick): Mutation {
  const flag = pick(Object.keys(FILES));
  const document = JSON.parse(JSON.stringify(FILES[flag]));
  const [holder, key] = pick(places(document).filter(([each]) => !Array.isArray(each)));
  const path = `/etc/kubernetes/pki/${flag}.yaml`;
  const edit = pick(words('none drop key value value absent unmounted other'));
  if (edit === 'key') holder[slip(key)] = holder[key];
  if (edit === 'key' || edit === 'drop') delete holder[key];
  if (edit === 'value') holder[key] = typeof holder[key] === 'string' ? slip(holder[key]) : 'a';
  const written = edit === 'unmounted' ? `/etc/${flag}.yaml` : path;
  const files = edit === 'absent' ? {} : { [written]: dump(edit === 'other' ? pick(Object.values(FILES)) : document) };
  return { kind: 'file', component: 'kube-apiserver', flags: { [flag]: written }, files };
}

function mutation(minor: number, pick: Pick): Mutation {
  const kind = pick(words('name value value value value pair pair gate gate list file')) as Mutation['kind'];
  if (kind === 'file') return fileMutation(pick);
  const often: Component[] = ['kube-apiserver', 'kubelet', 'kube-controller-manager'];
  const component: Component = pick([
    ...often,
    ...often,
    'kube-scheduler',
    ...(kind === 'gate' ? [] : ['etcd' as const]),
  ]);
  const names = (topic: Topic, of = minor) =>
    namesIn(topic === 'etcd' ? { name: etcdSeries(of)!, isRead: false } : kubernetesRelease(of)!, topic);
  const anyOf = (topic: Topic) => pick([...names(topic, pick([minor, 30, 32, 34, 36])).keys()]);
  const maybeSlip = (word: string) => pick([word, word, word, word, slip(word)]);

  if (kind === 'gate') {
    const gate = maybeSlip(anyOf('gates'));
    return { kind, component, flags: { 'feature-gates': `${gate}=${pick(['true', 'false'])}` } };
  }
  if (kind === 'list') {
    const flags = pick<Record<string, string>>([
      {
        'enable-admission-plugins': `NodeRestriction,${maybeSlip(anyOf('admission-plugins').replace('Deny', 'Admit'))}`,
      },
      { 'disable-admission-plugins': maybeSlip(anyOf('admission-plugins')) },
      { 'runtime-config': `${anyOf('api-versions').replace(/v1$/, pick(['v1', 'v1beta1', 'v2']))}=true` },
    ]);
    return { kind, component: 'kube-apiserver', flags };
  }
  if (kind === 'pair') {
    const pairs = words(pick(SETTINGS[component])).map((word) => word.split(/=(.*)/, 2));
    return { kind, component, flags: Object.fromEntries(pairs.map(([name, all]) => [name, pick(all.split('|'))])) };
  }
  const own = [...names(component, kind === 'name' ? pick([30, 34, 36]) : minor)].filter(
    ([name]) => !WIRING.test(name) && !PATH.test(name) && !(component === 'kubelet' && LATE.test(name)),
  );
  const [name, type] = pick(own);
  const values = VALUES[type] ?? VALUES.int;
  if (kind === 'value') return { kind, component, flags: { [name]: pick(values) } };
  const absent = own.filter(([each]) => !names(component).has(each)).map(([each]) => each);
  const written = pick([slip(name), name.replaceAll('-', '_'), `enable-${name}`, pick([slip(name), ...absent])]);
  return { kind, component, flags: { [written]: values[0] } };
}

/** Distinct mutations. A larger count begins with those of a smaller one. */
export function mutations(minor: number, count: number, seed: number): Mutation[] {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: seed + minor, numRuns: count * 40 });
  let next = 0;
  const pick: Pick = (items) => items[numbers[next++] % items.length];
  const found = new Map<string, Mutation>();
  while (found.size < count) {
    const each = mutation(minor, pick);
    found.set(JSON.stringify([each.component, each.flags, each.files]), each);
  }
  return [...found.values()];
}
