import { cel, OVER_BUDGET } from '../../../kubernetes/cel';
import { optional } from '../../../kubernetes/cel/values';
import { childField } from '../../../support/fields';
import { entryOf } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import type { Place } from '../place';
import type { Problem } from '../problem';
import { storedForm } from '../stored-form';
import type { CrdRule, SchemaNode } from '../structural-schema';
import { programOf } from './engine';
import { celValue } from './values';

const REMEMBERED = 1000;

/** The rules that run when an object is created. Those that compare it with its former self do not. */
export const creationRules = derived((node: SchemaNode): readonly CrdRule[] => {
  const rules = node['x-kubernetes-validations'];
  if (!Array.isArray(rules)) return [];
  return rules.filter(
    (each) => typeof each?.rule === 'string' && (each.optionalOldSelf || !/\boldSelf\b/.test(each.rule)),
  );
});

interface Verdict {
  readonly broken?: { readonly rule: CrdRule; readonly message?: string };
  readonly unevaluated: readonly string[];
}

/** The clusters of a fleet repeat most of their values. */
const verdictsOn = derived<SchemaNode, Map<string, Verdict>>(() => new Map());

/** The rules of one run that have used up their budget once, and are not tried again. */
const tooCostly = derived<Set<string>, Set<string>>(() => new Set());

/** Returns the first CEL rule that a value breaks. Rules that cannot be evaluated go to `unevaluated`. */
export function celProblem(place: Place, builtIn: boolean, unevaluated: Set<string>): Problem | undefined {
  const { node, value, field } = place;
  if (!node || creationRules(node).length === 0) return undefined;
  const verdicts = verdictsOn(node);
  if (verdicts.size >= REMEMBERED) verdicts.clear();
  const verdict = entryOf(verdicts, JSON.stringify(value), () =>
    judge(storedForm(value, node, builtIn), node, tooCostly(unevaluated)),
  );
  for (const rule of verdict.unevaluated) unevaluated.add(rule);
  if (!verdict.broken) return undefined;

  const { rule, message } = verdict.broken;
  const below = /^(\.[\w-]+)+$/.test(rule.fieldPath ?? '') ? String(rule.fieldPath).split('.').slice(1) : [];
  return {
    breach: 'cel-rule',
    field: childField(field, ...below),
    message: message ? `The server refuses it: ${message.replace(/\.?\s*$/, '.')}` : 'The server refuses it.',
    fix: `Make this hold for ${field || 'the object'}: ${rule.rule.replace(/\s+/g, ' ').trim()}`,
  };
}

function judge(value: unknown, node: SchemaNode, costly: Set<string>): Verdict {
  const variables = { self: celValue(value, node), oldSelf: optional() };
  const unevaluated: string[] = [];
  for (const rule of creationRules(node)) {
    const result = costly.has(rule.rule) ? undefined : programOf(rule.rule)?.(variables);
    if (result === OVER_BUDGET) costly.add(rule.rule);
    if (result === false || cel().isCelError(result)) {
      const computed = rule.messageExpression && programOf(rule.messageExpression)?.(variables);
      const message = [computed, rule.message].find((text): text is string => typeof text === 'string' && text !== '');
      return { broken: { rule, message }, unevaluated };
    }
    if (result !== true) unevaluated.push(rule.rule);
  }
  return { unevaluated };
}
