// How the scheduler matches a pod spec with a node's labels and taints.
import { type PodSpec, settingOf } from '../kubernetes/pods';
import { childField, listAt, objectAt, textAt, valuesAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { isMet, type Requirement, requirementsOf } from './clusters';

export interface Taint {
  readonly key: string;
  readonly value?: string;
  readonly effect: string;
}

/** Whether a Pod may stay on a node with the taint for as long as it likes. */
export function tolerates(tolerations: readonly unknown[], { key, value = '', effect }: Taint): boolean {
  return tolerations.some((each) => {
    const [own, operator] = [textAt(each, 'key'), textAt(each, 'operator') || 'Equal'];
    return (
      (textAt(each, 'effect') || effect) === effect &&
      (own ? own === key : operator === 'Exists') &&
      (operator !== 'Equal' || (textAt(each, 'value') ?? '') === value)
    );
  });
}

export function tolerationsOf(pod: PodSpec): readonly unknown[] {
  return listAt(settingOf(pod, 'tolerations')?.value, '');
}

const REQUIRED_TERMS = 'nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[]';

/**
 * The ways in which a node can suit a pod spec: its node selector, with each term of its required node affinity. There
 * is always one. The fields start at the object.
 */
export function nodeDemandsOf(pod: PodSpec): Requirement[][] {
  const [selector, affinity] = [settingOf(pod, 'nodeSelector'), settingOf(pod, 'affinity')];
  const always = Object.entries(objectAt(selector?.value, '') ?? {}).map(([key, value]) => ({
    field: childField(selector?.field ?? '', key),
    key,
    operator: 'In',
    values: [value],
  }));
  const terms = valuesAt(affinity?.value, REQUIRED_TERMS, `${affinity?.field}.`).map(({ field, value }) =>
    requirementsOf(value).map((each) => ({ ...each, field: `${field}.${each.field}` })),
  );
  return terms.length > 0 ? terms.map((term) => [...always, ...term]) : [always];
}

/** Like `isMet`, with the comparisons that only a node selector has. */
export function isMetByNode(demand: Requirement, labels: JsonObject): boolean {
  const { key, operator, values } = demand;
  if (operator !== 'Gt' && operator !== 'Lt') return isMet(demand, labels);
  return Math.sign(Number(labels[key] || NaN) - Number(values[0])) === (operator === 'Gt' ? 1 : -1);
}
