import { isBuiltInGroup } from '../../../kubernetes/kind-catalog';
import { groupOf, NAMESPACE } from '../../../kubernetes/kinds';
import { QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { childField, listAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { syntaxFaults } from '../../schema/syntax';

const STANDARD = ['kubernetes', 'orphan', 'foregroundDeletion'];

export const invalidFinalizer: IRule = {
  id: 'invalid-finalizer',
  severity: Severity.ERROR,
  summary: 'Finalizers are well formed, and those of built-in kinds have a domain.',
  check: (manifests) => faultsIn(manifests.objects, finalizerFaults),
};

function finalizerFaults({ json, groupKind, apiVersion }: Manifest): Fault[] {
  const lists = groupKind === NAMESPACE ? ['metadata.finalizers', 'spec.finalizers'] : ['metadata.finalizers'];
  const finalizers = lists.flatMap((list) =>
    listAt(json, list).map((value, index) => ({ field: childField(list, index), value: value ?? '' })),
  );
  return finalizers.flatMap(({ field, value }) => {
    const malformed = syntaxFaults(value, QUALIFIED_NAME, 'finalizer', field);
    const bare = typeof value === 'string' && !value.includes('/') && !STANDARD.includes(value);
    if (malformed.length > 0 || !bare || !needsDomain(groupOf(apiVersion))) return malformed;
    return [{ field, message: `The finalizer "${value}" has no domain.`, fix: `Write it as example.com/${value}.` }];
  });
}

function needsDomain(group: string): boolean {
  return group === 'resource.k8s.io' || (isBuiltInGroup(group) && !group.startsWith('api'));
}
