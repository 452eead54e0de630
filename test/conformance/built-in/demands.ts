import { childField, isWithin, type Step } from '../../../src/support/fields';
import type { ControlPlane } from '../../support/control-plane';
import { type Definitions, kindsIn, typeName } from './openapi';

/** OpenAPI does not list these as required, so the server is asked about them too. */
const UNLISTED = /\.(spec|Container\.image|(ConfigMap|Secret)(VolumeSource|Projection)\.(name|secretName))$/;

/** Users do not write these, or the server refuses whole parts of a container there and says nothing of their fields. */
const NOT_ASKED = ['status', 'metadata', 'inlineVolumeSpec', 'initContainers', 'ephemeralContainers'];

function nested(steps: readonly Step[], value: unknown): any {
  return steps.reduceRight((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value);
}

/**
 * OpenAPI calls fields required and lists choices where the server demands neither. So this leaves each such field out,
 * or gives it another value, in every place where its struct occurs. A demand holds if the server always objects.
 * It returns those that hold, as `struct.field!` and `struct.field=`.
 */
export async function askDemands(server: ControlPlane, structs: Definitions): Promise<Set<string>> {
  const holds = new Map<string, boolean>();
  const note = (demand: string, objects: boolean) => holds.set(demand, holds.get(demand) !== false && objects);
  for (const { apiVersion, kind, struct: root } of kindsIn(structs)) {
    const causesOf = async (steps: Step[], value: unknown): Promise<{ field?: string; message: string }[]> => {
      const object = { apiVersion, kind, metadata: { name: 'sample' }, ...nested(steps, value) };
      return (await server.create(object, { dryRun: true })).body.details?.causes ?? [];
    };
    const visit = async (struct: string, steps: Step[], above: string[]): Promise<void> => {
      const { properties = {}, required = [] } = structs[struct];
      // The server names some items of a list without their index.
      const whenEmpty = (await causesOf(steps, {})).map(({ field = '' }) => field.replaceAll('[0]', ''));
      for (const [name, property] of Object.entries<any>(properties)) {
        if (NOT_ASKED.includes(name)) continue;
        const key = `${struct}.${name}`;
        const field = childField('', ...steps, name).replaceAll('[0]', '');
        const isNamed = whenEmpty.some((each) => isWithin(each, field));
        if (required.includes(name) || UNLISTED.test(key)) note(`${key}!`, isNamed);
        const inner = [...steps, name, ...(property.items ? [0] : [])];
        if ((property.items ?? property).enum) {
          note(`${key}=`, JSON.stringify(await causesOf(inner, 'Bogus')).includes('Bogus'));
        }
        const type = typeName(property).replace('[]', '');
        if (structs[type] && !above.includes(type)) await visit(type, inner, [...above, type]);
      }
    };
    await visit(root, [], [root]);
  }
  return new Set([...holds.keys()].filter((demand) => holds.get(demand)));
}
