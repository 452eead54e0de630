import { type Constraints, list, map, required, type Schema, struct, text } from '../schema';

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
