import { choice, integer, list, required, struct, text } from '../schema';

export const condition = struct('Condition', 'One thing that the controller has observed.', {
  lastTransitionTime: required(text('When the status last changed.', { format: 'date-time' })),
  message: required(text('The details, for people.', { maxLength: 32768 })),
  observedGeneration: integer('The generation of the object that was observed.', { format: 'int64', minimum: 0 }),
  reason: required(
    text('Why the status last changed, as one CamelCase word.', {
      minLength: 1,
      maxLength: 1024,
      pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$',
    }),
  ),
  status: required(choice('ConditionStatus', 'Whether the condition holds.', ['True', 'False', 'Unknown'])),
  type: required(
    text('What was observed.', {
      maxLength: 316,
      pattern:
        '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$',
    }),
  ),
});

export const conditions = list('What the controller has observed, one item for each type.', condition, {
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['type'],
});
