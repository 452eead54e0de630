import type { Schema } from '../../../schemas/schema';

/** Of these, the first that a pattern admits stands for it. */
const TEXTS = ['a', '1', '1m', 'example.com/v1', '[1-3]', 'https://example.com/a', 'oci://example.com/a', '1.2.3'];

const FORMATTED: Record<string, string> = { byte: 'YQ==', 'date-time': '2030-01-31T12:00:00Z', duration: '1m' };

/** The smallest value that a schema's own keywords admit. */
export function sampleOf(node: Schema): unknown {
  if (node.enum) return node.enum[0];
  if (node['x-kubernetes-int-or-string']) return 1;
  if (node.type === 'boolean') return true;
  if (node.type === 'integer' || node.type === 'number') return Math.max(node.minimum ?? 1, 1);
  if (node.items) return [sampleOf(node.items)];
  if (node.additionalProperties) return { a: sampleOf(node.additionalProperties) };
  if (node.type === 'string') {
    return FORMATTED[node.format ?? ''] ?? TEXTS.find((text) => new RegExp(node.pattern ?? '').test(text)) ?? 'a';
  }
  const { properties } = node;
  if (!properties) return { a: 'a' };
  const fields = node.required ?? Object.keys(properties).slice(0, node.minProperties ?? 0);
  return Object.fromEntries(fields.map((field) => [field, sampleOf(properties[field])]));
}

const devices = (version: string) => {
  const request = { deviceClassName: 'gpu.example.com' };
  return { requests: [{ name: 'a', ...(version === 'v1beta1' ? request : { exactly: request }) }] };
};

const claim = (version: string) =>
  version === 'v1alpha2' ? { resourceClassName: 'gpu' } : { devices: devices(version) };

const nodeSelector = {
  nodeSelectorTerms: [
    {
      matchExpressions: [{ key: 'a', operator: 'In', values: ['a'] }],
      matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a'] }],
    },
  ],
};

/** Between them, they have every part of a slice in a valid state, so that a mutation is its only fault. */
function slices(version: string): object[] {
  const driver = 'gpu.example.com';
  if (version === 'v1alpha2') {
    const instances = [{ name: 'a', attributes: [{ name: 'a', quantity: '1' }] }];
    return [{ driverName: driver, nodeName: 'a', namedResources: { instances } }];
  }
  const slice = (spec: object, device: object) => ({
    spec: {
      driver,
      pool: { name: 'a', generation: 1, resourceSliceCount: 1 },
      devices: [{ name: 'a', ...(version === 'v1beta1' ? { basic: device } : device) }],
      ...spec,
    },
  });
  const shared = (policy: object) => ({
    allowMultipleAllocations: true,
    capacity: { a: { value: 8, requestPolicy: { default: 4, ...policy } } },
  });
  const counters = { a: { value: 1 } };
  return [
    slice({ nodeName: 'a' }, {}),
    slice(
      { nodeSelector, sharedCounters: [{ name: 'a', counters }] },
      { ...shared({ validValues: [2, 4] }), consumesCounters: [{ counterSet: 'a', counters }] },
    ),
    slice(
      { perDeviceNodeSelection: true },
      {
        ...shared({ validRange: { min: 2, max: 6, step: 2 } }),
        attributes: { a: { int: 1 } },
        bindingConditions: ['a'],
        bindingFailureConditions: ['b'],
        nodeSelector,
      },
    ),
  ];
}

const binding = {
  roleRef: { kind: 'ClusterRole', name: 'view' },
  subjects: [{ kind: 'ServiceAccount', name: 'a', namespace: 'default' }],
};
const role = { rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }] };

/** Valid objects, less their envelope, of the kinds whose schema alone does not give one. */
export function seedsOf(kind: string, version: string): object[] | undefined {
  const image = { ref: 'example.com/catalog:v1' };
  const seeds: Record<string, object[]> = {
    ClusterCatalog: [{ spec: { source: { type: version === 'v1' ? 'Image' : 'image', image } } }],
    ClusterRole: [
      role,
      { rules: [{ nonResourceURLs: ['/healthz'], verbs: ['get'] }] },
      {
        aggregationRule: {
          clusterRoleSelectors: [{ matchExpressions: [{ key: 'a', operator: 'In', values: ['a'] }] }],
        },
      },
    ],
    ClusterRoleBinding: [binding, { ...binding, subjects: [{ kind: 'Group', name: 'a' }] }],
    DeviceTaintRule: [{ spec: { taint: { key: 'example.com/a', effect: 'NoSchedule' } } }],
    ResourceClaim: [{ spec: claim(version) }],
    ResourceClaimParameters: [
      { driverRequests: [{ driverName: 'a', requests: [{ namedResources: { selector: 'true' } }] }] },
    ],
    ResourceClass: [{ driverName: 'a' }, { driverName: 'a', suitableNodes: nodeSelector }],
    ResourceClassParameters: [
      { filters: [{ driverName: 'a', namedResources: { selector: 'true' } }], vendorParameters: [{ driverName: 'a' }] },
    ],
    ResourceClaimTemplate: [{ spec: { spec: claim(version) } }],
    ResourceSlice: slices(version),
    Role: [role],
    RoleBinding: [binding],
    Secret: [
      { stringData: { a: 'a' } },
      { type: 'kubernetes.io/ssh-auth', data: { 'ssh-privatekey': 'YQ==' } },
      { type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': '{}' } },
    ],
  };
  return seeds[kind];
}
