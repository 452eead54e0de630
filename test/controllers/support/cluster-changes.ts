// A small cluster's program, and the kinds of change that a user can make to it.
import { type ApiObject, Duration, JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import { Checks, ClusterApiVersion, DeletionOrder, NodeFile } from '../../../src';
import { put } from '../../../src/manifests/canonical/edit';
import { addCluster, hostsNamed } from '../../support/fleet';

export interface Program {
  readonly name: string;
  v1beta2: boolean;
  minor: number;
  patch: number;
  workerVersion?: string;
  workers: number;
  spares: number;
  stackedEtcd?: boolean;
  /** Props, by their place: `controlPlane.schedulerArgs`. */
  props: Record<string, unknown>;
  /** Fields of the control plane's kubeadm spec, and of the pool's spec, that have no prop. */
  kubeadm: Record<string, unknown>;
  pool: Record<string, unknown>;
}

/** One machine in the control plane and one or two workers, since each costs processor time. */
export function build(scope: Construct, program: Program): void {
  const { name, v1beta2, minor, patch, workerVersion, workers, spares, stackedEtcd } = program;
  const props: any = { stack: {}, controlPlane: {}, pool: {} };
  for (const [field, value] of Object.entries(program.props)) put(props, field, value);
  const externalEtcd = stackedEtcd ? undefined : { endpoints: ['https://192.0.2.5:2379'] };
  const stack = addCluster(scope, name, {
    kubernetesVersion: `1.${minor}.${patch}`,
    workerKubernetesVersion: workerVersion,
    clusterApiVersion: v1beta2 ? ClusterApiVersion.V1BETA2 : ClusterApiVersion.V1BETA1,
    ...props.stack,
    controlPlane: { hosts: hostsNamed(`${name}-master`, 2), externalEtcd, ...props.controlPlane },
  });
  const pool = stack.addWorkerPool('general', { hosts: hostsNamed(name, workers + spares), spares, ...props.pool });
  setFields(stack.controlPlane.kubeadmControlPlane, 'kubeadmConfigSpec.', program.kubeadm);
  setFields(pool.machineDeployment, '', program.pool);
  Checks.of(stack).suppress('version-skew', 'The server is to judge it.');
}

function setFields(object: ApiObject, prefix: string, fields: Record<string, unknown>): void {
  const spec = structuredClone(object.toJson().spec);
  for (const [field, value] of Object.entries(fields)) put(spec, prefix + field, value);
  object.addJsonPatch(JsonPatch.replace('/spec', JSON.parse(JSON.stringify(spec))));
}

type Step = (program: Program) => unknown;

/** A setting that comes and goes. A cluster can start with it, so that its first change is a removal. */
const toggle =
  (place: 'props' | 'kubeadm' | 'pool', field: string, value: unknown): Step =>
  (program) =>
    (program[place][field] = program[place][field] === undefined ? value : undefined);

export const SETTINGS: Record<string, Step> = {
  'API server flag': toggle('props', 'controlPlane.apiServerArgs', { profiling: 'false' }),
  'scheduler flag': toggle('props', 'controlPlane.schedulerArgs', { profiling: 'false' }),
  'controller manager flag': toggle('props', 'controlPlane.controllerManagerArgs', { profiling: 'false' }),
  'audit log': toggle('props', 'controlPlane.auditLog', {}),
  'control plane role': toggle('props', 'controlPlane.nodeLabels', { 'node-role.kubernetes.io/edge': '' }),
  'control plane drain timeout': toggle('props', 'controlPlane.drainTimeout', Duration.minutes(5)),
  'control plane overrides': toggle('props', 'controlPlane.overrides', { secretName: 'overrides' }),
  'file on every host': toggle('props', 'stack.files', [NodeFile.fromText('/etc/motd', '  \x1b[1mHello\n')]),
  'cluster label': toggle('props', 'stack.clusterLabels', { tier: 'gold' }),
  'worker flag': toggle('props', 'pool.kubeletArgs', { 'max-pods': '200' }),
  'worker taint': toggle('props', 'pool.taints', [{ key: 'example.com/special' }]),
  'worker role': toggle('props', 'pool.nodeLabels', { 'node-role.kubernetes.io/batch': '' }),
  'deletion order': toggle('props', 'pool.deletionOrder', DeletionOrder.OLDEST),
  'health check': toggle('props', 'pool.healthCheck', {}),
  'failure domain': toggle('pool', 'template.spec.failureDomain', 'rack-1'),
  discovery: toggle('kubeadm', 'joinConfiguration.discovery.bootstrapToken.apiServerEndpoint', 'a.example.com:6443'),
  'join phases': toggle('kubeadm', 'joinConfiguration.skipPhases', ['preflight']),
  'init phases': toggle('kubeadm', 'initConfiguration.skipPhases', ['addon/kube-proxy']),
};

const CLUSTER = 'clusterConfiguration';
const dns =
  (tag?: string): Step =>
  (program) =>
    (program.kubeadm[`${CLUSTER}.dns.imageTag`] = tag);
const now = () => new Date().toISOString().replace(/\.\d+/, '');
const rolloutAfter = (group: string): Step[] => [
  ({ props }) => (props[`${group}.rolloutAfter`] = '2999-01-01T00:00:00Z'),
  ({ props }) => (props[`${group}.rolloutAfter`] = now()),
];
const strategy = ({ v1beta2 }: Program) => (v1beta2 ? 'rollout.strategy' : 'strategy');
const inBothVersions = (older: Record<string, unknown>, newer: Record<string, unknown>): Step[] => [
  ({ kubeadm, v1beta2 }) => Object.assign(kubeadm, v1beta2 ? newer : older),
  ({ kubeadm }) => Object.keys({ ...older, ...newer }).forEach((field) => delete kubeadm[field]),
];
const flags =
  (...names: string[]): Step =>
  ({ kubeadm, v1beta2 }) =>
    (kubeadm[`${CLUSTER}.scheduler.extraArgs`] = v1beta2
      ? names.map((name) => ({ name, value: '50' }))
      : Object.fromEntries(names.map((name) => [name, '50'])));
const COMPONENT_TIMEOUT = 'timeouts.controlPlaneComponentHealthCheckSeconds';

/** Each kind is one change, or a few in a row. The cluster is whole again after each. */
export const CHANGES: Record<string, Step[]> = {
  ...Object.fromEntries(Object.entries(SETTINGS).map(([name, step]) => [name, [step]])),
  'patch upgrade': [(program) => program.patch++],
  'minor upgrade': [(program) => program.minor++],
  scaling: [(program) => (program.workers = 3 - program.workers)],
  'API version': [(program) => (program.v1beta2 = !program.v1beta2)],
  'kind of etcd': [(program) => (program.stackedEtcd = true)],
  'certificates folder': [toggle('kubeadm', `${CLUSTER}.certificatesDir`, '/etc/pki')],
  'field of one version': [
    ({ kubeadm, v1beta2 }) =>
      (kubeadm[`${CLUSTER}.${v1beta2 ? 'caCertificateValidityPeriodDays' : 'networking.dnsDomain'}`] = v1beta2
        ? 4000
        : 'a.example.com'),
    ({ kubeadm }) => delete kubeadm[`${CLUSTER}.networking.dnsDomain`],
  ],
  CoreDNS: [dns('v1.11.4'), dns('v1.10.1'), dns('v1.12.0'), dns()],
  'control plane rolloutAfter': rolloutAfter('controlPlane'),
  'pool rolloutAfter': rolloutAfter('pool'),
  OnDelete: [
    (program) => (program.pool[strategy(program)] = { type: 'OnDelete' }),
    toggle('props', 'pool.preKubeadmCommands', ['true']),
    (program) => delete program.pool[strategy(program)],
  ],
  'component timeout': inBothVersions(
    { [`${CLUSTER}.apiServer.timeoutForControlPlane`]: '5m0s' },
    { [`initConfiguration.${COMPONENT_TIMEOUT}`]: 300, [`joinConfiguration.${COMPONENT_TIMEOUT}`]: 300 },
  ),
  'order of flags': [
    flags('kube-api-burst', 'kube-api-qps'),
    flags('kube-api-qps', 'kube-api-burst'),
    ({ kubeadm }) => delete kubeadm[`${CLUSTER}.scheduler.extraArgs`],
  ],
};

/** These leave a cluster stuck, so one of them ends each history. */
export const LAST_CHANGES: Record<string, Step> = {
  'skipped minor': (program) => (program.minor += 2),
  'narrower selector': ({ pool }) =>
    Object.assign(pool, { 'selector.matchLabels.tier': 'a', 'template.metadata.labels.tier': 'a' }),
  'workers ahead': (program) => (program.workerVersion = `1.${program.minor + 1}.0`),
};
