import { type Fields, flag, integer, intOrString, list, map, required, type Schema, struct, text } from '../schema';
import { type Edition, fieldsIf } from './edition';
import { driverData, nodeSelector } from './parts';
import { opaque, requestNames, tolerations } from './requests';

export const conditions = list(
  'What has been observed, one item for each type.',
  struct('Condition', 'One observation.', {
    lastTransitionTime: required(text('The time of the last change of `status`.', { format: 'date-time' })),
    message: required(text('An explanation for people.')),
    observedGeneration: integer('Which generation of the object it is about.', { format: 'int64' }),
    reason: required(text('An explanation for programs, as one word.')),
    status: required(text('Whether it holds: True, False or Unknown.')),
    type: required(text('What it is about.')),
  }),
  { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] },
);

export const bindingFields: Fields = {
  bindingConditions: list('The conditions of the device that must be true before a Pod is bound.', text()),
  bindingFailureConditions: list('The conditions of the device of which any one stops the binding.', text()),
};

export const skipNodeOperations = list(
  'The calls to the driver that the kubelet leaves out: NodePrepareResources, NodeUnprepareResources or `*`. From 1.37.',
  text(),
  { 'x-kubernetes-list-type': 'set' },
);

const consumedCounters = list(
  'What this share takes from the shared counters. From 1.38.',
  struct('CounterSetConsumption', 'What is taken from one set of counters.', {
    counterSet: required(text('The name of the set.')),
    counters: required(map('The amounts, by name.', intOrString())),
  }),
  { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['counterSet'] },
);

function deviceIdentity({ alpha }: Edition): Fields {
  return {
    device: required(text('The name of the device in its pool.')),
    driver: required(text('The driver of the device.')),
    pool: required(text('The pool of the device.')),
    ...fieldsIf(!alpha, { shareID: text('Which share it is, of a device that several claims hold.') }),
  };
}

function allocation(edition: Edition): Schema {
  const result = struct('DeviceRequestAllocationResult', 'One allocated device.', {
    ...deviceIdentity(edition),
    adminAccess: flag('Whether it was allocated for monitoring.'),
    request: required(text('The request that it meets, as `request` or `request/alternative`.')),
    tolerations,
    ...fieldsIf(!edition.alpha, {
      ...bindingFields,
      consumedCapacity: map('How much of each capacity this share takes.', intOrString()),
      skipNodeOperations,
    }),
    ...fieldsIf(edition.current, { consumedCounters }),
  });
  const config = struct('DeviceAllocationConfiguration', 'Settings as they were at the time of allocation.', {
    opaque,
    requests: requestNames,
    source: required(text('Where they came from: FromClass or FromClaim.')),
  });
  return struct('AllocationResult', 'What was allocated.', {
    ...(edition.alpha
      ? { controller: text('The driver whose controller allocated it. Only in 1.31.') }
      : { allocationTimestamp: text('When it was allocated.', { format: 'date-time' }) }),
    devices: struct('DeviceAllocationResult', 'The devices and their settings.', {
      config: list('The settings of the classes and of the claim.', config),
      results: list('The devices.', result),
    }),
    nodeSelector: nodeSelector('The nodes that can use the devices.'),
  });
}

export function claimStatusFields(edition: Edition): Fields {
  const device = struct('AllocatedDeviceStatus', 'What a driver reports about one allocated device.', {
    ...deviceIdentity(edition),
    conditions,
    data: driverData('Further details.'),
    networkData: struct('NetworkDeviceData', 'How a network device is set up.', {
      hardwareAddress: text('Its MAC address.'),
      interfaceName: text('The name of its interface.'),
      ips: list('Its addresses, each with a prefix length.', text()),
    }),
  });
  return {
    allocation: allocation(edition),
    ...fieldsIf(edition.alpha, {
      deallocationRequested: flag('Whether the driver has been asked to give the allocation up. Only in 1.31.'),
    }),
    devices: list("The drivers' reports.", device, {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['driver', 'device', 'pool', ...(edition.alpha ? [] : ['shareID'])],
    }),
  };
}
