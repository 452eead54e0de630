import type { Ajv, ValidateFunction } from 'ajv';
import { objectMetadata } from '../../../schemas/kubernetes/meta';
import type { NodeFileSchema } from '../../../schemas/node-files';
import type { KnownKind } from '../../kubernetes/kinds';
import { entryOf } from '../../support/maps';
import { derived, onFirstUse } from '../../support/on-first-use';
import { matchesGoPattern } from './cel/engine';
import { type Route, routeOf } from './extension-walk';
import { AJV_OPTIONS, toJsonSchema } from './json-schema';
import { type ObjectSchema, type SchemaNode, wholeObject } from './structural-schema';

/** A schema, and what Ajv made of it. */
export interface Validator extends ObjectSchema {
  /** Leaves what is wrong with a value in its `errors`. */
  readonly validate: ValidateFunction;
  /** The way to what Ajv leaves unchecked. */
  readonly route?: Route;
}

/** One of our own schemas, and the name of its file in validators/. */
export interface OwnSchema extends ObjectSchema {
  readonly file: string;
}

export const METADATA_SCHEMA: OwnSchema = { file: 'metadata', root: objectMetadata, builtIn: true };

export function ownSchema({ api, kind, schema }: KnownKind): OwnSchema {
  return {
    file: `${api.module}_${api.version}_${kind}`,
    root: wholeObject(schema, schema.properties?.status !== undefined),
    builtIn: api.builtIn ?? false,
  };
}

function precompiled({ file, ...schema }: OwnSchema): Validator {
  return { ...schema, ...require(`#validators/${file}`) };
}

export const metadataValidator = onFirstUse(() => precompiled(METADATA_SCHEMA));

export const ownValidator = derived((kind: KnownKind) => precompiled(ownSchema(kind)));

/** The validator of a file on a node. Its schema is in the same module, so only a node with such a file loads it. */
export function nodeFileValidator(name: NodeFileSchema): Validator {
  return { builtIn: true, ...require(`#validators/node_${name}`) };
}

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
  return entryOf(compiled, JSON.stringify(schema), () => ({
    ...schema,
    validate: ajv().compile(toJsonSchema(schema)),
    route: routeOf(schema.root),
  }));
}
