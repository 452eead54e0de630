import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APIS } from '../schemas';
import { NODE_FILE_SCHEMAS } from '../schemas/node-files';
import { routeOf } from '../src/checks/schema/extension-walk';
import { AJV_OPTIONS, toJsonSchema } from '../src/checks/schema/json-schema';
import { METADATA_SCHEMA, ownSchema } from '../src/checks/schema/validators';

// Precompiles the Ajv validator of each kind and version, unless those that are there came from the same schemas.

const folder = join(__dirname, '..', 'validators');
const kinds = APIS.flatMap((api) => api.kinds.map((kind) => ownSchema({ ...kind, api })));
const nodeFiles = Object.entries(NODE_FILE_SCHEMAS).map(([name, root]) => ({
  file: `node_${name}`,
  root,
  builtIn: true,
}));
const schemas = [METADATA_SCHEMA, ...kinds, ...nodeFiles].map(({ file, root, builtIn }) => {
  const exported = { route: routeOf(root), ...(file.startsWith('node_') && { root }) };
  return [file, toJsonSchema({ root, builtIn }), exported] as const;
});
// No field of our own schemas is named like a member of Object, so the slower test for own properties is not needed.
const options = { ...AJV_OPTIONS, ownProperties: false, code: { source: true } };
const inputs = JSON.stringify([
  require('ajv/package.json').version,
  options,
  schemas,
  readFileSync(__filename, 'utf8'),
]);
const stamp = join(folder, `${createHash('sha256').update(inputs).digest('hex').slice(0, 16)}.stamp`);

if (!existsSync(stamp)) {
  const { Ajv }: typeof import('ajv') = require('ajv');
  const { default: standalone } = require('ajv/dist/standalone');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [file, schema, exported] of schemas) {
    const ajv = new Ajv(options);
    const code = standalone(ajv.addSchema(schema, file), { validate: file });
    writeFileSync(join(folder, `${file}.js`), `${code}\nObject.assign(exports, ${JSON.stringify(exported)});\n`);
  }
  writeFileSync(stamp, '');
}
