import type { KindSchema } from '../api';
import {
  type Fields,
  flag,
  integer,
  intOrString,
  list,
  map,
  required,
  type Schema,
  struct,
  text,
  use,
} from '../schema';
import { bindingFields, skipNodeOperations } from './claim-status';
import { type Edition, fieldsIf } from './edition';
import { clusterKind, nodeSelector } from './parts';
import { taintEffect } from './requests';

export const taint = struct('DeviceTaint', 'Keeps claims that do not tolerate it away from a device.', {
  effect: required(taintEffect),
  key: required(text('What the taint is about, written like the name of a label.')),
  timeAdded: text('When it was added. The server fills this in.', { format: 'date-time' }),
  value: text('A detail that tolerations can match.'),
});

function attribute({ alpha }: Edition): Schema {
  return struct('DeviceAttribute', 'A property of a device, with one value or one list.', {
    bool: flag('The value, as true or false.'),
    int: integer('The value, as a whole number.', { format: 'int64' }),
    string: text('The value, as text of up to 64 bytes.'),
    version: text('The value, as a semantic version with all three numbers.'),
    ...fieldsIf(!alpha, {
      bools: list('Several values like `bool`. From 1.36.', flag()),
      ints: list('Several values like `int`. From 1.36.', integer(undefined, { format: 'int64' })),
      strings: list('Several values like `string`. From 1.36.', text()),
      versions: list('Several values like `version`. From 1.36.', text()),
    }),
  });
}

const requestPolicy = struct('CapacityRequestPolicy', 'Which shares of it can be asked for.', {
  default: intOrString('The share of a request that names none.'),
  validRange: struct('CapacityRequestPolicyRange', 'The shares, as a range.', {
    max: intOrString('The largest share.'),
    min: required(intOrString('The smallest share.')),
    step: intOrString('The distance between shares.'),
  }),
  validValues: list('The shares, in rising order.', intOrString()),
});

const capacity = struct('DeviceCapacity', 'How much of something a device has.', {
  requestPolicy,
  value: required(intOrString('The amount, such as `80Gi`.')),
});

function counter({ current }: Edition): Schema {
  return struct('Counter', 'An amount.', {
    ...fieldsIf(current, { consumptionPolicy: use('Which shares of it can be taken. From 1.38.', requestPolicy) }),
    value: required(intOrString('The amount.')),
  });
}

const counterRequirement = struct('CounterRequirement', 'An amount that is fixed, or that the claim asks for.', {
  value: intOrString('The fixed amount.'),
  valueFrom: struct('CounterValueFrom', 'Takes the amount from the claim. From 1.38.', {
    capacityName: required(text('The capacity whose request is the amount.')),
  }),
});

const counters = (each: Schema): Fields[string] => required(map('The amounts, by name.', each));

const capacityKey = text('The capacity whose share is multiplied.');

const nodeResources: Fields = {
  nodeAllocatableResourceMappings: map(
    "What the device takes of its node's resources, by their name. Only in 1.36.",
    struct('NodeAllocatableResourceMapping', 'What it takes of one.', {
      allocationMultiplier: intOrString('The amount for each device, or for each unit of the capacity.'),
      capacityKey,
    }),
  ),
  nodeAllocatableResources: map(
    "What the device takes of its node's resources, by their name. From 1.37.",
    struct('NodeAllocatableResource', 'What it takes of one.', {
      mapping: struct('NodeAllocatableMapping', 'What the allocation itself takes.', {
        capacityKey,
        capacityMultiplier: intOrString('The amount for each unit of the capacity.'),
        deviceMultiplier: intOrString('The amount for each device.'),
      }),
      overhead: struct('NodeAllocatableOverhead', 'What using the device takes besides.', {
        perContainer: intOrString('The amount for each container that uses it.'),
        perPod: intOrString('The amount for each Pod that uses it.'),
      }),
    }),
  ),
};

const reach: Fields = {
  allNodes: flag('Whether every node has access.'),
  nodeName: text('The one node that has access.'),
  nodeSelector: nodeSelector('The nodes that have access.'),
};

function deviceFields(edition: Edition): Fields {
  const { alpha, current } = edition;
  return {
    ...reach,
    attributes: map('What selectors and constraints can ask about, by name.', attribute(edition)),
    capacity: map('What the device has an amount of, by name.', alpha ? intOrString() : capacity),
    consumesCounters: list(
      'What allocating the device takes from the shared counters.',
      struct('DeviceCounterConsumption', 'What is taken from one set of counters.', {
        ...fieldsIf(!alpha, {
          compatibilityGroups: list(
            'Only devices that share one of these draw on the set together. From 1.37.',
            text(),
          ),
        }),
        counterSet: required(text('The name of the set.')),
        counters: counters(current ? counterRequirement : counter(edition)),
      }),
    ),
    taints: list('The taints that the driver has set.', taint),
    ...fieldsIf(!alpha, {
      allowMultipleAllocations: flag('Whether several requests can each hold a share of the device.'),
      ...bindingFields,
      ...nodeResources,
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
    ...fieldsIf(!edition.alpha, {
      partitionTypeAttribute: text('The attribute that tells the types of partition apart. From 1.37.'),
      skipNodeOperations,
    }),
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
        counters: counters(counter(edition)),
        name: required(text('The name that devices use for the set.')),
      }),
    ),
  });
  return clusterKind('ResourceSlice', 'resourceslices', 'Some of the devices that a driver publishes.', {
    spec: required(spec),
  });
}
