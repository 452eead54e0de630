import type { KindSchema } from '../api';
import { choice, type Fields, freeform, list, required, type Schema, struct, text } from '../schema';

export function namespacedKind(kind: string, plural: string, description: string, fields: Fields): KindSchema {
  return { kind, plural, namespaced: true, schema: struct(kind, description, fields) };
}

export function clusterKind(kind: string, plural: string, description: string, fields: Fields): KindSchema {
  return { ...namespacedKind(kind, plural, description, fields), namespaced: false };
}

export function driverData(description: string): Schema {
  return freeform(`${description} Only the driver knows its shape.`);
}

const nodeRequirement = struct('NodeSelectorRequirement', 'A test of one label or field of a node.', {
  key: required(text('The label or field to test.')),
  operator: required(
    choice('NodeSelectorOperator', 'How to test it.', ['DoesNotExist', 'Exists', 'Gt', 'In', 'Lt', 'NotIn']),
  ),
  values: list('What to compare it with.', text()),
});

export function nodeSelector(description: string): Schema {
  const term = struct('NodeSelectorTerm', 'Tests that a node must all pass.', {
    matchExpressions: list('Tests of its labels.', nodeRequirement),
    matchFields: list('Tests of its fields.', nodeRequirement),
  });
  return struct('NodeSelector', description, { nodeSelectorTerms: required(list('Any one term is enough.', term)) });
}
