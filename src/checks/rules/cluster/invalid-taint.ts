import { LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import { textAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { syntaxFaults } from '../../schema/syntax';
import { kubeadmFaults } from './kubeadm-faults';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

export const invalidTaint: IRule = {
  id: 'invalid-taint',
  severity: Severity.ERROR,
  summary: 'The taints that a node registers with have a key, a value and an effect that Kubernetes takes.',
  check: (manifests) =>
    kubeadmFaults(manifests, ({ spec, isControlPlane }) => {
      // A control plane repeats its taints for init and join.
      const seen = new Set<string>();
      return [...(isControlPlane ? ['init'] : []), 'join']
        .flatMap((step) => valuesAt(spec, `${step}Configuration.nodeRegistration.taints[]`))
        .flatMap(({ field, value }) => faultsOf(value, field))
        .filter(({ message }) => !seen.has(message) && seen.add(message));
    }),
};

function faultsOf(taint: unknown, field: string): Fault[] {
  const [key, value, effect] = ['key', 'value', 'effect'].map((part) => {
    const text = textAt(taint, part);
    return text?.includes('{{') ? undefined : text;
  });
  const faults = [
    ...syntaxFaults(key, QUALIFIED_NAME, 'taint key', `${field}.key`),
    ...syntaxFaults(value, LABEL_VALUE, 'taint value', `${field}.value`),
  ];
  if (!effect || EFFECTS.includes(effect)) return faults;
  const message = `${JSON.stringify(effect)} is no taint effect, and the kubelet exits on it.`;
  return [...faults, { field: `${field}.effect`, message, fix: `Use one of ${EFFECTS.join(', ')}.` }];
}
