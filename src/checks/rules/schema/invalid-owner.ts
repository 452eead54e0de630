import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { textAt, valueAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';

export const invalidOwner: IRule = {
  id: 'invalid-owner',
  severity: Severity.ERROR,
  summary: "An object's owners have well-formed API versions, and at most one is its controller.",
  check: (manifests) => faultsIn(manifests.objects, ownerFaults),
};

function ownerFaults({ json }: Manifest): Fault[] {
  const owners = valuesAt(json, 'metadata.ownerReferences[]');
  const malformed = owners.filter(({ value }) => /\/$|\/.*\//.test(textAt(value, 'apiVersion') ?? ''));
  const controllers = owners.filter(({ value }) => valueAt(value, 'controller') === true);
  return [
    ...malformed.map(({ field }) => ({
      field: `${field}.apiVersion`,
      message: 'This is not an API version.',
      fix: 'Write a version, after the group and "/" if there is a group.',
    })),
    ...controllers.slice(1).map(({ field }) => ({
      field: `${field}.controller`,
      message: `${controllers[0].field} is the controller already, and there can be only one.`,
      fix: 'Remove `controller` from one of them.',
    })),
  ];
}
