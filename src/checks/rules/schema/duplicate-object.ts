import { describeObject, identityOf, type Manifest } from '../../../manifests/manifest';
import { entryOf } from '../../../support/maps';
import { type IRule, Severity, type Violation } from '../../rule';
import { isClusterScoped } from '../../schema/crds';

export const duplicateObject: IRule = {
  id: 'duplicate-object',
  severity: Severity.ERROR,
  summary: 'No two objects on one cluster have the same group, kind, namespace and name.',
  check(manifests) {
    const firsts = new Map<string, Manifest>();
    return manifests.objects.flatMap((object) => {
      const { groupKind, namespace = 'default', kind, name, target } = object;
      const identity = identityOf(groupKind, isClusterScoped(manifests, object) ? undefined : namespace, name);
      const first = entryOf(firsts, `${target.name} ${identity}`, () => object);
      return kind && name && first !== object ? repeated(first, object) : [];
    });
  },
};

function repeated(first: Manifest, object: Manifest): Violation {
  return {
    object,
    field: 'metadata.name',
    message: `${describeObject(object)} is also defined at ${first.originOf()}. One would overwrite the other.`,
    fix: 'Rename or remove one of them.',
  };
}
