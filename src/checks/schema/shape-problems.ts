import type { ErrorObject } from 'ajv';
import type { Fault } from '../../manifests/fault';
import { childField } from '../../support/fields';
import { nearest } from '../../support/nearest';
import { type Place, placeAt } from './place';
import { type Problem, shown } from './problem';
import { childOf } from './structural-schema';
import { unknownField } from './unknown-fields';

/** Matches an error inside one branch. It is not reported, since the user may have meant another branch. */
const INSIDE_BRANCH = /(?<!properties)\/(anyOf|oneOf)\/\d+\//;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  null: 'null',
  number: 'a number',
  object: 'an object',
  string: 'a string',
};

/** Ajv's errors in our words, at most one for a field. */
export function shapeProblems(root: Place, errors: readonly ErrorObject[]): Problem[] {
  const problems = new Map<string, Problem>();
  for (const error of errors) {
    if (INSIDE_BRANCH.test(error.schemaPath)) continue;
    const problem = problemOf(placeAt(root, error.instancePath), error);
    if (!problems.has(problem.field) || problem.breach === 'wrong-type') problems.set(problem.field, problem);
  }
  for (const { standsFor } of problems.values()) if (standsFor) problems.delete(standsFor);
  return [...problems.values()];
}

function problemOf(place: Place, error: ErrorObject): Problem {
  const { keyword, params } = error;
  if (keyword === 'additionalProperties') return unknownField(place, params.additionalProperty);
  if (keyword === 'required') return missingField(place, params.missingProperty);
  if (keyword === 'type') return wrongType(place, [params.type].flat());
  return { breach: 'invalid-value', field: place.field, ...invalidValue(place, error) };
}

export function missingField({ field, node }: Place, name: string): Problem {
  const values = childOf(node, name)?.enum;
  return {
    breach: 'missing-field',
    field: childField(field, name),
    message: `"${name}" is required.`,
    fix: values ? `Set it to ${values.join(' or ')}.` : 'Set it.',
  };
}

export function wrongType({ field, value }: Place, types: readonly string[]): Problem {
  const wanted = types.map((type) => TYPE_NAMES[type]).join(' or ');
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  let found = type === 'boolean' ? 'a boolean' : (TYPE_NAMES[type] ?? `a ${type}`);
  if (types.includes('integer') && Number.isFinite(value)) found = 'a fraction';
  let fix = `Write ${wanted}.`;
  if (types.includes('string') && (type === 'number' || type === 'boolean')) fix = 'Put it in quotes.';
  else if (!types.includes('array') && type === 'string' && /^(-?\d+|true|false)$/.test(String(value))) {
    fix = `Write ${wanted}, without quotes.`;
  }
  return { breach: 'wrong-type', field, message: `It must be ${wanted}, but is ${found}.`, fix };
}

export function notAChoice({ field, value }: Place, choices: readonly unknown[]): Omit<Fault, 'field'> {
  const allowed = choices.map(String);
  const meant = typeof value === 'string' ? nearest(value, allowed) : undefined;
  const message = `${shown(value, field)} is not one of ${allowed.map((each) => each || '""').join(', ')}.`;
  return { message, fix: meant ? `Use "${meant}".` : 'Use one of them.' };
}

function invalidValue(place: Place, { keyword, params }: ErrorObject): Omit<Fault, 'field'> {
  if (keyword === 'enum') return notAChoice(place, params.allowedValues);
  const { field, value, node } = place;
  const it = shown(value, field);
  if (keyword === 'pattern') {
    if (params.pattern.length > MAX_PATTERN_SHOWN) {
      return {
        message: `${it} does not have the form that this field takes.`,
        fix: `Mend it. ${node?.description ?? ''}`.trim(),
      };
    }
    return { message: `${it} does not match the pattern ${params.pattern}`, fix: 'Write a value that matches.' };
  }
  if (params.comparison) {
    const bound = `${COMPARISONS[params.comparison]} ${params.limit}`;
    return { message: `${it} is out of range: it must be ${bound}.`, fix: `Use a number that is ${bound}.` };
  }
  if (/^m(in|ax)/.test(keyword)) return wrongSize(value, keyword.startsWith('max'), params.limit);
  return {
    message: `${it} does not satisfy the schema's ${keyword}.`,
    fix: "See the kind's CustomResourceDefinition for the forms that it can take.",
  };
}

/** Nobody reads a longer regular expression. */
const MAX_PATTERN_SHOWN = 150;

const COMPARISONS: Readonly<Record<string, string>> = { '<=': 'at most', '>=': 'at least', '<': 'below', '>': 'above' };

function wrongSize(value: unknown, tooLarge: boolean, limit: number): Omit<Fault, 'field'> {
  const [size, unit] =
    typeof value === 'string'
      ? [[...value].length, 'characters']
      : [Object.keys(value as object).length, Array.isArray(value) ? 'items' : 'fields'];
  if (tooLarge) return { message: `It has ${size} ${unit}, and the limit is ${limit}.`, fix: `Cut it to ${limit}.` };
  if (size === 0) return { message: 'It must not be empty.', fix: 'Fill it in, or leave it out if it is optional.' };
  return { message: `It needs ${limit} ${unit}, and has only ${size}.`, fix: `Give it at least ${limit}.` };
}
