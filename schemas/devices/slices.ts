import type { KindSchema } from '../api';
import { type Fields, flag, integer, intOrString, list, map, required, struct, text } from '../schema';
import { bindingFields } from './claim-status';
import { type Edition, fieldsIf } from './edition';
import { clusterKind, nodeSelector } from './parts';
import { taintEffect } from './requests';

export const taint = struct('DeviceTaint', 'Keeps claims that do not tolerate it away from a device.', {
  effect: required(taintEffect),
  key: required(text('What the taint is about, written like the name of a label.')),
  timeAdded: text('When it was added. The server fills this in.', { format: 'date-time' }),
  value: text('A detail that tolerations can match.'),
});

const attribute = struct('DeviceAttribute', 'A property of a device, with one value.', {
  bool: flag('The value, as true or false.'),
  int: integer('The value, as a whole number.', { format: 'int64' }),
  string: text('The value, as text of up to 64 bytes.'),
  version: text('The value, as a semantic version with all three numbers.'),
});

const capacity = struct('DeviceCapacity', 'How much of something a device has.', {
  requestPolicy: struct('CapacityRequestPolicy', 'Which shares of it can be asked for.', {
    default: intOrString('The share of a request that names none.'),
    validRange: struct('CapacityRequestPolicyRange', 'The shares, as a range.', {
      max: intOrString('The largest share.'),
      min: required(intOrString('The smallest share.')),
      step: intOrString('The distance between shares.'),
    }),
    validValues: list('The shares, in rising order.', intOrString()),
  }),
  value: required(intOrString('The amount, such as `80Gi`.')),
});

const counters = required(
  map('The amounts, by name.', struct('Counter', 'An amount.', { value: required(intOrString('The amount.')) })),
);

const reach: Fields = {
  allNodes: flag('Whether every node has access.'),
  nodeName: text('The one node that has access.'),
  nodeSelector: nodeSelector('The nodes that have access.'),
};

function deviceFields({ alpha }: Edition): Fields {
  return {
    ...reach,
    attributes: map('What selectors and constraints can ask about, by name.', attribute),
    capacity: map('What the device has an amount of, by name.', alpha ? intOrString() : capacity),
    consumesCounters: list(
      'What allocating the device takes from the shared counters.',
      struct('DeviceCounterConsumption', 'What is taken from one set of counters.', {
        counterSet: required(text('The name of the set.')),
        counters,
      }),
    ),
    taints: list('The taints that the driver has set.', taint),
    ...fieldsIf(!alpha, {
      allowMultipleAllocations: flag('Whether several requests can each hold a share of the device.'),
      ...bindingFields,
      bindsToNode: flag('Whether an allocation holds only for the node that it was made for.'),
    }),
  };
}

export function resourceSlice(edition: Edition): KindSchema {
  const fields = deviceFields(edition);
  const device = struct('Device', 'One device.', {
    name: required(text('A DNS label, unique in the pool.')),
    ...(edition.regrouped ? fields : { basic: struct('BasicDevice', 'What is known about the device.', fields) }),
  });
  const spec = struct('ResourceSliceSpec', 'The devices, and which nodes have access to them.', {
    ...reach,
    devices: list('Up to 128 devices.', device),
    driver: required(text('The name of the driver.')),
    perDeviceNodeSelection: flag('Whether each device says for itself which nodes have access.'),
    pool: required(
      struct('ResourcePool', 'The pool that the devices belong to.', {
        generation: required(integer('Only the slices with the highest number in a pool count.', { format: 'int64' })),
        name: required(text("The pool's name, often that of the node.")),
        resourceSliceCount: required(integer('How many slices this generation has.', { format: 'int64' })),
      }),
    ),
    sharedCounters: list(
      'What overlapping devices draw on.',
      struct('CounterSet', 'The counters of one piece of hardware.', {
        counters,
        name: required(text('The name that devices use for the set.')),
      }),
    ),
  });
  return clusterKind('ResourceSlice', 'resourceslices', 'Some of the devices that a driver publishes.', {
    spec: required(spec),
  });
}
