import { builtInKind } from '../../../src/kubernetes/built-in';
import { type BuiltInNode, builtInNode } from '../../../src/checks/schema/built-in-nodes';
import { childOf } from '../../../src/checks/schema/structural-schema';
import { childField, type Step } from '../../../src/support/fields';
import { withValue } from '../../support/built-in-samples';

export interface Mutant {
  readonly change: string;
  readonly object: any;
}

const OF_ANY_TYPE = [undefined, null, 7, 'text', true, [], {}];
const TEXTS = ['', 'Not valid!', 'UPPER', 'a.b', '/a', '80', '50%', 'a'.repeat(16), 'a'.repeat(64)];
const NUMBERS = [0, -1, 1.5, 65536, 2 ** 31];
const QUANTITIES = ['1GB', '1K', '2Gi', '500m', '1e3', '.5', '-1', 0, 100];

function valuesFor(node: BuiltInNode | undefined, value: unknown): unknown[] {
  if (node?.format === 'go-quantity') return QUANTITIES;
  if (node?.enum) return [...node.enum, String(node.enum[0]).toLowerCase()];
  if (node?.takes) return [...TEXTS, ...NUMBERS];
  if (node?.type === 'string') return [...TEXTS, ...(value ? [`${value}x`] : [])];
  if (node?.type === 'integer') return NUMBERS;
  if (Array.isArray(value)) return [[value[0], ...value]];
  return node?.type === 'boolean' ? [false] : [];
}

/**
 * Every change to a value that a sample has, and to each field beside those that it lacks. Each is built when called.
 * The first are far fewer and nearer to users' mistakes, so the two are kept apart, to be sampled alike.
 */
export function mutationsOf(sample: any): Record<'written' | 'added', (() => Mutant)[]> {
  const all = { written: [] as (() => Mutant)[], added: [] as (() => Mutant)[] };
  const visit = (value: any, node: BuiltInNode | undefined, steps: Step[]): void => {
    const add = (to: (() => Mutant)[], step: Step, next: unknown, base = () => sample) =>
      to.push(() => ({
        change: `${sample.kind} ${childField('', ...steps, step)} = ${JSON.stringify(next)?.slice(0, 60)}`,
        object: withValue(base(), [...steps, step], next),
      }));
    if (typeof value !== 'object') return;
    const keys: Step[] = Array.isArray(value) ? [...value.keys()] : Object.keys({ ...node?.properties, ...value });
    for (const key of keys.filter((each) => steps.length > 0 || !/^(apiVersion|kind|metadata)$/.test(`${each}`))) {
      const [child, inner] = [value[key], childOf(node, key)];
      const to = child === undefined ? all.added : all.written;
      for (const next of [...OF_ANY_TYPE, ...valuesFor(inner, child)]) if (next !== child) add(to, key, next);
      if (child === undefined) continue;
      if (typeof key === 'string') {
        const without = () => withValue(sample, [...steps, key], undefined);
        for (const typo of [key.slice(0, -1), key[0].toUpperCase() + key.slice(1)]) add(to, typo, child, without);
      }
      visit(child, inner, [...steps, key]);
    }
  };
  visit(sample, builtInNode(builtInKind(sample.apiVersion, sample.kind)!.type, undefined), []);
  return all;
}
