import type { Schema } from '../../schemas/schema';
import type { WireNames } from '../../src/core/wire-json';

/** Members that jsii refuses, or that every JavaScript object already has. */
const TAKEN = /^(build|equals|hashCode|toString|valueOf|constructor|(get|set)[A-Z].*)$/;

/** The prop for a wire name: `providerID` gives `providerId`, `podCIDRs` gives `podCidrs`. */
export function propName(wireName: string): string {
  const words = wireName.match(/[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g) ?? [];
  const pascal = words.map((word) => word[0].toUpperCase() + word.slice(1).toLowerCase()).join('');
  const camel = pascal.charAt(0).toLowerCase() + pascal.slice(1);
  return TAKEN.test(camel) || !/^[a-z]/.test(camel) ? `field${pascal}` : camel;
}

/** A struct's fields by prop name. Two fields that would share a prop stop the generation. */
export function propsOf(schema: Schema): Map<string, string> {
  const props = new Map<string, string>();
  for (const wireName of Object.keys(schema.properties ?? {})) {
    const prop = propName(wireName);
    if (props.has(prop)) throw new Error(`${schema.title}: ${props.get(prop)} and ${wireName} would share one prop`);
    props.set(prop, wireName);
  }
  return props;
}

/** The way back from props to wire names, for those that differ. */
export function wireNamesOf(schema: Schema): WireNames | undefined {
  if (schema.items) return wireNamesOf(schema.items);
  const children: [string, string, Schema][] = schema.additionalProperties
    ? [['*', '*', schema.additionalProperties]]
    : [...propsOf(schema)].map(([prop, wireName]) => [prop, wireName, schema.properties?.[wireName] ?? {}]);
  const entries = children.flatMap(([prop, wireName, child]) => {
    const below = wireNamesOf(child);
    return prop === wireName && !below ? [] : [[prop, { ...(prop !== wireName && { as: wireName }), below }] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
