import { draObject, DRIVER, sliceOf } from '../../../support/devices';
import { claim } from './cases';

const gpu = (name: string, root: string, model = 'A100') => ({
  name,
  attributes: { model: { string: model }, root: { string: root } },
  capacity: { memory: { value: '40Gi' } },
});

/** Two nodes with five GPUs, and their class. */
export const SUPPLY = [
  sliceOf('first', [gpu('a', 'pci0'), gpu('b', 'pci1'), gpu('c', 'pci1', 'T4')]),
  sliceOf('second', [gpu('a', 'pci0'), gpu('b', 'pci0', 'H100')]),
  draObject('DeviceClass', DRIVER, { selectors: [{ cel: { expression: `device.driver == "${DRIVER}"` } }] }),
];

const demand = (count: number, model?: string) => ({
  deviceClassName: DRIVER,
  count,
  selectors: model ? [{ cel: { expression: `device.attributes["${DRIVER}"].model == "${model}"` } }] : [],
});
const request = (name: string, count: number, model?: string) => ({ name, exactly: demand(count, model) });
const either = (...counts: number[]) => ({
  name: 'a',
  firstAvailable: counts.map((count) => ({ name: `n${count}`, ...demand(count) })),
});
const sameRoot = [{ matchAttribute: `${DRIVER}/root` }];

/** Claims, and whether some node of the supply can meet them. */
export const DEMANDS: [string, object, boolean][] = [
  ['as many as one node has', claim({ requests: [request('a', 3)] }), true],
  ['more than one node has', claim({ requests: [request('a', 4)] }), false],
  ['a model that is not there', claim({ requests: [request('a', 1, 'B200')] }), false],
  ['models of different nodes', claim({ requests: [request('a', 1, 'T4'), request('b', 1, 'H100')] }), false],
  ['one device for two requests', claim({ requests: [request('a', 1, 'T4'), request('b', 1, 'T4')] }), false],
  ['a first choice that must be undone', claim({ requests: [request('a', 1), request('b', 2, 'A100')] }), true],
  ['two on one root', claim({ requests: [request('a', 2)], constraints: sameRoot }), true],
  ['two of a model on one root', claim({ requests: [request('a', 2, 'A100')], constraints: sameRoot }), false],
  ['a second alternative', claim({ requests: [either(4, 3)] }), true],
  ['no alternative', claim({ requests: [either(5, 4)] }), false],
];
