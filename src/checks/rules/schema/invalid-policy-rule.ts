import { CLUSTER_ROLE, ROLE } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import { type FieldValue, valueAt, valuesAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { type IRule, Severity } from '../../rule';
import { faultsIn, ofKinds } from '../../schema/faults';

const FIELDS = ['apiGroups', 'nonResourceURLs', 'resourceNames', 'resources', 'verbs'];

export const invalidPolicyRule: IRule = {
  id: 'invalid-policy-rule',
  severity: Severity.ERROR,
  summary: 'A rule of a role names either API groups and resources or, in a ClusterRole, URLs.',
  check: (manifests) =>
    faultsIn(ofKinds(manifests, ROLE, CLUSTER_ROLE), ({ json, groupKind }) =>
      valuesAt(json, 'rules[]').flatMap((rule) => ruleFaults(rule, groupKind === ROLE)),
    ),
};

function ruleFaults({ field, value }: FieldValue, namespaced: boolean): Fault[] {
  // The schema reports an unknown field, which is probably the one that seems to be missing.
  if (!isObject(value) || Object.keys(value).some((key) => !FIELDS.includes(key))) return [];
  const has = (name: string): boolean => (valueAt(value, name) ?? undefined) !== undefined && !isEmptyList(value[name]);
  const fault = (name: string, message: string, fix: string): Fault[] => [{ field: `${field}.${name}`, message, fix }];

  if (has('nonResourceURLs')) {
    if (namespaced) return fault('nonResourceURLs', 'A Role cannot grant URLs.', 'Move the rule to a ClusterRole.');
    if (!['apiGroups', 'resources', 'resourceNames'].some(has)) return [];
    return fault('nonResourceURLs', 'One rule cannot grant both URLs and resources.', 'Split it in two.');
  }
  if (!has('apiGroups')) return fault('apiGroups', 'The rule names no API group.', 'Add one: "" is the core group.');
  return has('resources') ? [] : fault('resources', 'The rule names no resource.', 'Add one, such as "pods".');
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}
