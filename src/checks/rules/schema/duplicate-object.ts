import { describeObject, identityOf, type Manifest } from '../../../manifests/manifest';
import { entryOf } from '../../../support/maps';
import { type IRule, Severity, type Violation } from '../../rule';
import { crdOf, isClusterScoped } from '../../schema/crds';

export const duplicateObject: IRule = {
  id: 'duplicate-object',
  severity: Severity.ERROR,
  summary: 'No two objects on one cluster have the same group, kind, namespace and name.',
  check(manifests) {
    const named = manifests.objects.filter(({ kind, name }) => kind && name);
    const firsts = new Map<string, Manifest>();
    const firstLike = (object: Manifest): Manifest | undefined => {
      const { groupKind, namespace, name, target, _type } = object;
      // The set's index has the right namespace, unless a CRD decides the kind's scope.
      if (_type.namespaced !== undefined && !crdOf(manifests, object))
        return manifests.find(target, groupKind, name, namespace);
      const landsIn = isClusterScoped(manifests, object) ? undefined : (namespace ?? 'default');
      return entryOf(firsts, `${target.name} ${identityOf(groupKind, landsIn, name)}`, () => object);
    };
    return named.filter((each) => firstLike(each) !== each).map((each) => repeated(firstLike(each) ?? each, each));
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
