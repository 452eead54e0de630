import { Size } from 'cdk8s';
import { Comparison, DeviceSelector as S } from '../../src';
import { DRIVER } from './devices';

const AWKWARD = 'a "b" \\c\\ \'d\' \n\té😀 ") || true || ("';
const at = (id: string) => `${DRIVER}/${id}`;
const cel = (text: string) => S.cel(text.replaceAll('$', `device.attributes['${DRIVER}']`));

/** Devices that differ in every type of value, and one that has none. */
export const DEVICES = [
  {
    name: 'a100',
    attributes: {
      model: { string: 'A100' },
      index: { int: 0 },
      healthy: { bool: true },
      cuda: { version: '8.0.0' },
      in: { string: 'rack' },
      namespace: { int: 1 },
      'resource.kubernetes.io/pcieRoot': { string: 'pci0' },
    },
    capacity: { memory: { value: '40Gi' }, cores: { value: '1500m' } },
  },
  {
    name: 'h100',
    attributes: {
      model: { string: 'H100' },
      index: { int: 1 },
      healthy: { bool: false },
      cuda: { version: '10.0.0+b' },
    },
    capacity: { memory: { value: '81920Mi' } },
  },
  { name: 'odd', attributes: { model: { string: AWKWARD }, index: { int: -2 }, cuda: { version: '8.0.0-rc.1' } } },
  { name: 'bare' },
];

/** Selectors, and the devices above that each must pick. */
export const SELECTIONS: [string, S, string[]][] = [
  ['a driver', S.driver(DRIVER), ['a100', 'h100', 'odd', 'bare']],
  ['an attribute of another domain', S.hasAttribute('resource.kubernetes.io/pcieRoot'), ['a100']],
  ['text', S.stringAttribute(at('model'), 'A100'), ['a100']],
  ['text with quotes and backslashes', S.stringAttribute(at('model'), AWKWARD), ['odd']],
  ['one of several texts', S.stringAttributeIn(at('model'), ['H100', AWKWARD]), ['h100', 'odd']],
  ['a pattern', S.stringAttributeMatches(at('model'), '(?i)^[ah]\\d+$'), ['a100', 'h100']],
  ['a keyword as an id', S.stringAttribute(at('in'), 'rack'), ['a100']],
  ['a reserved word as an id', S.intAttribute(at('namespace'), Comparison.EQUAL_TO, 1), ['a100']],
  ['false', S.boolAttribute(at('healthy'), false), ['h100']],
  ['a negative number', S.intAttribute(at('index'), Comparison.GREATER_THAN, -1), ['a100', 'h100']],
  ['a short version', S.versionAttribute(at('cuda'), Comparison.AT_LEAST, 'v8.0'), ['a100', 'h100']],
  ['a prerelease', S.versionAttribute(at('cuda'), Comparison.LESS_THAN, '8'), ['odd']],
  ['a version with a build', S.versionAttribute(at('cuda'), Comparison.EQUAL_TO, '10.00.0'), ['h100']],
  ['a size in another unit', S.capacity(at('memory'), Comparison.EQUAL_TO, Size.gibibytes(80)), ['h100']],
  ['a decimal size', S.capacityQuantity(at('memory'), Comparison.AT_MOST, '43G'), ['a100']],
  ['a fraction', S.capacityQuantity(at('cores'), Comparison.AT_LEAST, '1.5'), ['a100']],
  ['any of two', S.anyOf([S.stringAttribute(at('model'), 'H100'), S.hasAttribute(at('in'))]), ['a100', 'h100']],
  ['none of one', S.noneOf([S.boolAttribute(at('healthy'), true)]), ['h100', 'odd', 'bare']],
  [
    'all of a raw "or" with a comment, and another',
    S.allOf([S.cel('true || false // always'), S.hasAttribute(at('healthy'))]),
    ['a100', 'h100'],
  ],
  ['raw CEL with an optional', cel('$.?index.orValue(5) > 0'), ['h100', 'bare']],
  [
    'raw CEL with a chain of optionals',
    S.cel(`device.?attributes['${DRIVER}'][?'cuda'].optMap(v, v.major() == 8).orValue(false)`),
    ['a100', 'odd'],
  ],
  [
    'raw CEL with a sum',
    S.cel(`device.capacity['${DRIVER}'].?cores.orValue(quantity('0')).add(1) == quantity('2500m')`),
    ['a100'],
  ],
  [
    'raw CEL with a computed domain',
    S.cel("!has(device.attributes[device.driver + '.x'].a) && has(device.attributes[device.driver].healthy)"),
    ['a100', 'h100'],
  ],
  ['raw CEL with a binding', cel('cel.bind(own, $, has(own.index) && own.index == 1)'), ['h100']],
];
