// A valid object of each of many built-in kinds, for tests to spoil.

export const sample = (apiVersion: string, kind: string, body: any): any => ({
  apiVersion,
  kind,
  ...body,
  metadata: { name: 'web', ...body.metadata },
});

const labels = { app: 'web' };
const selector = { matchLabels: labels };

/** A pod spec that meets the restricted level. */
const podSpec = {
  securityContext: { runAsNonRoot: true, runAsUser: 1000, seccompProfile: { type: 'RuntimeDefault' } },
  containers: [
    {
      name: 'web',
      image: 'registry.example.com/web:1.0',
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'], add: ['NET_BIND_SERVICE'] } },
      ports: [
        { name: 'http', containerPort: 8080, protocol: 'TCP' },
        { name: 'metrics', containerPort: 9090 },
      ],
      env: [
        { name: 'MODE', value: 'fast' },
        { name: 'NODE', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } },
        { name: 'CORES', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } },
        { name: 'LEVEL', valueFrom: { configMapKeyRef: { name: 'web', key: 'level' } } },
      ],
      envFrom: [{ configMapRef: { name: 'web' } }],
      resources: {
        requests: { cpu: '100m', memory: '64Mi', 'example.com/gpu': 1 },
        limits: { cpu: 1, memory: '1Gi', 'example.com/gpu': 1 },
      },
      volumeMounts: [
        { name: 'cache', mountPath: '/cache' },
        { name: 'settings', mountPath: '/etc/web', subPath: 'web' },
      ],
      readinessProbe: { httpGet: { path: '/', port: 'http' } },
    },
  ],
  volumes: [
    { name: 'cache', emptyDir: { sizeLimit: '1Gi' } },
    { name: 'settings', configMap: { name: 'web' } },
  ],
};

const template = { metadata: { labels }, spec: podSpec };
const job = { template: { spec: { ...podSpec, restartPolicy: 'Never' } }, backoffLimit: 2 };
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const rules = [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['deployments'] }];
const webhook = {
  name: 'web.example.com',
  admissionReviewVersions: ['v1'],
  sideEffects: 'None',
  clientConfig: { service: { name: 'web', namespace: 'default', port: 443 } },
  rules,
};
const size = { type: 'array', maxItems: 3, items: { type: 'string', pattern: '^a' } };
const schema = { openAPIV3Schema: { type: 'object', properties: { size } } };

const ADMISSION = 'admissionregistration.k8s.io/v1';
const NETWORKING = 'networking.k8s.io/v1';

const ALL = [
  sample('v1', 'Pod', { spec: podSpec }),
  sample('v1', 'PodTemplate', { template }),
  sample('v1', 'ReplicationController', { spec: { selector: labels, template } }),
  sample('apps/v1', 'Deployment', {
    spec: { replicas: 2, selector, template, strategy: { rollingUpdate: { maxSurge: '25%' } } },
  }),
  sample('apps/v1', 'DaemonSet', { spec: { selector, template } }),
  sample('apps/v1', 'ReplicaSet', {
    spec: { selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] }, template },
  }),
  sample('apps/v1', 'StatefulSet', {
    spec: { selector, template, volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] },
  }),
  sample('batch/v1', 'Job', { spec: job }),
  sample('batch/v1', 'CronJob', {
    spec: { schedule: '30 2 * * mon-fri', timeZone: 'Europe/Berlin', jobTemplate: { spec: job } },
  }),
  sample('v1', 'Service', {
    spec: {
      selector: labels,
      ports: [
        { name: 'http', port: 80, targetPort: 'http' },
        { name: 'metrics', port: 9090, targetPort: 9090, protocol: 'TCP' },
      ],
    },
  }),
  sample(NETWORKING, 'Ingress', {
    spec: {
      rules: [
        {
          host: 'web.example.com',
          http: {
            paths: [{ path: '/', pathType: 'Prefix', backend: { service: { name: 'web', port: { number: 80 } } } }],
          },
        },
      ],
    },
  }),
  sample(NETWORKING, 'IngressClass', { spec: { controller: 'example.com/ingress' } }),
  sample(NETWORKING, 'NetworkPolicy', {
    spec: { podSelector: selector, ingress: [{ from: [{ podSelector: selector }], ports: [{ port: 8080 }] }] },
  }),
  sample('v1', 'PersistentVolumeClaim', { spec: claim }),
  sample('v1', 'PersistentVolume', {
    spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, nfs: { server: '192.0.2.9', path: '/web' } },
  }),
  sample('v1', 'ResourceQuota', { metadata: { namespace: 'kube-public' }, spec: { hard: { pods: 10, cpu: '2' } } }),
  sample('v1', 'LimitRange', { spec: { limits: [{ type: 'Container', default: { memory: '1Gi' } }] } }),
  sample('autoscaling/v2', 'HorizontalPodAutoscaler', {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
      maxReplicas: 5,
      metrics: [
        { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } },
      ],
    },
  }),
  sample('policy/v1', 'PodDisruptionBudget', { spec: { minAvailable: 1, selector } }),
  sample('scheduling.k8s.io/v1', 'PriorityClass', { value: 100, preemptionPolicy: 'Never' }),
  sample('storage.k8s.io/v1', 'StorageClass', { provisioner: 'example.com/disk', parameters: { tier: 'fast' } }),
  sample('storage.k8s.io/v1', 'CSIDriver', { spec: { attachRequired: false } }),
  sample('node.k8s.io/v1', 'RuntimeClass', { handler: 'runc', overhead: { podFixed: { cpu: '10m' } } }),
  sample('coordination.k8s.io/v1', 'Lease', { spec: { holderIdentity: 'web', leaseDurationSeconds: 15 } }),
  sample(ADMISSION, 'ValidatingWebhookConfiguration', { webhooks: [webhook] }),
  sample(ADMISSION, 'ValidatingAdmissionPolicy', {
    spec: { matchConstraints: { resourceRules: rules }, validations: [{ expression: 'true' }] },
  }),
  sample('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  }),
];

export const SAMPLES: Record<string, any> = Object.fromEntries(ALL.map((each) => [each.kind, each]));

/** A namespace for each Pod Security level, named after it. */
export const SECURED = ['baseline', 'restricted'].map((name) =>
  sample('v1', 'Namespace', { metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': name } } }),
);

/** A copy with one value set. What is missing on the way is added, and undefined removes the value. */
export function withValue(object: any, [step, ...rest]: readonly (string | number)[], value: unknown): any {
  if (step === undefined) return value;
  const copy: any = typeof step === 'number' ? [...(object ?? [])] : { ...object };
  copy[step] = withValue(copy[step], rest, value);
  if (copy[step] !== undefined) return copy;
  if (Array.isArray(copy)) copy.splice(step as number, 1);
  else delete copy[step];
  return copy;
}
