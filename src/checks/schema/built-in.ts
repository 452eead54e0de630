import {
  builtInKind,
  fieldsOf,
  FIRST_SCHEMA_MINOR,
  isIn,
  LAST_SCHEMA_MINOR,
  NO_SCHEMA,
} from '../../kubernetes/built-in';
import { childField, type Step } from '../../support/fields';
import { isObject, type JsonObject, textOf } from '../../support/json';
import { Severity } from '../rule';
import { type BuiltInNode, builtInNode } from './built-in-nodes';
import { formatProblem } from './formats';
import { type Place, stepInto } from './place';
import type { Problem } from './problem';
import { missingField, notAChoice, wrongType } from './shape-problems';
import { childOf } from './structural-schema';
import { unknownField } from './unknown-fields';

/** These have a schema and rules of their own, whatever the kind. */
const IDENTITY: readonly Step[] = ['apiVersion', 'kind', 'metadata'];

/**
 * Compares an object of a built-in kind with its fields in a minor, or returns undefined if it has no schema. Where the
 * minor is not given or not known, a field passes if any known minor has it. This walks the object, because Ajv would
 * take longer to compile a Pod's schema than a cluster takes to synthesize.
 */
export function builtInProblems(json: JsonObject, minor: number | undefined): Problem[] | undefined {
  const kind = builtInKind(textOf(json.apiVersion) ?? '', textOf(json.kind) ?? '');
  if (!kind || kind.type === NO_SCHEMA || !isIn(kind, minor)) return undefined;
  const isUnknownMinor = minor !== undefined && (minor < FIRST_SCHEMA_MINOR || minor > LAST_SCHEMA_MINOR);
  const root = { field: '', value: json, node: builtInNode(kind.type, isUnknownMinor ? undefined : minor) };
  const problems: Problem[] = [];
  const steps: Step[] = [];
  const here = (): Place => steps.reduce<Place>(stepInto, root);
  const inDoubt = (problem: Problem): Problem => {
    if (!isUnknownMinor || problem.standsFor) return problem;
    const message = `${problem.message} The fields of Kubernetes 1.${minor} are not known here.`;
    return { ...problem, message, severity: Severity.WARNING };
  };
  // The server decodes a status, and then discards it without validating it.
  const isValidated = (): boolean => !steps.includes('status');

  const visit = (value: unknown, node: BuiltInNode, isLax: boolean): void => {
    const types = node.takes ?? (node.type && [node.type]);
    // The server takes a null for the zero value.
    if (!types || value === null || value === undefined) return;
    // Go also decodes bytes from a list of numbers.
    if (node.format === 'byte' && Array.isArray(value) && value.every(Number.isInteger)) return;
    if (!types.some((each) => hasType(value, each))) {
      problems.push(wrongType(here(), types));
    } else if (Array.isArray(value)) {
      const { items } = node;
      // There a null becomes an empty struct, which may lack what it needs.
      if (items) value.forEach((item, index) => visitChild(index, item ?? (items.title && {}), items, isLax));
    } else if (isObject(value)) {
      visitFields(value, node, isLax || node.isLax === true);
    } else if (node.enum) {
      if (value === '' || node.enum.includes(value as string) || !isValidated()) return;
      problems.push(inDoubt({ breach: 'invalid-value', field: here().field, ...notAChoice(here(), node.enum) }));
    } else if (node.format) {
      const problem = formatProblem({ field: childField('', ...steps), value, node }, true);
      if (problem) problems.push(problem);
    }
  };
  const visitChild = (step: Step, value: unknown, node: BuiltInNode, isLax: boolean): void => {
    steps.push(step);
    visit(value, node, isLax);
    steps.pop();
  };
  const visitFields = (value: JsonObject, node: BuiltInNode, isLax: boolean): void => {
    for (const key in value) {
      if (value[key] === undefined || (steps.length === 0 && IDENTITY.includes(key))) continue;
      const child = childOf(node, key);
      if (child) visitChild(key, value[key], child, isLax);
      else if (isLax) problems.push({ ...unknownField(here(), key), severity: Severity.WARNING });
      else problems.push(inDoubt(ofOtherMinors(here(), key, minor) ?? unknownField(here(), key)));
    }
    for (const name of node.required ?? []) {
      if (isEmpty(value[name], childOf(node, name)) && isValidated()) problems.push(missingField(here(), name));
    }
  };

  visit(json, root.node, false);
  const meant = new Set(problems.map(({ standsFor }) => standsFor));
  return problems.filter(({ field }) => !meant.has(field));
}

function hasType(value: unknown, type: string): boolean {
  if (type === 'integer') return Number.isInteger(value) && Math.abs(value as number) <= 2 ** 63;
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

function isEmpty(value: unknown, node: BuiltInNode | undefined): boolean {
  if (Array.isArray(value)) return value.length === 0 && node?.type === 'array';
  return value === undefined || value === null || (value === '' && node?.type === 'string');
}

/** Reports a field that came after the cluster's minor, or went before it. */
function ofOtherMinors({ field, node }: Place, key: string, minor = NaN): Problem | undefined {
  const other = fieldsOf(node?.title ?? '').find(({ name }) => name === key);
  if (!other) return undefined;
  const isLater = other.from > minor;
  return {
    breach: 'unknown-field',
    field: childField(field, key),
    message: `"${key}" ${isLater ? `came with Kubernetes 1.${other.from}` : `went with Kubernetes 1.${other.to + 1}`}, and the cluster runs 1.${minor}.`,
    fix: isLater ? 'Remove it, or upgrade the cluster first.' : 'Remove it.',
  };
}
