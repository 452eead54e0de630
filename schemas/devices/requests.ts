import {
  choice,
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
} from '../schema';
import { type Edition, fieldsIf } from './edition';
import { driverData } from './parts';

export const selectors = list(
  'Tests that a device must all pass.',
  struct('DeviceSelector', 'One test of a device.', {
    cel: struct('CelDeviceSelector', 'A test in the Common Expression Language.', {
      expression: required(text('An expression over `device` that gives true or false.')),
    }),
  }),
);

export const opaque = struct('OpaqueDeviceConfiguration', 'Settings that Kubernetes hands to a driver unread.', {
  driver: required(text('The driver that they are for.')),
  parameters: required(driverData('The settings.')),
});

export const taintEffect = choice('DeviceTaintEffect', 'What a taint does. None is known from 1.35.', [
  'NoExecute',
  'NoSchedule',
  'None',
]);

export const tolerations = list(
  'The taints that a device may have.',
  struct('DeviceToleration', 'Accepts the taints that it matches.', {
    effect: taintEffect,
    key: text('The key of the taint, or nothing for every key.'),
    operator: choice('DeviceTolerationOperator', 'Whether the value counts. The default is Equal.', [
      'Equal',
      'Exists',
    ]),
    tolerationSeconds: integer('How long a Pod stays after a NoExecute taint appears.', { format: 'int64' }),
    value: text('The value of the taint.'),
  }),
);

export const requestNames = list(
  'The requests that it is for, each as `request` or `request/alternative`. None means all.',
  text(),
);

const deviceClassName = text('The DeviceClass to take devices from.');
const adminAccess = flag('Whether to get devices even while others use them, in order to monitor them.');

export const capacityRequirements = struct('CapacityRequirements', 'How much of each device is needed.', {
  requests: map('The amounts, by the name of the capacity.', intOrString()),
});

const derivedAttributes = list(
  'Attributes to compute for each device, which constraints can name. From 1.37.',
  struct('DeviceDerivedAttribute', 'One computed attribute.', {
    expression: required(text('An expression over `device` that gives its value.')),
    name: required(text('Its name, as `domain/name`.')),
  }),
);

function demandFields({ alpha }: Edition): Fields {
  return {
    allocationMode: text('ExactCount, which is the default, or All for every matching device of the node.'),
    ...fieldsIf(!alpha, {
      capacity: capacityRequirements,
      derivedAttributes,
    }),
    count: integer('How many devices, with ExactCount. The default is one.', { format: 'int64' }),
    selectors,
    tolerations,
  };
}

function request(edition: Edition): Schema {
  const demand = { ...demandFields(edition), deviceClassName: required(deviceClassName) };
  const alternative = struct('DeviceSubRequest', 'One way to meet a request.', {
    name: required(text('A DNS label, unique in the request.')),
    ...demand,
  });
  return struct('DeviceRequest', 'A request for one or more devices of a class.', {
    name: required(text('A DNS label, unique in the claim, by which containers and constraints name the request.')),
    ...(edition.regrouped
      ? { exactly: struct('ExactDeviceRequest', 'The one way to meet the request.', { ...demand, adminAccess }) }
      : { ...demand, deviceClassName, adminAccess }),
    firstAvailable: list('Ways to meet the request, of which the scheduler takes the first that it can.', alternative),
  });
}

export function deviceClaim(edition: Edition): Schema {
  return struct('DeviceClaim', 'The devices that are asked for.', {
    config: list(
      'Settings for the drivers.',
      struct('DeviceClaimConfiguration', 'Settings for some of the requests.', { opaque, requests: requestNames }),
    ),
    constraints: list(
      'What the devices must satisfy together.',
      struct('DeviceConstraint', 'A demand on the devices of some requests.', {
        ...fieldsIf(!edition.alpha, {
          distinctAttribute: text('An attribute, as `domain/name`, in which no two of the devices agree.'),
        }),
        matchAttribute: text('An attribute, as `domain/name`, in which all of the devices agree.'),
        requests: requestNames,
      }),
    ),
    requests: list('The requests, which are met all together or not at all.', request(edition)),
  });
}
