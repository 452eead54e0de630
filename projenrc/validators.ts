import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APIS } from '../schemas';
import { AJV_OPTIONS, toJsonSchema } from '../src/checks/schema/json-schema';
import { METADATA_SCHEMA, ownSchema } from '../src/checks/schema/validators';

// Precompiles one Ajv validator for each kind and version, unless those that are there came from the same schemas.

const folder = join(__dirname, '..', 'validators');
const schemas = [METADATA_SCHEMA, ...APIS.flatMap((api) => api.kinds.map((kind) => ownSchema({ ...kind, api })))].map(
  (schema) => [schema.file, toJsonSchema(schema)] as const,
);
// No field of our own schemas is named like a member of Object, so the slower test for own properties is not needed.
const options = { ...AJV_OPTIONS, ownProperties: false, code: { source: true } };
const inputs = JSON.stringify([require('ajv/package.json').version, options, schemas]);
const stamp = join(folder, `${createHash('sha256').update(inputs).digest('hex').slice(0, 16)}.stamp`);

if (!existsSync(stamp)) {
  const { Ajv }: typeof import('ajv') = require('ajv');
  const { default: standalone } = require('ajv/dist/standalone');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [file, schema] of schemas) {
    const ajv = new Ajv(options);
    writeFileSync(join(folder, `${file}.js`), standalone(ajv, ajv.compile(schema)));
  }
  writeFileSync(stamp, '');
}
