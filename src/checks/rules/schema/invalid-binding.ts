import { CLUSTER_ROLE_BINDING, ROLE_BINDING } from '../../../kubernetes/kinds';
import { DNS_SUBDOMAIN, PATH_SEGMENT } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { type FieldValue, textAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn, ofKinds } from '../../schema/faults';
import { shown } from '../../schema/problem';
import { syntaxFaults } from '../../schema/syntax';

const RBAC = 'rbac.authorization.k8s.io';

export const invalidBinding: IRule = {
  id: 'invalid-binding',
  severity: Severity.ERROR,
  summary: 'A binding names a role of a kind that it can grant, and users, groups or service accounts.',
  check: (manifests) => faultsIn(ofKinds(manifests, ROLE_BINDING, CLUSTER_ROLE_BINDING), bindingFaults),
};

function bindingFaults({ json, groupKind }: Manifest): Fault[] {
  const namespaced = groupKind === ROLE_BINDING;
  const role = { field: 'roleRef', value: json.roleRef };
  return [
    ...oneOf(role, 'apiGroup', [RBAC]),
    ...oneOf(role, 'kind', namespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']),
    ...syntaxFaults(textAt(json, 'roleRef.name') || undefined, PATH_SEGMENT, 'name', 'roleRef.name'),
    ...valuesAt(json, 'subjects[]').flatMap((subject) => subjectFaults(subject, namespaced)),
  ];
}

function subjectFaults(subject: FieldValue, namespaced: boolean): Fault[] {
  const { field, value } = subject;
  const kind = textAt(value, 'kind');
  if (kind === 'User' || kind === 'Group') return oneOf(subject, 'apiGroup', [RBAC]);
  if (kind !== 'ServiceAccount') return oneOf(subject, 'kind', ['ServiceAccount', 'User', 'Group']);
  const faults = [
    ...oneOf(subject, 'apiGroup', ['']),
    ...syntaxFaults(textAt(value, 'name') || undefined, DNS_SUBDOMAIN, 'name', `${field}.name`),
  ];
  if (!namespaced && !textAt(value, 'namespace')) {
    const message = 'A ClusterRoleBinding has no namespace for the account to take.';
    faults.push({ field: `${field}.namespace`, message, fix: "Give the account's namespace." });
  }
  return faults;
}

/** An empty value is left to the server's default, or to the schema. */
function oneOf({ field, value }: FieldValue, name: string, allowed: readonly string[]): Fault[] {
  const text = textAt(value, name);
  if (!text || allowed.includes(text)) return [];
  const choices = allowed.map((each) => `"${each}"`).join(' or ');
  return [{ field: `${field}.${name}`, message: `${shown(text)} cannot be the ${name} here.`, fix: `Use ${choices}.` }];
}
