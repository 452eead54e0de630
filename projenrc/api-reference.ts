import { readFileSync, writeFileSync } from 'node:fs';
import type { Assembly, Callable, Docs, Method, Property, Type, TypeReference } from '@jsii/spec';
import { toPythonIdentifier } from 'jsii-pacmak/lib/targets/python/util';
import { groupBy } from '../src/support/maps';

const assembly: Assembly = JSON.parse(readFileSync('.jsii', 'utf8'));
const types = Object.values(assembly.types ?? {});

const INTRODUCTION = `# API reference

<!-- Generated from the doc comments by \`npm run generate\`. -->

Names are TypeScript's, with Python's beside them where they differ. In Python the props of a call's last parameter are
keyword arguments. [Java and Go](how-to/install.md) spell names their own way. A prop without a default is
required. The [L1 classes](#l1-classes) follow their [schemas](schemas.md), and their doc comments show in your editor.
`;

/** Every public member must explain itself, so a missing comment stops the generation. */
function prose(docs: Docs | undefined, what: string): string {
  if (!docs?.summary) throw new Error(`${what} has no doc comment.`);
  return oneLine([docs.summary, docs.remarks].filter(Boolean).join(' '));
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
}

function typeName(reference: TypeReference): string {
  if ('primitive' in reference) return reference.primitive;
  if ('fqn' in reference) return reference.fqn.replace(/^.*\./, '');
  if (!('collection' in reference)) throw new Error('A union has no place in the public API.');
  const element = typeName(reference.collection.elementtype);
  return reference.collection.kind === 'array' ? `${element}[]` : `Record<string, ${element}>`;
}

function parameters({ parameters: all = [] }: Callable): string {
  const each = all.map(
    ({ name, optional, variadic, type }) => `${variadic ? '...' : ''}${name}${optional ? '?' : ''}: ${typeName(type)}`,
  );
  return `(${each.join(', ')})`;
}

/** A test compares each name with the real package. */
const inPython = (name: string): string => toPythonIdentifier(name.replace(/(?<=[a-z\d])[A-Z]/g, '_$&').toLowerCase());

/** A cell with a member's name in Python, which is empty where that is the same. */
function pythonCell(member: Property | Method): string {
  const name = 'const' in member && member.const ? member.name : inPython(member.name);
  return name === member.name ? '' : `\`${name}\``;
}

function table(headings: string[], rows: string[][]): string[] {
  return rows.length === 0
    ? []
    : [[headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')];
}

function propRow(owner: Type, prop: Property, isInput: boolean): string[] {
  const { name, type, optional, docs } = prop;
  if (optional && isInput && !docs?.default) throw new Error(`${owner.name}.${name} has no @default.`);
  const fallback = docs?.default?.startsWith('- ') ? docs.default.slice(2) : docs?.default && `\`${docs.default}\``;
  return [
    `\`${name}\``,
    pythonCell(prop),
    `\`${typeName(type)}\``,
    prose(docs, `${owner.name}.${name}`),
    oneLine(fallback ?? ''),
  ];
}

function methodRow(owner: Type, method: Method): string[] {
  const result = method.returns ? `: ${typeName(method.returns.type)}` : '';
  const notes = (method.parameters ?? []).flatMap(({ name, docs }) =>
    docs ? `\`${name}\`: ${prose(docs, name)}` : [],
  );
  const signature = `${method.static ? `${owner.name}.` : ''}${method.name}${parameters(method)}${result}`;
  return [
    `\`${signature}\``,
    pythonCell(method),
    [prose(method.docs, `${owner.name}.${method.name}`), ...notes].join(' '),
  ];
}

function body(type: Type): string[] {
  if (type.kind === 'enum') {
    return table(
      ['Value', 'Meaning'],
      type.members.map(({ name, docs }) => [`\`${name}\``, prose(docs, `${type.name}.${name}`)]),
    );
  }
  const parents = [...('base' in type && type.base ? [type.base] : []), ...(type.interfaces ?? [])].map((fqn) => {
    const name = typeName({ fqn });
    return assembly.types?.[fqn] ? `[${name}](#${name.toLowerCase()})` : `\`${name}\``;
  });
  const lineage = parents.length > 0 ? [`Also has the members of ${parents.join(' and ')}.`] : [];
  const isStruct = 'datatype' in type && type.datatype === true;
  const props = (type.properties ?? []).map((prop) => propRow(type, prop, isStruct));
  if (isStruct) return [...lineage, ...table(['Prop', 'Python', 'Type', 'Meaning', 'Default'], props)];

  const constructor =
    'initializer' in type && type.initializer ? [`\`new ${type.name}${parameters(type.initializer)}\``] : [];
  const members = [
    ...(type.methods ?? []).map((method) => methodRow(type, method)),
    ...props.map(([name, python, kind, meaning]) => [`${name.slice(0, -1)}: ${kind.slice(1)}`, python, meaning]),
  ];
  return [...constructor, ...lineage, ...table(['Member', 'Python', 'Meaning'], members)];
}

/** The folder of src/ that a type comes from, and the heading that it gets. */
const AREAS: Readonly<Record<string, RegExp>> = {
  Clusters: /^src\/(cluster|inputs\/inventory)\//,
  Operators: /^src\/(operators|inputs\/olm)\//,
  Devices: /^src\/(devices|kubernetes\/dra)/,
  Delivery: /^src\/delivery\//,
  Plans: /^src\/plan\//,
  'Checks and manifests': /^src\//,
};

const areaOf = (type: Type): string | undefined =>
  Object.keys(AREAS).find((area) => AREAS[area].test(type.locationInModule?.filename ?? ''));
const rank = (type: Type): number => ['class', 'interface', 'enum'].indexOf(type.kind);

const sections = Object.keys(AREAS).flatMap((area) => [
  `## ${area}`,
  ...types
    .filter((type) => areaOf(type) === area)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((type) => [`### ${type.name}`, prose(type.docs, type.name), ...body(type)]),
]);

const objectClasses = types.filter((type) => type.namespace && 'base' in type && type.base);
const submodules = [...groupBy(objectClasses, (type) => type.namespace)].map(([name, classes]) => [
  `\`${name}\``,
  classes.map((each) => each.name).join(', '),
]);
sections.push('## L1 classes', ...table(['Submodule', 'Classes'], submodules));

writeFileSync('docs/api.md', `${INTRODUCTION}\n${sections.join('\n\n')}\n`);
