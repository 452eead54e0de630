import { type Constraints, flag, freeform, integer, list, map, required, type Schema, struct, text } from '../schema';

/** A selector of objects by their labels. `lists` is what the API demands of the lists in it. */
export function labelSelector(description: string, lists?: Constraints): Schema {
  const requirement = struct('LabelSelectorRequirement', 'A test of one label.', {
    key: required(text('The name of the label.')),
    operator: required(text('In, NotIn, Exists or DoesNotExist.')),
    values: list('What In and NotIn compare the label with.', text(), lists),
  });
  return struct('LabelSelector', description, {
    matchExpressions: list('Tests that must all hold.', requirement, lists),
    matchLabels: map('Labels that must all be present with these values.', text()),
  });
}

/** The fields of the core group's ObjectReference. */
export const objectReference = struct('ObjectReference', 'Names another object.', {
  apiVersion: text('The group and version of the object.'),
  fieldPath: text('A part of the object, when not all of it is meant.'),
  kind: text('The kind of the object.'),
  name: text('The name of the object.'),
  namespace: text('The namespace of the object.'),
  resourceVersion: text('One stored version of the object.'),
  uid: text('The unique id that the server gave the object.'),
});

const ownerReference = struct('OwnerReference', 'An object whose deletion deletes this one.', {
  apiVersion: required(text('The group and version of the owner.')),
  blockOwnerDeletion: flag('Whether the owner waits for this object when it is deleted in the foreground.'),
  controller: flag('Whether the owner is the one that manages this object.'),
  kind: required(text('The kind of the owner.')),
  name: required(text('The name of the owner.')),
  uid: required(text('The unique id that the server gave the owner.')),
});

/** The metadata of every object. L1 classes take cdk8s's own type for it. */
export const objectMetadata = struct('ObjectMetadata', 'What every object has.', {
  annotations: map('Notes for tools.', text()),
  creationTimestamp: text('When the server stored the object.', { format: 'date-time' }),
  deletionGracePeriodSeconds: integer('How long it has to end once it is deleted.'),
  deletionTimestamp: text('When it is due to disappear.', { format: 'date-time' }),
  finalizers: list('What must finish before it disappears.', text()),
  generateName: text('The start of a name for the server to complete.'),
  generation: integer('Counts the changes to the spec.'),
  labels: map('What selectors match.', text()),
  managedFields: list('Who set which field.', freeform('The fields of one manager.')),
  name: text('The name.'),
  namespace: text('The namespace.'),
  ownerReferences: list('The owners.', ownerReference),
  resourceVersion: text('One stored version of the object.'),
  selfLink: text('No longer set by the server.'),
  uid: text('The unique id that the server gave the object.'),
});
