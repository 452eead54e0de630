// The assembly lists the props of a cluster, so a new one fails here until the plan's tables decide what it does.
import { readFileSync } from 'node:fs';
import { Duration, Size } from 'cdk8s';
import * as lib from '../../src';
import { changesBetween, cluster } from '../support/plan';
import { scratchFile } from '../support/scratch';
import { hosts } from '../support/stack';

const { types } = JSON.parse(readFileSync(require.resolve('../../.jsii'), 'utf8'));
const typeNamed = (name: string) => ({ fqn: `cdk8s-preprovisioned.${name}` });
const propsOf = (fqn = ''): any[] =>
  types[fqn]?.datatype ? [...(types[fqn].properties ?? []), ...(types[fqn].interfaces ?? []).flatMap(propsOf)] : [];

/** What adding, changing and removing each prop is. A `!` marks a rollout with a risk, and `-` no change. */
const DECISIONS: Record<string, string> = {
  '- - -': `dynamicResourceAllocation`,
  '- destructive -': `endpoint`,
  '- risk -': `spares`,
  '- rollout -': `kubernetesVersion`,
  '- rollout! -': `apiServerVolumes.mountPath podSecurity.audit podSecurity.enforce
    podSecurity.warn proxy.httpUrl taints.effect`,
  '- safe -': `clusterApiVersion hosts`,
  'destructive destructive destructive': `clusterName namespace objectName podCidrs serviceCidrs serviceDomain`,
  'rejected rollout! rejected': `externalEtcd.endpoints`,
  'risk risk risk': `paused ssh.port ssh.user`,
  'risk risk safe': `healthCheck.maxUnhealthy`,
  'risk safe safe': `replicas`,
  'rollout rollout rollout': `apiServerArgs auditLog.maxAge auditLog.maxFiles auditLog.maxSize
    certificateValidity controllerManagerArgs etcdArgs kubeletArgs
    kubeletConfig.evictionHard kubeletConfig.imageGcHighThresholdPercent
    kubeletConfig.imageGcLowThresholdPercent kubeletConfig.kubeReserved
    kubeletConfig.podPidsLimit
    kubeletConfig.shutdownGracePeriod kubeletConfig.shutdownGracePeriodCriticalPods
    kubeletConfig.systemReserved pool.kubernetesVersion schedulerArgs
    workerKubernetesVersion`,
  'rollout rollout safe': `renewCertificatesBefore rolloutAfter`,
  'rollout rollout! destructive': `encryptionAtRest.secretName`,
  'rollout rollout! rollout!': `apiServerVolumes.hostPath apiServerVolumes.name certificateNames draFeatures
    nodeLabels oidc.caCertificate oidc.clientId oidc.groupsClaim oidc.issuerUrl
    registryMirrors.url`,
  'rollout! rollout rollout': `featureGates kubeletConfig.maxPods`,
  'rollout! rollout! rollout': `taints.key`,
  'rollout! rollout! rollout!': `apiServerVolumes.readOnly auditLog.policyFile encryptionAtRest.key
    externalEtcd.caPath externalEtcd.certificatePath externalEtcd.keyPath files
    imageRepository inventoryName kubeProxy kubeletConfig.cpuManagerPolicy
    kubeletConfig.reservedSystemCpus kubeletConfig.topologyManagerPolicy
    kubeletConfig.topologyManagerScope oidc.usernameClaim overrides.revision
    overrides.secretName podSecurity.exemptNamespaces postKubeadmCommands
    preKubeadmCommands proxy.noProxy proxy.url registryMirrors.caFile
    registryMirrors.registry taints.value`,
  'safe safe risk': `healthCheck.startupTimeout healthCheck.unhealthyTimeout`,
  'safe safe safe': `clusterLabels deletionOrder drainTimeout labels maxSurge maxUnavailable minReady
    network nkp nodeDeletionTimeout sharedAs ssh.privateKeySecretName volumeDetachTimeout`,
};

/** They say where objects go, and how they are named or guarded. The tests of trees and of templates cover them. */
const NOT_OF_FIELDS =
  /^(delivery|management|olm|selfManaged|createNamespace|(pool\.)?allowPrune)$|ssh\.privateKey$|TemplateName$/;

const pem = (text: string) => `-----BEGIN CERTIFICATE-----\n${text}\n-----END CERTIFICATE-----\n`;

/** Two values, where those made up from a prop's type would mean nothing. The first pattern decides. */
const SAMPLES: [RegExp, ...unknown[]][] = [
  [/^kubernetesVersion$/, '1.34.3', '1.34.4'],
  [/[kK]ubernetesVersion$/, '1.34.1', '1.34.2'],
  [/^endpoint$/, ...[9, 10].map((byte) => lib.ControlPlaneEndpoint.loadBalancer(`192.0.2.${byte}`))],
  [/^controlPlane\.hosts$/, hosts(11, 12, 13, 14), hosts(11, 12, 13, 14, 15)],
  [/^pool\.hosts$/, hosts(21, 22, 23), hosts(21, 22, 23, 24)],
  [/^nkp$/, lib.NkpRelease.of('2.17'), lib.NkpRelease.of('2.18')],
  [/replicas$/, 1, 3],
  [/(maxSurge|spares)$/, 0, 1],
  [/Cidrs$/, ['172.20.0.0/16'], ['172.21.0.0/16']],
  [/rolloutAfter$/, '2998-01-01T00:00:00Z', '2999-01-01T00:00:00Z'],
  [/etcdArgs$/, { 'log-level': 'warn' }, { 'log-level': 'error' }],
  [/Args$/, { v: '2' }, { v: '3' }],
  [/featureGates$/, { ContextualLogging: false }, { ContextualLogging: true }],
  [/draFeatures$/, [lib.DraFeature.DEVICE_TAINTS], [lib.DraFeature.PARTITIONABLE_DEVICES]],
  [/files$/, ...['a\n', 'b\n'].map((text) => [lib.NodeFile.fromText('/etc/a', text)])],
  [/File$/, ...['a', 'b'].map((text) => scratchFile(text, pem(text)))],
  [/caCertificate$/, pem('a'), pem('b')],
  [/[uU]rl$/, 'https://a.example.com', 'https://b.example.com'],
  [/Path$/, '/etc/a', '/etc/b'],
];

function samplesOf(path: string, type: any): any[] {
  const given = SAMPLES.find(([pattern]) => pattern.test(path));
  if (given) return given.slice(1);
  const { kind, elementtype } = type.collection ?? {};
  if (kind) return samplesOf(path, elementtype).map((value) => (kind === 'map' ? { a: value } : [value]));
  if (types[type.fqn]?.kind === 'enum') return Object.values((lib as any)[types[type.fqn].name]).slice(0, 2);
  const samples = {
    string: ['a', 'b'],
    number: [50, 60],
    boolean: [true, false],
    'cdk8s.Duration': [Duration.days(200), Duration.days(300)],
    'cdk8s.Size': [Size.gibibytes(1), Size.gibibytes(2)],
  }[(type.primitive ?? type.fqn) as string];
  if (!samples) throw new Error(`${path} needs a row in SAMPLES.`);
  return samples;
}

interface Leaf {
  path: string;
  /** A value of the outermost struct without the prop, and with each sample. */
  values: any[];
}

/** Each prop below a struct. Where one is required, it comes and goes with the struct that holds it. */
function leavesOf(path: string, type: any): Leaf[] {
  const isList = type.collection?.kind === 'array';
  const props = propsOf((isList ? type.collection.elementtype : type).fqn);
  if (NOT_OF_FIELDS.test(path)) return [];
  if (props.length === 0) return [{ path, values: [undefined, ...samplesOf(path, type)] }];
  const below = (prop: any) => leavesOf([path, prop.name].filter(Boolean).join('.'), prop.type);
  const required = props.filter(({ optional }) => !optional);
  const base = Object.fromEntries(
    required.map((prop) => [prop.name, below(prop).find(({ values }) => values[0] === undefined)?.values[1] ?? 'a']),
  );
  const struct = (prop: any, value: unknown) => {
    if (value === undefined && !prop.optional) return undefined;
    return isList ? [{ ...base, [prop.name]: value }] : { ...base, [prop.name]: value };
  };
  return props.flatMap((prop) =>
    below(prop).map((leaf) => ({ ...leaf, values: leaf.values.map((value) => struct(prop, value)) })),
  );
}

const STACK = leavesOf('', typeNamed('PreprovisionedClusterStackProps'));
const clusterApiVersion = lib.ClusterApiVersion.V1BETA2;
const ssh = { user: 'konvoy' };
const LEAVES = [
  ...STACK.map(({ path, values }) => ({
    path,
    sides: values.map(
      (props) => props && (() => cluster({ clusterApiVersion, ...props, ssh: { ...ssh, ...props.ssh } })),
    ),
  })),
  ...leavesOf('pool', typeNamed('WorkerPoolOptions')).map(({ path, values }) => ({
    path,
    sides: values.map((pool) => pool && (() => cluster({ clusterApiVersion }, pool))),
  })),
];

/** A row need not say where a prop is, if it does the same on the stack, the control plane and a pool. */
const decisionOf = (path: string) =>
  [path, path.replace(/^(pool|controlPlane)\./, '')]
    .map((name) => Object.keys(DECISIONS).find((decision) => DECISIONS[decision].split(/\s+/).includes(name)))
    .find(Boolean);

test('the props are found', () => expect(LEAVES.length).toBeGreaterThan(100));

test.each(LEAVES)('$path has a decision', ({ path, sides }) => {
  const [without, first, second] = sides.map((side) => side?.());
  const plans = [
    [without, first],
    [first, second],
    [first, without],
  ].map(([before, after]) => (before && after ? changesBetween(before, after) : []));
  const risks = plans.flat().flatMap((change) => change.risks);
  const words = plans.map((changes) => {
    const impact = changes[0]?.impact ?? '-';
    return impact === 'rollout' && changes.some((change) => change.risks.length > 0) ? 'rollout!' : impact;
  });
  expect(risks.filter(({ id }) => id === 'unjudged-change')).toEqual([]);
  expect(words.join(' ')).toBe(decisionOf(path));
});
