import type { JSONSchema4 } from 'json-schema';
import type { Schema } from '../../schemas/schema';
import { propsOf } from './names';

/**
 * Turns our schemas into the generator's input. Each struct and enum becomes a named definition, because the
 * generator's own names, made from field paths, can collide and then lose fields without a word.
 */
export class Definitions {
  public readonly byName: Record<string, JSONSchema4> = { ApiObjectMetadata: {} };

  /** The generator's view of a node: its shape and description, without formats or limits. */
  public convert(schema: Schema): JSONSchema4 {
    const { description } = schema;
    if (schema['x-kubernetes-int-or-string']) {
      const union = { description: 'A number or a string.', oneOf: [{ type: 'integer' }, { type: 'string' }] };
      return { description, ...this.define('IntOrString', union as JSONSchema4) };
    }
    if (schema.enum && hasDistinctMembers(schema.enum)) {
      return { description, ...this.define(schema.title, { description, type: schema.type, enum: [...schema.enum] }) };
    }
    if (Object.keys(schema.properties ?? {}).length > 0) {
      return { description, ...this.define(schema.title, this.structOf(schema)) };
    }
    if (schema.items) return { description, type: 'array', items: this.convert(schema.items) };
    if (schema.additionalProperties) {
      return { description, type: 'object', additionalProperties: this.convert(schema.additionalProperties) };
    }
    return { description, type: schema.type };
  }

  public structOf(schema: Schema): JSONSchema4 {
    const props = [...propsOf(schema)];
    return {
      description: schema.description,
      type: 'object',
      properties: Object.fromEntries(
        props.map(([prop, wire]) => [prop, this.convert(schema.properties?.[wire] ?? {})]),
      ),
      required: props.filter(([, wire]) => schema.required?.includes(wire)).map(([prop]) => prop),
    };
  }

  private define(title: string | undefined, definition: JSONSchema4): JSONSchema4 {
    if (!title || !/^([A-Z][a-z\d]+)+$/.test(title)) {
      throw new Error(`"${title ?? definition.description}" needs a PascalCase title without acronyms`);
    }
    const known = (this.byName[title] ??= definition);
    if (shapeOf(known) !== shapeOf(definition)) throw new Error(`two different shapes are titled ${title}`);
    return { $ref: `#/definitions/${title}` };
  }
}

/** The generator drops or mangles other values, so an enum that has one stays a string. */
function hasDistinctMembers(values: readonly (string | number)[]): boolean {
  const members = values.map((value) => String(value).toLowerCase());
  const letters = new Set(members.map((member) => member.replace(/[_-]/g, '')));
  return members.every((member) => /^[a-z\d][\w+-]*$/.test(member)) && letters.size === members.length;
}

function shapeOf(definition: JSONSchema4): string {
  return JSON.stringify(definition, (key, value) =>
    key === 'description' && typeof value === 'string' ? undefined : value,
  );
}
