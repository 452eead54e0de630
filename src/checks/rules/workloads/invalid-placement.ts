import { LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import { below, type FieldValue, numberAt, objectAt, textAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { type IRule, Severity } from '../../rule';
import { labelFaults, syntaxFaults } from '../../schema/syntax';
import { eachPod } from './each-pod';

function tolerationFaults({ field, value: toleration }: FieldValue): Fault[] {
  if (!isObject(toleration)) return [];
  const [key, value, effect] = ['key', 'value', 'effect'].map((name) => textAt(toleration, name));
  const operator = textAt(toleration, 'operator') || 'Equal';
  const faults = key ? syntaxFaults(key, QUALIFIED_NAME, 'taint key', `${field}.key`) : [];
  const add = (name: string, message: string, fix: string): number =>
    faults.push({ field: `${field}.${name}`, message, fix });
  if (operator === 'Equal') {
    faults.push(...syntaxFaults(value || undefined, LABEL_VALUE, 'taint value', `${field}.value`));
    if (!key) add('operator', 'Only Exists goes without a key.', 'Set the key, or use Exists to tolerate every taint.');
  }
  if (operator === 'Exists' && value) add('value', 'Exists takes no value.', 'Use Equal, or drop the value.');
  if (numberAt(toleration, 'tolerationSeconds') !== undefined && effect !== 'NoExecute') {
    add('effect', 'Only NoExecute takes tolerationSeconds.', 'Use NoExecute, or drop tolerationSeconds.');
  }
  return faults;
}

export const invalidPlacement: IRule = {
  id: 'invalid-placement',
  severity: Severity.ERROR,
  summary: "A Pod's `nodeSelector` holds valid labels, and each toleration's fields go together.",
  check: eachPod((pod) => [
    ...labelFaults(objectAt(pod.value, 'nodeSelector'), `${pod.field}.nodeSelector`),
    ...below(pod, 'tolerations[]').flatMap(tolerationFaults),
  ]),
};
