import { machineGroups, machineMetadataField } from '../../../manifests/clusters';
import { childField, objectAt } from '../../../manifests/fields';
import { type IRule, Severity } from '../../rule';
import { QUALIFIED_NAME } from '../../../manifests/name-syntax';
import { labelFaults, syntaxFaults } from '../../schema/syntax';

export const invalidMachineMetadata: IRule = {
  id: 'invalid-machine-metadata',
  severity: Severity.ERROR,
  summary: 'The labels and annotations that machines get are well formed.',
  check: (manifests) =>
    machineGroups(manifests).flatMap((group) => {
      const { object } = group;
      const [labels, annotations] = ['labels', 'annotations'].map((map) => `${machineMetadataField(group)}.${map}`);
      const selected = objectAt(object.json, 'spec.selector.matchLabels') ?? {};
      // What the selector repeats is reported there.
      const own = Object.entries(objectAt(object.json, labels) ?? {}).filter(([key, value]) => selected[key] !== value);
      return [
        ...labelFaults(Object.fromEntries(own), labels),
        ...Object.keys(objectAt(object.json, annotations) ?? {}).flatMap((key) =>
          syntaxFaults(key.toLowerCase(), QUALIFIED_NAME, 'annotation key', childField(annotations, key)),
        ),
      ].map((fault) => ({ object, ...fault }));
    }),
};
