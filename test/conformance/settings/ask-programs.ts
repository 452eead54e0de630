import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { etcdBinary } from '../../support/boot/etcd';
import { ControlPlane, kubernetesBinary } from '../../support/control-plane';
import { freePorts } from '../../support/control-plane-processes';

/** The names that a release takes, by topic, in the form that src/kubernetes/settings/releases.ts describes. */
export type Answers = Record<string, string[]>;

const PROGRAMS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet'];
const words = (text: string) => text.trim().split(/\s+/);

// No program prints these names, so each is tried. They come from the source: look for MarkDeprecated and MarkHidden.
const HIDDEN_FLAGS: Record<string, string[]> = {
  'kube-apiserver': words(`apiserver-count audit-webhook-batch-initial-backoff cloud-config cloud-provider
    cloud-provider-gce-l7lb-src-cidrs cloud-provider-gce-lb-src-cidrs default-watch-cache-size enable-logs-handler
    kubelet-port kubelet-read-only-port`),
  'kube-controller-manager': words(`allow-untagged-cloud cloud-provider-gce-l7lb-src-cidrs
    cloud-provider-gce-lb-src-cidrs horizontal-pod-autoscaler-downscale-delay horizontal-pod-autoscaler-upscale-delay
    node-sync-period volume-host-allow-local-loopback volume-host-cidr-denylist`),
  'kube-scheduler': [],
  kubelet: words('iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes register-schedulable'),
  etcd: words(`config-file experimental-snapshot-catchup-entries cluster-active-size cluster-remove-delay
    cluster-sync-interval config force max-result-buffer max-retry-attempts peer-heartbeat-interval
    peer-election-timeout retry-interval snapshot v vv`),
};
const CONTROLLER_ALIASES = words(`attachdetach bootstrapsigner cloud-node-lifecycle clusterrole-aggregation cronjob
  csrapproving csrcleaner csrsigning daemonset deployment disruption endpoint endpointslice endpointslicemirroring
  ephemeral-volume garbagecollector horizontalpodautoscaling job legacy-service-account-token-cleaner namespace nodeipam
  nodelifecycle persistentvolume-binder persistentvolume-expander podgc pv-protection pvc-protection replicaset
  replicationcontroller resource-claim-controller resourcequota root-ca-cert-publisher route service serviceaccount
  serviceaccount-token statefulset storage-version-gc svm tokencleaner ttl ttl-after-finished`);
const KUBEADM_GATES = words('EtcdLearnerMode PublicKeysECDSA UpgradeAddonsBeforeControlPlane');

const TYPES: Record<string, string> = {
  '': 'bool',
  RuntimeDefault: 'bool',
  Level: 'int32',
  float32: 'float',
  strings: 'list',
  ...Object.fromEntries(words('duration float int int32 ip quantity uint').map((type) => [type, type])),
};

function run(binary: string, args: string[]): string {
  const { stdout, stderr, error } = spawnSync(binary, args, {
    encoding: 'utf8',
    env: {},
    timeout: 120_000,
    maxBuffer: 2 ** 26,
  });
  if (error) throw error;
  return stdout + stderr;
}

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found);

/** Finds a flag's type from the values that it takes. `stop` is a flag on which the program exits once it has parsed. */
function tried(binary: string, name: string, stop: string): string[] {
  const answer = (value: string) => run(binary, [`--${name}=${value}`, stop]);
  const takes = (value: string) => !/invalid (argument|(boolean )?value) "/.test(answer(value));
  if (/unknown flag|not defined/.test(answer('x'))) return [];
  const samples = { text: 'x', bool: 'true', duration: '1s', float: '1.5', int: '-1', uint: '1' };
  return [`${name}=${Object.entries(samples).find(([, value]) => takes(value))?.[0] ?? 'text'}`];
}

export function askEtcd(series: string): Answers {
  const binary = etcdBinary(series);
  const help = run(binary, ['--help']);
  const names = new Set([...matches(help, /^\s+--([a-z\d-]+)/gm), ...HIDDEN_FLAGS.etcd]);
  return {
    etcd: [...names].flatMap((name) => tried(binary, name, '--version')),
    'etcd-gates': listedGates(help).map(({ name, stage, isOn }) => gate(name, stage, isOn)),
  };
}

export async function askKubernetes(minor: string): Promise<Answers> {
  const helps = Object.fromEntries(PROGRAMS.map((name) => [name, run(kubernetesBinary(minor, name), ['--help'])]));
  const flagsOf = (program: string) => {
    const listed = [...helps[program].matchAll(/^ {2,6}(?:-\w, )?--([\w.-]+)(?: (\S+))? {2}/gm)];
    const hidden = HIDDEN_FLAGS[program].filter((name) => !listed.some(([, each]) => each === name));
    return [
      ...listed.map(([, name, type = '']) => `${name}=${TYPES[type] ?? 'text'}`),
      ...hidden.flatMap((name) => tried(kubernetesBinary(minor, program), name, '--help')),
    ];
  };
  const listAfter = (program: string, start: RegExp) =>
    matches(helps[program], new RegExp(`${start.source}((?:[\\w-]+, )+[\\w-]+)`, 'g')).flatMap((l) => l.split(', '));
  const plane = new ControlPlane({ minor });
  await plane.start();
  try {
    return {
      ...Object.fromEntries(PROGRAMS.map((program) => [program, flagsOf(program)])),
      gates: await gates(plane, helps),
      'kubeadm-gates': kubeadmGates(plane),
      'admission-plugins': listAfter('kube-apiserver', /list of admission plugins: /),
      'cipher-suites': listAfter('kube-apiserver', /(?:Preferred|Insecure) values: /),
      controllers: controllers(minor, listAfter('kube-controller-manager', /All controllers: /)),
      'api-versions': await apiVersions(plane),
    };
  } finally {
    await plane.stop();
  }
}

function gate(name: string, stage: string, isOn: boolean): string {
  return `${name}=${/^(ALPHA|BETA|locked)$/.test(stage) ? stage.toLowerCase() : 'open'}-${isOn ? 'on' : 'off'}`;
}

function listedGates(help: string) {
  return [...help.matchAll(/(\w+)=true\|false \((?:(\w+) - )?default=(\w+)\)/g)].map(([, name, stage, value]) => ({
    name,
    stage,
    isOn: value === 'true',
  }));
}

/** `--help` leaves out the stable gates, which the metrics have. To learn which are locked, each is set the other way. */
async function gates(plane: ControlPlane, helps: Record<string, string>): Promise<string[]> {
  const metrics = String((await plane.raw('GET', '/metrics')).body);
  const measured = [...metrics.matchAll(/^kubernetes_feature_enabled\{name="(\w+)",stage="(\w*)"\} (\d)/gm)].map(
    ([, name, stage, value]) => ({ name, stage, isOn: value === '1' }),
  );
  const all = new Map([...measured, ...Object.values(helps).flatMap(listedGates)].map((each) => [each.name, each]));
  const locked = new Set<string>();
  for (let more = true; more;) {
    const flipped = [...all.values()].flatMap(({ name, isOn }) => (locked.has(name) ? [] : `${name}=${!isOn}`));
    const answer = run(plane.binary('kubelet'), [`--feature-gates=${flipped.join()}`, '--config=/none']);
    const found = matches(answer, /cannot set feature gate (\w+) to \w+, feature is locked/g);
    for (const name of found) locked.add(name);
    more = found.length > 0;
  }
  const asTheyAre = `--feature-gates=${[...all.values()].map(({ name, isOn }) => `${name}=${isOn}`).join()}`;
  for (const program of PROGRAMS) {
    const answer = run(plane.binary(program), [asTheyAre, program === 'kubelet' ? '--config=/none' : '--version']);
    const [refusal] = /unrecognized feature gate.*|cannot set feature gate.*/.exec(answer) ?? [];
    if (refusal) throw new Error(`The table has one list of gates, but ${program} ${plane.minor} says: ${refusal}`);
  }
  return [...all.values()].map(({ name, stage, isOn }) => gate(name, locked.has(name) ? 'locked' : stage, isOn));
}

function kubeadmGates({ minor, folder }: ControlPlane): string[] {
  const kubeadm = kubernetesBinary(minor, 'kubeadm');
  const names = new Set([...listedGates(run(kubeadm, ['init', '--help'])).map(({ name }) => name), ...KUBEADM_GATES]);
  const apiVersion = 'kubeadm.k8s.io/v1beta3';
  const featureGates = Object.fromEntries([...names, 'None'].map((name) => [name, true]));
  const documents = [
    // With an address and a socket of its own, kubeadm does not look at this machine.
    {
      apiVersion,
      kind: 'InitConfiguration',
      localAPIEndpoint: { advertiseAddress: '192.0.2.11' },
      nodeRegistration: { name: 'node', criSocket: 'unix:///none.sock' },
    },
    { apiVersion, kind: 'ClusterConfiguration', kubernetesVersion: `v${minor}.0`, featureGates },
  ];
  const config = join(folder, 'kubeadm.yaml');
  writeFileSync(config, documents.map((each) => JSON.stringify(each)).join('\n---\n'));
  const answer = run(kubeadm, ['config', 'validate', `--config=${config}`]);
  const unknown = matches(answer, /(\w+) is not a valid feature name/g);
  if (!unknown.includes('None')) throw new Error(answer);
  return [...names].filter((name) => !unknown.includes(name));
}

function controllers(minor: string, listed: string[]): string[] {
  const names = [...listed, ...CONTROLLER_ALIASES];
  const answer = run(kubernetesBinary(minor, 'kube-controller-manager'), [`--controllers=${names.join()},none`]);
  const unknown = matches(answer, /"([\w-]+)\\?" is not in the list of known controllers/g);
  if (!unknown.includes('none')) throw new Error(answer);
  return names.filter((name) => !unknown.includes(name));
}

/** `runtime-config` takes versions that are no longer served. Those that the binary's types name are tried. */
async function apiVersions(plane: ControlPlane): Promise<string[]> {
  const binary = plane.binary('kube-apiserver');
  const packages = run('grep', ['-aoE', 'k8s\\.io/api/[a-z]+/v[0-9]+((alpha|beta)[0-9])?\\.', binary]);
  const groupsOf = (name: string) =>
    name === 'apiserverinternal'
      ? ['internal.apiserver.k8s.io']
      : ['', '.k8s.io', '.authorization.k8s.io', '.apiserver.k8s.io'].map((domain) => name + domain);
  let versions = [...new Set(words(packages))].flatMap((path) => {
    const [, , name, version] = path.slice(0, -1).split('/');
    return groupsOf(name).map((group) => `${group}/${version}`);
  });
  const [port] = await freePorts(1);
  const key = join(plane.folder, 'accounts.key');
  const own = words(`--etcd-servers=unix:///none --cert-dir=${plane.folder} --bind-address=127.0.0.1
    --advertise-address=127.0.0.1 --secure-port=${port} --service-account-issuer=test
    --service-account-key-file=${key} --service-account-signing-key-file=${key} --egress-selector-config-file=/none`);
  for (;;) {
    const answer = run(binary, [...own, `--runtime-config=${versions.join()}`]);
    const groups = /unknown api groups ([\w.,]+)/.exec(answer)?.[1].split(',') ?? [];
    const version = /group version (\S+) that has not been registered/.exec(answer)?.[1];
    const kept = versions.filter((each) => each !== version && !groups.includes(each.split('/')[0]));
    if (kept.length === versions.length && !answer.includes('egress')) throw new Error(answer);
    if (kept.length === versions.length) break;
    versions = kept;
  }
  // Two servers inside the API server have these, and their types are in other packages.
  return [
    ...versions,
    ...['apiextensions', 'apiregistration'].flatMap((n) => [`${n}.k8s.io/v1`, `${n}.k8s.io/v1beta1`]),
  ];
}
