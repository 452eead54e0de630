import type { KindSchema } from '../api';
import { flag, integer, intOrString, list, required, struct, text, use } from '../schema';
import { claimKinds } from './claim-kinds';
import { clusterKind, driverData, namespacedKind, nodeSelector } from './parts';
import { podSchedulingContext } from './pod-scheduling-context';

const parametersFields = {
  apiGroup: text('The API group of the object, or nothing for the core group.'),
  kind: required(text('The kind of the object.')),
  name: required(text('The name of the object.')),
};
const claimParametersRef = struct(
  'ResourceClaimParametersReference',
  "An object in the claim's namespace that holds counts, selectors and settings.",
  parametersFields,
);
const classParametersRef = struct('ResourceClassParametersReference', 'An object with settings for the whole class.', {
  ...parametersFields,
  namespace: text('The namespace of the object, unless it is cluster-scoped.'),
});

const driverName = text('The name of the driver.');
const selector = required(text('A CEL expression over `attributes` that a device must satisfy.'));

const structuredData = struct('StructuredResourceHandle', 'What the scheduler allocated.', {
  nodeName: text('The node that has the devices.'),
  results: required(
    list(
      'One result for each request.',
      struct('DriverAllocationResult', 'The device for one request.', {
        namedResources: struct('NamedResourcesAllocationResult', 'A device of a slice.', {
          name: required(text('The name of the device.')),
        }),
        vendorRequestParameters: driverData("A copy of the request's settings."),
      }),
    ),
  ),
  vendorClaimParameters: driverData("A copy of the claim's settings."),
  vendorClassParameters: driverData("A copy of the class's settings."),
});

const allocation = struct('AllocationResult', 'What was allocated.', {
  availableOnNodes: nodeSelector('The nodes that can use the allocation.'),
  resourceHandles: list(
    'What the kubelet passes on to each driver.',
    struct('ResourceHandle', 'The part of an allocation that is for one driver.', {
      data: text("What the driver's controller wrote."),
      driverName,
      structuredData,
    }),
  ),
  shareable: flag('Whether several Pods can use the allocation at once.'),
});

const attribute = struct('NamedResourcesAttribute', 'A property of a device, with one value.', {
  bool: flag('The value, as true or false.'),
  int: integer('The value, as a whole number.', { format: 'int64' }),
  intSlice: struct('NamedResourcesIntSlice', 'The value, as whole numbers.', {
    ints: required(list('The numbers.', integer(undefined, { format: 'int64' }))),
  }),
  name: required(text('The name of the property.')),
  quantity: intOrString('The value, as a quantity such as `80Gi`.'),
  string: text('The value, as text.'),
  stringSlice: struct('NamedResourcesStringSlice', 'The value, as texts.', {
    strings: required(list('The texts.', text())),
  }),
  version: text('The value, as a semantic version.'),
});

const driverRequests = struct('DriverRequests', 'What is asked of one driver.', {
  driverName,
  requests: list(
    'One item for each device.',
    struct('ResourceRequest', 'A request for one device.', {
      namedResources: struct('NamedResourcesRequest', 'Which devices will do.', { selector }),
      vendorParameters: driverData('Settings for this device.'),
    }),
  ),
  vendorParameters: driverData('Settings for the whole claim.'),
});

export const v1alpha2Kinds: readonly KindSchema[] = [
  podSchedulingContext({ nameRequired: false }),
  ...claimKinds(
    {
      allocationMode: text('When to allocate: WaitForFirstConsumer, which is the default, or Immediate.'),
      parametersRef: claimParametersRef,
      resourceClassName: required(text('The ResourceClass to take a device from.')),
    },
    {
      allocation,
      deallocationRequested: flag('Whether the driver has been asked to give the allocation up.'),
      driverName: text('The driver that the class named at the time of allocation.'),
    },
  ),
  namespacedKind('ResourceClaimParameters', 'resourceclaimparameters', 'Requests that the scheduler can read.', {
    driverRequests: list('The requests, by driver.', driverRequests),
    generatedFrom: use("The vendor's object that a driver made this one from.", claimParametersRef),
    shareable: flag('Whether several Pods can use the allocation at once.'),
  }),
  clusterKind('ResourceClass', 'resourceclasses', 'A kind of device that claims can ask for.', {
    driverName: required(driverName),
    parametersRef: classParametersRef,
    structuredParameters: flag("Whether the scheduler allocates from slices, in place of the driver's controller."),
    suitableNodes: nodeSelector('The only nodes that the scheduler considers for claims of this class.'),
  }),
  namespacedKind('ResourceClassParameters', 'resourceclassparameters', 'Class settings that the scheduler can read.', {
    filters: list(
      'What narrows the devices of the class.',
      struct('ResourceFilter', 'A filter on the devices of one driver.', {
        driverName,
        namedResources: struct('NamedResourcesFilter', 'Which devices belong to the class.', { selector }),
      }),
    ),
    generatedFrom: use("The vendor's object that a driver made this one from.", classParametersRef),
    vendorParameters: list(
      'Settings, by driver.',
      struct('VendorParameters', 'The settings for one driver.', {
        driverName,
        parameters: driverData('The settings.'),
      }),
    ),
  }),
  clusterKind('ResourceSlice', 'resourceslices', 'The devices that one driver has on one node.', {
    driverName: required(driverName),
    namedResources: struct('NamedResourcesResources', 'The devices.', {
      instances: required(
        list(
          'One item for each device.',
          struct('NamedResourcesInstance', 'One device.', {
            attributes: list('What selectors can ask about.', attribute),
            name: required(text('The name of the device, unique for its driver on the node.')),
          }),
        ),
      ),
    }),
    nodeName: text('The node that has the devices.'),
  }),
];
