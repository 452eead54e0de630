import { QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import { childField, objectAt } from '../../../support/fields';
import { type JsonObject, setKey } from '../../../support/json';
import { type MachineGroup, machineGroups, machineMetadataField } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';
import { labelFaults, syntaxFaults } from '../../schema/syntax';

export const invalidMachineMetadata: IRule = {
  id: 'invalid-machine-metadata',
  severity: Severity.ERROR,
  summary: 'The labels and annotations that machines get are well formed.',
  check: (manifests) => machineGroups(manifests).flatMap(violationsIn),
};

function violationsIn(group: MachineGroup): Violation[] {
  const { object } = group;
  const field = machineMetadataField(group);
  const metadata = objectAt(object.json, field);
  if (!metadata) return [];
  const selected = objectAt(object.json, 'spec.selector.matchLabels') ?? {};
  const labels = objectAt(metadata, 'labels');
  const own: JsonObject = {};
  // What the selector repeats is reported there.
  for (const key in labels) if (selected[key] !== labels[key]) setKey(own, key, labels[key]);
  const faults = labelFaults(own, `${field}.labels`);
  for (const key in objectAt(metadata, 'annotations')) {
    faults.push(
      ...syntaxFaults(key.toLowerCase(), QUALIFIED_NAME, 'annotation key', childField(`${field}.annotations`, key)),
    );
  }
  return faults.map((fault) => ({ object, ...fault }));
}
