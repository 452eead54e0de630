import { stepsOf } from '../../../src/support/fields';
import { sample, SAMPLES, withValue } from '../../support/built-in-samples';

// Each case changes a valid sample, and says what is found on Kubernetes 1.34. The conformance tests send the same
// objects to the server, which must refuse just those with an error.

type Case = [kind: string, changes: Record<string, unknown>, finding: string];

const P = 'spec.template.spec';
const C = `${P}.containers[0]`;
const SCHEMA = 'spec.versions[0].schema.openAPIV3Schema.properties.size';
const BACKEND = 'spec.rules[0].http.paths[0].backend.service';
const GPU = '["example.com/gpu"]';

/** One change, which the rule reports at that field or, with `at`, at another. No rule means that it passes. */
const set = (kind: string, field: string, value: unknown, rule = '', at = field): Case => [
  kind,
  { [field]: value },
  rule && `${rule} ${at}`,
];
const inContainer = (field: string, value: unknown, rule = '', at = field) =>
  set('Deployment', `${C}.${field}`, value, rule, `${C}.${at}`);
const secured = (level: string, field: string, value: unknown, at: string | false = field): Case => [
  'Pod',
  { 'metadata.namespace': level, [`spec.${field}`]: value },
  at ? `pod-security spec.${at}` : '',
];
const labelled = (name: string, value: string, rule = ''): Case =>
  set('Namespace', `metadata.labels["pod-security.kubernetes.io/${name}"]`, value, rule);
const tolerating = (toleration: object, at = '') =>
  set('Deployment', `${P}.tolerations`, [toleration], at && 'invalid-placement', `${P}.tolerations[0].${at}`);
const OWN = 'containers[0].securityContext';
const sidecar = { name: 'side', image: 'registry.example.com/side:1', readinessProbe: { tcpSocket: { port: 80 } } };

const CASES: Case[] = [
  ...Object.keys(SAMPLES).map((kind): Case => [kind, {}, '']),

  // Names and types
  inContainer('imagePulPolicy', 'Always', 'unknown-field'),
  inContainer('bogus', null, 'unknown-field'),
  inContainer('args', null),
  inContainer('args', [null]),
  inContainer('ports[1]', null, 'missing-field', 'ports[1].containerPort'),
  inContainer('args', [1], 'wrong-type', 'args[0]'),
  inContainer('env[0].value', true, 'wrong-type'),
  inContainer('image', undefined, 'missing-field'),
  inContainer('imagePullPolicy', ''),
  inContainer('ports[0].protocol', 'tcp', 'invalid-value'),
  ['Deployment', { [`${C}.image`]: undefined, [`${C}.imag`]: 'web' }, `unknown-field ${C}.imag`],
  set('Deployment', 'spec', undefined, 'missing-field'),
  set('Deployment', 'spec.replicas', '2', 'wrong-type'),
  set('Deployment', 'spec.replicas', 1.5, 'wrong-type'),
  set('Deployment', 'spec.replicas', 2 ** 31, 'invalid-value'),
  set('Deployment', 'spec.template.metadata.creationTimestamp', null),
  set('Deployment', `${P}.workloadRef`, { name: 'a' }, 'unknown-field'),
  set('DaemonSet', 'status', {}),
  set('DaemonSet', 'status.ready', 1, 'unknown-field'),
  set('Pod', 'status.conditions', [{}]),
  set('PodDisruptionBudget', 'spec.minAvailable', '1', 'invalid-value'),
  set('PodDisruptionBudget', 'spec.minAvailable', '50%'),
  set('PriorityClass', 'value', undefined),
  set('Lease', 'spec.renewTime', '2030-01-31T12:00:00Z', 'invalid-value'),
  set('Lease', 'spec.renewTime', '2030-01-31T12:00:00.000000Z'),
  set('ValidatingWebhookConfiguration', 'webhooks[0].clientConfig.caBundle', 'not base64', 'invalid-value'),
  set('ValidatingWebhookConfiguration', 'webhooks[0].clientConfig.caBundle', []),
  set('CustomResourceDefinition', `${SCHEMA}.maxItem`, 1, 'unknown-field'),
  set('CustomResourceDefinition', `${SCHEMA}.items.patern`, 'a', 'warning unknown-field'),
  set('CustomResourceDefinition', `${SCHEMA}.items.maxLength`, '1', 'wrong-type'),
  set('CronJob', 'apiVersion', 'batch/v1beta1', 'unknown-version'),
  set('Ingress', 'apiVersion', 'extensions/v1beta1', 'unknown-version'),
  set('Deployment', 'apiVersion', 'apps/v2', 'unknown-version'),
  set('Deployment', 'apiVersion', 'v1', 'unknown-kind'),

  // Selectors
  set('Deployment', 'spec.selector.matchLabels.app', 'wep', 'selector-misses-pods'),
  set('DaemonSet', 'spec.selector', undefined, 'selector-misses-pods'),
  set('StatefulSet', 'spec.selector', {}, 'selector-misses-pods'),
  set('Deployment', 'spec.template.metadata.labels.tier', 'a b', 'selector-misses-pods'),
  set(
    'ReplicaSet',
    'spec.selector.matchExpressions[0].operator',
    'NotIn',
    'selector-misses-pods',
    'spec.selector.matchExpressions[0]',
  ),
  set('ReplicationController', 'spec.selector.app', 'wep', 'selector-misses-pods'),
  set('ReplicationController', 'spec.selector', undefined),

  // Mounts
  inContainer('volumeMounts[0].name', 'data', 'invalid-mount'),
  set('StatefulSet', `${C}.volumeMounts[0].name`, 'data'),
  inContainer('volumeMounts[1].mountPath', '/cache', 'invalid-mount'),
  inContainer('volumeMounts[1].subPath', 'a/../b', 'invalid-mount'),
  inContainer('volumeMounts[1].subPath', 'a..b'),
  set('Deployment', `${P}.volumes[2].name`, 'cache', 'invalid-mount'),
  set('Deployment', `${P}.volumes[2].name`, 'scratch'),
  set('Deployment', `${P}.volumes[0].name`, 'Cache', 'invalid-mount'),
  set('Deployment', `${P}.volumes[0].secret`, { secretName: 'a' }, 'invalid-mount', `${P}.volumes[0]`),
  set('Deployment', `${P}.volumes[1].configMap.name`, undefined, 'missing-field'),

  // Ports
  inContainer('ports[1].name', 'metrics-and-more', 'invalid-port'),
  inContainer('ports[1].name', 'http', 'invalid-port'),
  inContainer('ports[1].containerPort', 65536, 'invalid-port'),
  inContainer('ports[1].containerPort', 8080, 'warning invalid-port', 'ports[1]'),
  inContainer('readinessProbe.httpGet.port', '8080', 'invalid-port'),
  inContainer('readinessProbe.httpGet.port', 'https', 'warning invalid-port'),
  ['Deployment', { [`${C}.ports[0].hostPort`]: 80, [`${C}.ports[1].hostPort`]: 80 }, `invalid-port ${C}.ports[1]`],
  ['DaemonSet', { [`${P}.hostNetwork`]: true, [`${C}.ports[0].hostPort`]: 80 }, `invalid-port ${C}.ports[0].hostPort`],
  set('Service', 'spec.ports[0].name', undefined, 'invalid-port', 'spec.ports[0]'),
  set('Service', 'spec.ports[1].port', 80, 'invalid-port', 'spec.ports[1]'),
  ['Service', { 'spec.ports[1].port': 80, 'spec.ports[1].protocol': 'UDP' }, ''],
  set('Service', 'spec.ports[1].targetPort', '80', 'invalid-port'),
  set('Service', 'spec.ports[1].nodePort', 30080, 'invalid-port'),
  set('Service', 'spec.ports', undefined, 'invalid-port'),
  ['Service', { 'spec.ports': undefined, 'spec.clusterIP': 'None' }, ''],
  set('Ingress', `${BACKEND}.port.name`, 'http', 'invalid-port', `${BACKEND}.port`),
  set('NetworkPolicy', 'spec.ingress[0].ports[0].port', 0, 'invalid-port'),
  set('NetworkPolicy', 'spec.ingress[0].ports[0].endPort', 8079, 'invalid-port'),

  // Environment
  inContainer('env[1].value', 'a', 'invalid-env', 'env[1]'),
  inContainer('env[1].value', ''),
  inContainer('env[1].valueFrom', {}, 'invalid-env'),
  inContainer('env[1].valueFrom.fieldRef.fieldPath', 'spec.hostname', 'invalid-env'),
  inContainer('env[1].valueFrom.fieldRef.fieldPath', "metadata.labels['app']"),
  inContainer('env[2].valueFrom.resourceFieldRef.resource', 'cpu', 'invalid-env'),
  inContainer('env[3].valueFrom.configMapKeyRef.name', undefined, 'invalid-env'),
  inContainer('envFrom[0]', null, 'invalid-env'),
  inContainer('env[0].name', 'A=B', 'invalid-env'),
  inContainer('env[0].name', '1st name'),
  inContainer('env[1].name', 'MODE', 'warning invalid-env'),

  // Quantities
  ...['1GB', '1K', '1gi', '1 Gi', ''].map((text) => inContainer('resources.limits.memory', text, 'invalid-value')),
  ...[0.5, '.5', '1e3', ' 1Gi'].map((text) => inContainer('resources.limits.cpu', text)),
  inContainer('resources.requests.memory', 'Mi'),
  inContainer('resources.requests.memory', '1025Mi', 'invalid-resources'),
  inContainer('resources.requests.memory', '1024Mi'),
  inContainer('resources.requests.cpu', -1, 'invalid-resources'),
  inContainer('resources.limits.gpu', 1, 'invalid-resources'),
  inContainer(`resources.limits${GPU}`, undefined, 'invalid-resources', `resources.requests${GPU}`),
  inContainer(`resources.limits${GPU}`, 2, 'invalid-resources', `resources.requests${GPU}`),
  inContainer(`resources.limits${GPU}`, 0.5, 'invalid-resources'),
  inContainer(`resources.requests${GPU}`, undefined),
  set('PersistentVolumeClaim', 'spec.resources.requests.storage', '0', 'invalid-resources'),
  set('PersistentVolumeClaim', 'spec.resources', undefined, 'invalid-resources', 'spec.resources.requests.storage'),

  // Placement
  set('Deployment', `${P}.nodeSelector`, { zone: 'hall 1' }, 'invalid-placement', `${P}.nodeSelector.zone`),
  set('Deployment', `${P}.nodeSelector`, { 'node-role.kubernetes.io/infra': '' }),
  tolerating({ key: 'a b' }, 'key'),
  tolerating({ key: 'a', value: 'b c' }, 'value'),
  tolerating({ key: 'a', operator: 'Exists', value: 'b' }, 'value'),
  tolerating({ effect: 'NoSchedule' }, 'operator'),
  tolerating({ key: 'a', tolerationSeconds: 0 }, 'effect'),
  tolerating({ key: 'a', effect: 'NoExecute', tolerationSeconds: 0 }),
  tolerating({ operator: 'Exists', value: '' }),

  // Restart policies
  set('Job', `${P}.restartPolicy`, undefined, 'invalid-restart-policy'),
  set('Deployment', `${P}.restartPolicy`, 'Never', 'invalid-restart-policy'),
  [
    'Job',
    { [`${P}.restartPolicy`]: 'OnFailure', 'spec.podFailurePolicy': {} },
    `invalid-restart-policy ${P}.restartPolicy`,
  ],
  inContainer('restartPolicy', 'Always', 'warning invalid-restart-policy'),
  set(
    'Pod',
    'spec.initContainers[0]',
    { ...sidecar, restartPolicy: 'Never' },
    'invalid-restart-policy',
    'spec.initContainers[0].restartPolicy',
  ),
  set('Pod', 'spec.initContainers[0]', sidecar, 'invalid-restart-policy', 'spec.initContainers[0].readinessProbe'),
  set('Pod', 'spec.initContainers[0]', { ...sidecar, restartPolicy: 'Always' }),

  // Schedules
  ...['0 0 3 * * *', '* * * *', '60 * * * *', '* * 0 * *', '* * * * 7', '5-1 * * * *', '*/0 * * * *', '* * L * *']
    .concat('@reboot', '@every 1d', 'CRON_TZ=UTC 0 1 * * *', '* * * * monday')
    .map((text) => set('CronJob', 'spec.schedule', text, 'invalid-schedule')),
  ...['@daily', '@every 1h30m', '*/5 1,2-4/2 ? JAN-jun Sun', ' 0  0 1 1 0 ', '5/15 * * * *'].map((text) =>
    set('CronJob', 'spec.schedule', text),
  ),
  ...['Berlin', 'europe/berlin', 'Local', '+01:00', ''].map((text) =>
    set('CronJob', 'spec.timeZone', text, 'invalid-schedule'),
  ),
  ...['UTC', 'Etc/UTC', 'Asia/Kolkata', 'Etc/GMT+1', 'CET'].map((text) => set('CronJob', 'spec.timeZone', text)),

  // Pod Security
  ['DaemonSet', { 'metadata.namespace': 'baseline', [`${P}.hostPID`]: true }, `warning pod-security ${P}.hostPID`],
  secured('baseline', 'hostNetwork', true),
  secured('baseline', 'hostIPC', false, false),
  secured('baseline', OWN, { privileged: true }, `${OWN}.privileged`),
  secured('baseline', OWN, undefined, false),
  secured('baseline', `${OWN}.capabilities.add[0]`, 'NET_ADMIN'),
  secured('baseline', `${OWN}.capabilities.add[0]`, 'CHOWN', false),
  secured('baseline', 'volumes[2]', { name: 'host', hostPath: { path: '/' } }, 'volumes[2].hostPath'),
  secured('baseline', 'containers[0].ports[0].hostPort', 80),
  secured('baseline', 'containers[0].readinessProbe.httpGet.host', 'web.example.com'),
  secured('baseline', 'securityContext.seccompProfile.type', 'Unconfined'),
  secured('baseline', `${OWN}.appArmorProfile.type`, 'Unconfined'),
  secured('baseline', 'securityContext.seLinuxOptions.type', 'spc_t'),
  secured('baseline', 'securityContext.seLinuxOptions.role', 'system_r'),
  secured('baseline', 'securityContext.sysctls[0].name', 'net.core.somaxconn'),
  secured('baseline', 'securityContext.sysctls[0].name', 'net.ipv4.tcp_rmem', false),
  secured('restricted', 'hostname', 'web', false),
  secured('restricted', 'volumes[2]', { name: 'share', nfs: { server: '192.0.2.9', path: '/' } }),
  secured('restricted', 'securityContext.runAsUser', 0),
  secured('restricted', 'securityContext.runAsNonRoot', undefined, `${OWN}.runAsNonRoot`),
  secured('restricted', 'securityContext.seccompProfile', undefined, `${OWN}.seccompProfile`),
  secured('restricted', `${OWN}.runAsNonRoot`, false),
  secured('restricted', `${OWN}.allowPrivilegeEscalation`, true),
  secured('restricted', `${OWN}.allowPrivilegeEscalation`, undefined),
  secured('restricted', `${OWN}.capabilities.add[0]`, 'CHOWN'),
  secured('restricted', `${OWN}.capabilities.drop`, ['all']),
  labelled('enforce', 'privileged'),
  labelled('enforce', 'priviledged', 'pod-security'),
  labelled('audit', 'Baseline', 'pod-security'),
  labelled('warn', '', 'pod-security'),
  labelled('enforce', 'base line', 'invalid-label'),
  labelled('enforce-version', 'v1.99'),
  labelled('warn-version', 'latest'),
  labelled('enforce-version', '1.30', 'pod-security'),
  labelled('audit-version', 'v1.30.1', 'pod-security'),
  labelled('enfroce', 'baseline', 'warning pod-security'),
  labelled('reason', 'legacy'),
];

/** A copy of a sample with some fields set. */
export function changed(kind: string, changes: Record<string, unknown>): any {
  return Object.entries(changes).reduce(
    (all, [field, value]) => withValue(all, stepsOf(field), value),
    SAMPLES[kind] ?? sample('v1', kind, {}),
  );
}

export const WORKLOAD_CASES = CASES.map(([kind, changes, finding]) => ({
  title: `${kind} ${Object.entries(changes).map(([field, value]) => `${field} = ${JSON.stringify(value)}`)}`,
  object: changed(kind, changes),
  finding,
}));
