import { describeObject, identityOf, type Manifest } from '../../../manifests/manifest';
import { type IRule, Severity, type Violation } from '../../rule';
import { isClusterScoped } from '../../schema/crds';

export const duplicateObject: IRule = {
  id: 'duplicate-object',
  severity: Severity.ERROR,
  summary: 'No two objects on one cluster have the same group, kind, namespace and name.',
  check(manifests) {
    const violations: Violation[] = [];
    const firsts = new Map<string, Manifest>();
    for (const object of manifests.objects) {
      const { groupKind, kind, namespace, name, target } = object;
      if (!kind || !name) continue;
      const landsIn = isClusterScoped(manifests, object) ? undefined : (namespace ?? 'default');
      const key = `${target.name} ${identityOf(groupKind, landsIn, name)}`;
      const first = firsts.get(key);
      if (!first) firsts.set(key, object);
      else {
        violations.push({
          object,
          field: 'metadata.name',
          message: `${describeObject(object)} is also defined at ${first.originOf()}. One would overwrite the other.`,
          fix: 'Rename or remove one of them.',
        });
      }
    }
    return violations;
  },
};
