import { NAMESPACE } from '../../../kubernetes/kinds';
import { layoutOf } from '../../../manifests/layout';
import { describeObject, identityOf, type Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { MANAGEMENT } from '../../../manifests/target';
import { isSame } from '../../../support/json';
import { entryOf } from '../../../support/maps';
import { type IRule, Severity, type Violation } from '../../rule';
import { crdOf, isClusterScoped } from '../../schema/crds';
import { mayBeAnother } from '../../undecided';

export const duplicateObject: IRule = {
  id: 'duplicate-object',
  severity: Severity.ERROR,
  summary:
    'No two objects on one cluster have the same group, kind, namespace and name. In folders that may be applied apart, it is a warning.',
  check(manifests) {
    const isRepository = layoutOf(manifests) !== undefined;
    const firsts = new Map<string, Manifest>();
    const firstIn = (scope: string, object: Manifest): Manifest =>
      entryOf(firsts, `${scope} ${identityOnServer(manifests, object)}`, () => object);
    return manifests.objects.flatMap((object) => {
      const { groupKind, kind, namespace, name, target, _type, _source } = object;
      if (!kind || !name || mayBeAnother(object)) return [];
      // The set's index has the right namespace, unless a CRD decides the kind's scope.
      const first =
        !isRepository && _type.namespaced !== undefined && !crdOf(manifests, object)
          ? (manifests.find(target, groupKind, name, namespace) ?? object)
          : firstIn(`${target.name} ${_source.route?.build ?? ''} ${_source.route?.affixes ?? ''}`, object);
      // Examples in a plain folder often each bring the Namespace that they share, and kubectl takes them all.
      if (groupKind === NAMESPACE && _source.route?.looseIn === '' && isSame(first.json, object.json)) return [];
      if (first !== object) return repeated(first, object, 'One would overwrite the other.');
      return isRepository ? inAnotherBuild(object, firstIn) : [];
    });
  },
};

function identityOnServer(manifests: ManifestSet, object: Manifest): string {
  const landsIn = isClusterScoped(manifests, object) ? undefined : (object.namespace ?? 'default');
  return identityOf(object.groupKind, landsIn, object.name);
}

function inAnotherBuild(object: Manifest, firstIn: (scope: string, object: Manifest) => Manifest): Violation[] {
  const { route } = object._source;
  const warn = (first: Manifest, harm: string): Violation[] =>
    first === object ? [] : [{ ...repeated(first, object, harm), severity: Severity.WARNING }];
  if (route?.applier) {
    const first = firstIn(`applied ${object.target.name} ${route.affixes}`, object);
    return isSame(first.json, object.json) ? [] : warn(first, 'Their appliers would undo each other.');
  }
  const folder = route && route.build !== '' ? route.looseIn : object.target.name === MANAGEMENT ? '' : undefined;
  if (folder === undefined) return [];
  return warn(firstIn(`loose ${folder}`, object), 'If both go to one cluster, one overwrites the other.');
}

function repeated(first: Manifest, object: Manifest, harm: string): Violation {
  const isListedTwice = first.originOf() === object.originOf() && object._source.route !== undefined;
  return {
    object,
    field: 'metadata.name',
    message: isListedTwice
      ? `One build takes ${describeObject(object)} twice, which kustomize refuses.`
      : `${describeObject(object)} is also defined at ${first.originOf()}. ${harm}`,
    fix: isListedTwice ? 'List its file once.' : 'Rename or remove one of them.',
  };
}
