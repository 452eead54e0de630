import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone';
import { verdictOnly } from '../../projenrc/verdict-only';
import { mapSchema } from '../../schemas/schema';
import { AJV_OPTIONS } from '../../src/checks/schema/json-schema';
import { ownValidator } from '../../src/checks/schema/validators';
import { knownKind } from '../../src/kubernetes/kinds';
import { mutationsOf } from '../conformance/schemas/mutations';
import { sampleOf } from '../conformance/schemas/samples';
import { KINDS } from '../conformance/schemas/servers';

const MUTANTS_PER_KIND = 300;

test('each quick validator says what the whole one does, but for texts with wide characters', () => {
  const counts = { taken: 0, refused: 0 };
  const disagreements = KINDS.flatMap(({ apiVersion, kind, schema }) => {
    const { accepts, errorsIn } = ownValidator(knownKind(apiVersion, kind)!);
    const spec = schema.properties?.spec;
    const sample = { ...(sampleOf(schema) as object), ...(spec && { spec: sampleOf(spec) }) };
    const mutants = mutationsOf({ apiVersion, kind, metadata: { name: 'sample' }, ...sample }, schema);
    const stride = Math.ceil(mutants.length / MUTANTS_PER_KIND);
    return mutants.flatMap((mutant, index) => {
      if (index % stride > 0) return [];
      const { change, object } = mutant();
      const isSound = errorsIn(object).length === 0;
      counts[isSound ? 'taken' : 'refused']++;
      return accepts(object) === isSound || (isSound && change.includes('wide'))
        ? []
        : `${apiVersion} ${kind} ${change}`;
    });
  });
  expect(disagreements).toEqual([]);
  expect(Math.min(counts.taken, counts.refused)).toBeGreaterThan(2000);
});

test('no field of our schemas is one that every object inherits, since their validators would see it everywhere', () => {
  const fields = new Set<string>();
  for (const { schema } of KINDS) {
    mapSchema(schema, (node) => {
      for (const field of Object.keys(node.properties ?? {})) fields.add(field);
      return node;
    });
  }
  expect(fields).toContain('kubeadmConfigSpec');
  expect([...fields].filter((field) => field in {})).toEqual([]);
});

function codeFor(schema: object): string {
  const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true } });
  return standalone(ajv.addSchema(schema, 'schema'), { validate: 'schema' });
}

test('a least length is counted in characters', () => {
  const exports: any = {};
  new Function('exports', 'require', verdictOnly(codeFor({ type: 'string', minLength: 2 })))(exports, require);
  expect(['𝔞', '𝔞𝔞', 'a', 'aa'].map((text) => exports.validate(text))).toEqual([false, true, false, true]);
});

test('a keyword that needs its errors to decide is refused', () => {
  expect(() => verdictOnly(codeFor({ anyOf: [{ type: 'string' }, { minimum: 1 }] }))).toThrow(/wrote something new/);
});
