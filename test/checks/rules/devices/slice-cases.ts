import { sliceOf } from '../../../support/devices';
import type { Pair } from './cases';

export function slice(device: object = {}, spec: object = {}) {
  const plain = sliceOf('node', [{ name: 'gpu-0', ...device }]);
  return { ...plain, spec: { ...plain.spec, ...spec } };
}

const names = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);
const counters = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, { value: '1' }]));
export const counting = (set: object) => ({ sharedCounters: [{ name: 'card', counters: counters('memory'), ...set }] });
export const drawing = (draw: object, set: object = {}) =>
  slice({ consumesCounters: [{ counterSet: 'card', counters: counters('memory'), ...draw }] }, counting(set));
const sharing = (requestPolicy: object, allowMultipleAllocations = true) =>
  slice({ allowMultipleAllocations, capacity: { memory: { value: '8Gi', requestPolicy } } });
const among = (usual: string, ...validValues: string[]) => sharing({ default: usual, validValues });
const within = (usual: string, range: object) => sharing({ default: usual, validRange: { min: '2Gi', ...range } });
const onNodes = (...nodeSelectorTerms: object[]) =>
  slice({}, { nodeName: undefined, nodeSelector: { nodeSelectorTerms } });
const label = (operator: string, ...values: string[]) => ({ matchExpressions: [{ key: 'rack', operator, values }] });
const named = (key: string) => ({ matchFields: [{ key, operator: 'In', values: ['node'] }] });
const perDevice = (device: object) => slice(device, { nodeName: undefined, perDeviceNodeSelection: true });
const binding = (bindingConditions: string[], ...bindingFailureConditions: string[]) =>
  slice({ bindingConditions, bindingFailureConditions });
export const tainted = (count: number, effect = 'NoSchedule') =>
  slice({ taints: names(count).map((key) => ({ key, effect })) });
const pool = (resourceSliceCount: number) => slice({}, { pool: { name: 'node', generation: 0, resourceSliceCount } });

const D = 'spec.devices[0]';
const POLICY = `${D}.capacity.memory.requestPolicy`;
const TERMS = 'spec.nodeSelector.nodeSelectorTerms';

/** What the API server of 1.34 refuses in a ResourceSlice, by rule. */
export const SLICE_MISTAKES: Record<string, Pair[]> = {
  'invalid-resource-slice': [
    ['a pool of no slices', pool(0), 'spec.pool.resourceSliceCount', pool(1)],
    ['a false reach', slice({}, { allNodes: false }), 'spec.allNodes', slice()],
    ['a reach on a device too', slice({ allNodes: true }), `${D}.allNodes`, perDevice({ allNodes: true })],
    ['a device with no reach', perDevice({}), D, perDevice({ nodeName: 'node' })],
    ['no failure conditions', binding(['Up']), D, binding(['Up'], 'Down')],
    ['a condition in both lists', binding(['Up'], 'Up'), `${D}.bindingFailureConditions[0]`, binding(['Up'], 'Down')],
  ],
  'invalid-device-counter': [
    ['an unknown set', drawing({ counterSet: 'cart' }), `${D}.consumesCounters[0].counterSet`, drawing({})],
    [
      'an unknown counter',
      drawing({ counters: counters('cores') }),
      `${D}.consumesCounters[0].counters.cores`,
      drawing({}),
    ],
    ['a capital', drawing({}, { counters: counters('Memory') }), 'spec.sharedCounters[0].counters.Memory', drawing({})],
    [
      'no quantity',
      drawing({}, { counters: { memory: { value: '1GB' } } }),
      'spec.sharedCounters[0].counters.memory.value',
      drawing({}),
    ],
  ],
  'invalid-capacity-policy': [
    ['no sharing', sharing({ default: '1Gi' }, false), POLICY, sharing({ default: '1Gi' })],
    ['falling values', among('1Gi', '2Gi', '1Gi'), POLICY, among('1Gi', '1024Mi', '2Gi')],
    ['a value too large', among('1Gi', '1Gi', '9Gi'), POLICY, among('1Gi', '1Gi', '8Gi')],
    ['another default', among('3Gi', '1Gi'), POLICY, among('1Gi', '1Gi')],
    ['a default below the range', within('1Gi', {}), POLICY, within('2Gi', {})],
    ['a step too large', within('2Gi', { step: '7Gi' }), POLICY, within('2Gi', { step: '6Gi' })],
    [
      'a max between steps',
      within('2Gi', { step: '2Gi', max: '5Gi' }),
      POLICY,
      within('2Gi', { step: '2Gi', max: '6Gi' }),
    ],
  ],
  'invalid-node-selector': [
    ['two terms', onNodes(label('Exists'), label('Exists')), TERMS, onNodes(label('Exists'))],
    ['In without values', onNodes(label('In')), `${TERMS}[0].matchExpressions[0].values`, onNodes(label('In', 'a'))],
    ['another field', onNodes(named('metadata.uid')), `${TERMS}[0].matchFields[0]`, onNodes(named('metadata.name'))],
  ],
  'device-limit-exceeded': [
    ['conditions', binding(names(5), 'Down'), `${D}.bindingConditions`, binding(names(4), 'Down')],
    [
      'shares',
      among('1', ...names(11).map((_, n) => `${n}`)),
      `${POLICY}.validValues`,
      among('1', ...names(10).map((_, n) => `${n}`)),
    ],
  ],
};

const shared = (count: number) => slice({}, counting({ counters: counters(...names(count)) }));

/** What 1.34 refuses and 1.35 need not: the mistake, its field, and the nearest thing that is right. */
export const MISTAKES_UP_TO_1_34: Pair[] = [
  ['taints', tainted(5), `${D}.taints`, tainted(4)],
  ['the effect None', tainted(1, 'None'), `${D}.taints[0].effect`, tainted(1)],
  ['counters', shared(33), 'spec.sharedCounters', shared(32)],
];
