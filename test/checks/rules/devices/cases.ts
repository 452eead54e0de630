import { draObject, DRIVER, podSpec, sliceOf } from '../../../support/devices';
import { SLICE_MISTAKES } from './slice-cases';

const times = <T>(count: number, item: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => item(index));
const exactly = (fields: object = {}, name = 'gpu') => ({ name, exactly: { deviceClassName: DRIVER, ...fields } });
const way = (name: string, fields: object = {}) => ({ name, deviceClassName: DRIVER, ...fields });
const opaque = (parameters: object = {}, driver = DRIVER) => ({ opaque: { driver, parameters } });
const selectors = (expression: string) => ({
  selectors: [{ cel: { expression: expression.replaceAll('$', `device.attributes["${DRIVER}"]`) } }],
});
const memory = `device.capacity["${DRIVER}"].memory`;

export const claim = (devices: object = {}, version = 'v1') =>
  draObject('ResourceClaim', 'shared', { devices: { requests: [exactly()], ...devices } }, version);
export const asking = (fields: object) => claim({ requests: [exactly(fields)] });
export const selecting = (expression: string) => asking(selectors(expression));
export const template = draObject('ResourceClaimTemplate', 'own', { spec: claim().spec });
const shared = { name: 'c', resourceClaimName: 'shared' };

export function pod(entries: object[] = [shared], claims: object[] = [{ name: 'c' }], spec: object = {}) {
  const containers = podSpec('main').containers.map((container) => ({ ...container, resources: { claims } }));
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'user' },
    spec: { containers, resourceClaims: entries, ...spec },
  };
}

const requests = (...all: object[]) => claim({ requests: all });
const alternatives = (...firstAvailable: object[]) => requests({ name: 'gpu', firstAvailable });
const constrained = (constraint: object) => claim({ constraints: [constraint] });
const matching = (id: string, fields: object = {}) => constrained({ matchAttribute: id, ...fields });
const uses = (...claims: object[]) => [claim(), pod([shared], claims)];
const device = (fields: object) => sliceOf('node', [{ name: 'gpu-0', ...fields }]);
const inNamespace = (name: string, labels: object) => [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } },
  { ...asking({ adminAccess: true }), metadata: { name: 'monitor', namespace: name } },
];
const replicated = (replicas: number) => {
  const labels = { app: 'user' };
  const spec = { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod().spec } };
  return [claim(), { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'user' }, spec }];
};

type Objects = object | object[];

/** A mistake, the field that it is reported at, and the nearest thing that is right. */
export type Pair = [mistake: string, wrong: Objects, field: string, right: Objects];

const R = 'spec.devices.requests';
const CEL = `${R}[0].exactly.selectors[0].cel.expression`;
const USE = 'spec.containers[0].resources.claims';
const selector = (mistake: string, wrong: string, right: string): Pair => [
  mistake,
  selecting(wrong),
  CEL,
  selecting(right),
];

/** What the API server of 1.34 refuses, by rule. */
const REFUSED: Record<string, Pair[]> = {
  'invalid-device-request': [
    ['a dot in a name', requests(exactly({}, 'mig-1g.5gb')), `${R}[0].name`, requests(exactly({}, 'mig-1g-5gb'))],
    ['a name twice', requests(exactly(), exactly()), `${R}[1].name`, requests(exactly(), exactly({}, 'b'))],
    [
      'an alternative twice',
      alternatives(way('a'), way('a')),
      `${R}[0].firstAvailable[1].name`,
      alternatives(way('gpu')),
    ],
    ['no content', requests({ name: 'gpu' }), `${R}[0]`, requests()],
    [
      'a class beside alternatives',
      requests({ ...exactly(), firstAvailable: [way('a')] }),
      `${R}[0].exactly.deviceClassName`,
      claim({ requests: [{ name: 'gpu', deviceClassName: '', firstAvailable: [way('a')] }] }, 'v1beta1'),
    ],
    ['a negative count', asking({ count: -1 }), `${R}[0].exactly.count`, asking({ count: 1 })],
    [
      'all and a count',
      asking({ allocationMode: 'All', count: 1 }),
      `${R}[0].exactly.count`,
      asking({ allocationMode: 'All' }),
    ],
    [
      'an old mode',
      asking({ allocationMode: 'Immediate' }),
      `${R}[0].exactly.allocationMode`,
      asking({ allocationMode: 'ExactCount' }),
    ],
    [
      'a class name',
      asking({ deviceClassName: 'GPU' }),
      `${R}[0].exactly.deviceClassName`,
      asking({ deviceClassName: 'gpu' }),
    ],
    [
      'a share that is no quantity',
      asking({ capacity: { requests: { memory: '1GB' } } }),
      `${R}[0].exactly.capacity.requests.memory`,
      asking({ capacity: { requests: { memory: '1G' } } }),
    ],
  ],
  'invalid-device-toleration': [
    [
      'Exists with a value',
      asking({ tolerations: [{ key: 'a', operator: 'Exists', value: 'b' }] }),
      `${R}[0].exactly.tolerations[0].value`,
      asking({ tolerations: [{ key: 'a', value: 'b' }, { operator: 'Exists' }] }),
    ],
  ],
  'invalid-device-constraint': [
    ['no domain', matching('model'), 'spec.devices.constraints[0].matchAttribute', matching('a.b/model')],
    ['a hyphen', matching('a.b/pci-root'), 'spec.devices.constraints[0].matchAttribute', matching('A.b/pci_root')],
    [
      'a long id',
      matching(`a.b/${'x'.repeat(33)}`),
      'spec.devices.constraints[0].matchAttribute',
      matching(`a.b/${'x'.repeat(32)}`),
    ],
    ['no attribute', constrained({}), 'spec.devices.constraints[0]', constrained({ distinctAttribute: 'a.b/c' })],
  ],
  'invalid-driver-config': [
    [
      'no settings',
      claim({ config: [{ requests: ['gpu'] }] }),
      'spec.devices.config[0]',
      claim({ config: [opaque()] }),
    ],
    [
      'a driver name',
      draObject('DeviceClass', 'c', { config: [opaque({}, 'example.com/gpu')] }),
      'spec.config[0].opaque.driver',
      draObject('DeviceClass', 'c', { config: [opaque({}, 'GPU.example.com')] }),
    ],
  ],
  'invalid-device-selector': [
    selector('syntax', '$.model = "A"', '$.?model.orValue(".?x `") == "A" // a ` comment'),
    selector('an unquoted value', '$.model == A100', '["A"].exists(each, $.model == each)'),
    selector('a hyphen in an id', '$.pci-root == 1', 'cel.bind(root, 1, $.pci-root == 1)'),
    selector('a field', 'device.attribute["a"].b', 'device.attributes["a"].b'),
    selector('no domain', 'device.attributes["model"] == "A"', 'device.attributes["a"]["model"] == "A"'),
    selector('>= on a quantity', `${memory} >= quantity("1Gi")`, `${memory}.isGreaterThan(quantity("1Gi"))`),
    selector('a quantity and text', `${memory} == "1Gi"`, `${memory} == quantity("1Gi")`),
    selector('no comparison', `${memory}.compareTo(quantity("1Gi"))`, `${memory}.sub(quantity("1")).isInteger()`),
    selector('a function', '$.model.lowerASCII() == "a"', '$.model.upperAscii() == "A"'),
    selector('a pattern', '$.model.matches("(")', '$.?model.optMap(m, m == "A").orValue(false)'),
    ['nothing', asking({ selectors: [{}] }), `${R}[0].exactly.selectors[0]`, selecting('$[?"model"].hasValue()')],
  ],
  'unknown-device-request': [
    [
      'in a constraint',
      matching('a.b/c', { requests: ['gpus'] }),
      'spec.devices.constraints[0].requests[0]',
      claim({
        requests: [{ name: 'gpu', firstAvailable: [way('a')] }],
        config: [{ ...opaque(), requests: ['gpu', 'gpu/a'] }],
      }),
    ],
  ],
  'device-limit-exceeded': [
    [
      'alternatives',
      alternatives(...times(9, (n) => way(`a${n}`))),
      `${R}[0].firstAvailable`,
      alternatives(...times(8, (n) => way(`a${n}`))),
    ],
    [
      'requests',
      requests(...times(33, (n) => exactly({}, `r${n}`))),
      R,
      requests(...times(32, (n) => exactly({}, `r${n}`))),
    ],
    [
      'parameters',
      claim({ config: [opaque({ a: 'x'.repeat(10_233) })] }),
      'spec.devices.config[0].opaque.parameters',
      claim({ config: [opaque({ a: 'x'.repeat(10_232) })] }),
    ],
    selector('an expression', 'true'.padEnd(10_241), 'true'.padEnd(10_240)),
    [
      'devices',
      sliceOf(
        'n',
        times(129, (n) => ({ name: `d${n}` })),
      ),
      'spec.devices',
      sliceOf(
        'n',
        times(128, (n) => ({ name: `d${n}` })),
      ),
    ],
  ],
  'admin-access-not-allowed': [
    [
      'the label of 1.33',
      inNamespace('old', { 'resource.k8s.io/admin-access': 'true' }),
      `${R}[0].exactly.adminAccess`,
      inNamespace('new', { 'resource.kubernetes.io/admin-access': 'true' }),
    ],
  ],
  'invalid-pod-claim': [
    [
      'two references',
      [claim(), template, pod([{ ...shared, resourceClaimTemplateName: 'own' }])],
      'spec.resourceClaims[0]',
      uses({ name: 'c' }),
    ],
    [
      'a misspelt field in a kind without a schema',
      {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'Rollout',
        metadata: { name: 'user' },
        spec: { template: { spec: pod([{ name: 'c', claimName: 'shared' }]).spec } },
      },
      'spec.template.spec.resourceClaims[0].claimName',
      uses({ name: 'c' }),
    ],
    ['an unlisted claim', uses({ name: 'd' }), `${USE}[0].name`, uses({ name: 'c' })],
    [
      'a part and the whole',
      uses({ name: 'c' }, { name: 'c', request: 'gpu' }),
      `${USE}[1]`,
      uses({ name: 'c', request: 'gpu' }),
    ],
    ['an alternative', uses({ name: 'c', request: 'gpu/a' }), `${USE}[0].request`, uses({ name: 'c', request: 'gpu' })],
  ],
  'pod-claim-form': [
    [
      'source',
      [claim(), pod([{ name: 'c', source: { resourceClaimName: 'shared' } }])],
      'spec.resourceClaims[0]',
      uses({ name: 'c' }),
    ],
  ],
  'invalid-resource-slice': [
    [
      'a short version',
      device({ attributes: { v: { version: '1.0' } } }),
      'spec.devices[0].attributes.v',
      device({ attributes: { v: { version: '1.0.0' } } }),
    ],
    [
      'long text',
      device({ attributes: { s: { string: 'é'.repeat(33) } } }),
      'spec.devices[0].attributes.s',
      device({ attributes: { s: { string: 'é'.repeat(32) } } }),
    ],
    ['two reaches', { ...device({}), spec: { ...device({}).spec, allNodes: true } }, 'spec', device({})],
  ],
};

/** What the server accepts although it cannot work as meant. */
const ACCEPTED: Record<string, Pair[]> = {
  'invalid-device-request': [['a count of zero', asking({ count: 0 }), `${R}[0].exactly.count`, asking({ count: 2 })]],
  'invalid-device-selector': [
    selector('a quantity', `${memory} == quantity("1GB")`, `${memory} == quantity("1e9")`),
    selector('a version', '$.v.isLessThan(semver("1.0"))', '$.v.isLessThan(semver("v1.0", true))'),
    selector('a full name as the domain', 'has(device.attributes["a.b/c"].c)', 'has(device.attributes["a.b"].c)'),
  ],
  'too-many-devices': [
    ['in one request', asking({ count: 33 }), `${R}[0].exactly.count`, alternatives(way('a', { count: 33 }), way('b'))],
    ['in two', requests(exactly({ count: 32 }), exactly({}, 'b')), R, asking({ count: 32 })],
  ],
  'unknown-device-request': [
    ['in a container', uses({ name: 'c', request: 'gpus' }), `${USE}[0].request`, uses({ name: 'c', request: 'gpu' })],
  ],
  'unused-pod-claim': [['no user', uses(), 'spec.resourceClaims[0]', uses({ name: 'c' })]],
  'claim-bypasses-scheduler': [
    [
      'nodeName',
      [template, pod([{ name: 'c', resourceClaimTemplateName: 'own' }], undefined, { nodeName: 'n' })],
      'spec.nodeName',
      pod([], [], { nodeName: 'n' }),
    ],
  ],
  'overshared-claim': [['replicas', replicated(257), 'spec.template.spec.resourceClaims[0]', replicated(256)]],
};

const casesOf = (table: Record<string, Pair[]>, refused: boolean) =>
  Object.entries(table).flatMap(([rule, pairs]) =>
    pairs.map(([mistake, wrong, field, right]) => ({
      rule,
      mistake,
      refused,
      field,
      wrong: [wrong].flat(),
      right: [right].flat(),
    })),
  );

/** The unit tests put these to the rules, and the conformance tests to a real server. */
export const CASES = [...casesOf(REFUSED, true), ...casesOf(SLICE_MISTAKES, true), ...casesOf(ACCEPTED, false)];
