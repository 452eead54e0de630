import { integer, intOrString, list, required, type Schema, struct, text } from '../schema';
import { conditions } from './claim-status';
import { clusterKind } from './parts';

const count = (description: string): Schema => integer(description, { format: 'int32' });

const partitionSummary = list(
  'The partitions of the pool, by their type. From 1.37.',
  struct('PartitionTypeStatus', 'The partitions of one type.', {
    allocatable: required(count('How many more could be allocated.')),
    attribute: required(text('The attribute that tells the types apart.')),
    total: required(count('How many there are.')),
    type: required(text('Its value for this type.')),
  }),
);

const shareableSummary = struct('ShareableSummaryStatus', 'The devices that claims can share. From 1.37.', {
  capacity: list(
    'Their capacities, summed up.',
    struct('ShareableCapacityStatus', 'One capacity of all those devices.', {
      available: required(intOrString('What is left.')),
      consumed: required(intOrString('What claims hold.')),
      name: required(text('Its name.')),
      total: required(intOrString('What there is in all.')),
    }),
  ),
  fullyAvailableDevices: required(count('How many have no share taken.')),
  partiallyAvailableDevices: required(count('How many have some taken and some left.')),
});

const pool = struct('PoolStatus', 'The state of one pool.', {
  allocatedDevices: count('How many devices claims hold.'),
  availableDevices: count('How many are free.'),
  driver: required(text('The driver of the pool.')),
  generation: required(integer('The generation of the pool that was counted.', { format: 'int64' })),
  nodeName: text('Its node, if it has only one.'),
  partitionSummary,
  poolName: required(text('Its name.')),
  resourceSliceCount: count('How many slices it has.'),
  shareableSummary,
  totalDevices: count('How many devices it has.'),
  unavailableDevices: count('How many are neither held nor free.'),
  validationError: text('Why it could not be counted.'),
});

export const poolStatusRequest = clusterKind(
  'ResourcePoolStatusRequest',
  'resourcepoolstatusrequests',
  "Asks once how many of a driver's devices are free. From 1.36.",
  {
    spec: required(
      struct('ResourcePoolStatusRequestSpec', 'The pools to count.', {
        defaultPartitionTypeAttribute: text('What tells partitions apart where a slice does not say. From 1.37.'),
        driver: required(text('Their driver.')),
        limit: count('The most pools to list.'),
        poolName: text('Only the pool of this name.'),
      }),
    ),
    status: struct('ResourcePoolStatusRequestStatus', 'The answer.', {
      conditions,
      poolCount: required(count('How many pools match, listed or not.')),
      pools: list('The pools, up to the limit.', pool),
    }),
  },
);
