import type { Ajv, ErrorObject, ValidateFunction } from 'ajv';
import { objectMetadata } from '../../kubernetes/kind-catalog';
import type { KnownKind } from '../../kubernetes/kinds';
import { entryOf } from '../../support/maps';
import { derived, onFirstUse } from '../../support/on-first-use';
import { matchesGoPattern } from './cel/engine';
import { type Route, routeOf } from './extension-walk';
import { AJV_OPTIONS, toJsonSchema } from './json-schema';
import { type SchemaNode, wholeObject } from './structural-schema';

/** What Ajv made of a schema. Only a value that fails needs the last two, which take time to load. */
export interface Validator {
  readonly builtIn: boolean;
  readonly accepts: (value: unknown) => boolean;
  /** The way to what Ajv leaves unchecked. */
  readonly route?: Route;
  readonly errorsIn: (value: unknown) => readonly ErrorObject[];
  readonly root: () => SchemaNode;
}

/** One of our own schemas, and the name of its file in validators/. */
export interface OwnSchema extends Pick<Validator, 'builtIn' | 'root'> {
  readonly file: string;
}

export const METADATA_SCHEMA: OwnSchema = { file: 'metadata', root: () => objectMetadata, builtIn: true };

export function ownSchema(known: KnownKind): OwnSchema {
  const { api, kind } = known;
  return {
    file: `${api.module}_${api.version}_${kind}`,
    root: onFirstUse(() => wholeObject(known.schema, known.schema.properties?.status !== undefined)),
    builtIn: api.builtIn ?? false,
  };
}

function precompiled({ file, root, builtIn }: OwnSchema): Validator {
  const { validate: accepts, route }: { validate: Validator['accepts']; route?: Route } = require(
    `#validators/${file}`,
  );
  const explaining = onFirstUse((): ValidateFunction => require(`#validators/${file}.errors`).validate);
  return { builtIn, accepts, route, errorsIn: (value) => errorsOf(explaining(), value), root };
}

function errorsOf(validate: ValidateFunction, value: unknown): readonly ErrorObject[] {
  return validate(value) ? [] : (validate.errors ?? []);
}

export const metadataValidator = onFirstUse(() => precompiled(METADATA_SCHEMA));

export const ownValidator = derived((kind: KnownKind) => precompiled(ownSchema(kind)));

const ajv = onFirstUse((): Ajv => {
  // A CRD's patterns are Go's: JavaScript refuses some of them, and takes exponential time over others.
  const regExp = (pattern: string): { test(text: string): boolean; toString(): string } => ({
    test: (text) => matchesGoPattern(text, pattern),
    toString: () => pattern,
  });
  const { Ajv: Compiler }: typeof import('ajv') = require('ajv');
  return new Compiler({ ...AJV_OPTIONS, code: { optimize: false, regExp: Object.assign(regExp, { code: '' }) } });
});

const compiled = new Map<string, Validator>();

/** Compiles a CRD's schema, once however many clusters have a copy. It throws on a malformed one. */
export function crdValidator(openApiSchema: SchemaNode, controllerOwnsStatus: boolean): Validator {
  const schema = { root: wholeObject(openApiSchema, controllerOwnsStatus), builtIn: false };
  return entryOf(compiled, JSON.stringify(schema), () => {
    const { root, builtIn } = schema;
    const accepts = ajv().compile(toJsonSchema(schema));
    return { builtIn, accepts, route: routeOf(root), errorsIn: (value) => errorsOf(accepts, value), root: () => root };
  });
}
