import { textAt } from '../../../support/fields';
import { machineGroups } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

const VERSION = /^v(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)([-+][\w.+-]+)?$/;

export const invalidVersion: IRule = {
  id: 'invalid-version',
  severity: Severity.ERROR,
  summary: "A machine's Kubernetes version has a major, a minor and a patch number.",
  check: (manifests) =>
    machineGroups(manifests)
      .filter(({ version }) => version !== undefined && !VERSION.test(version))
      .map(({ object, versionField: field }) => ({
        object,
        field,
        message: `${JSON.stringify(textAt(object.json, field))} is not a full Kubernetes version.`,
        fix: 'Give all three numbers, as in v1.34.3.',
      })),
};
