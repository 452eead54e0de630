import type { JSONSchema4 } from 'json-schema';
import { TypeGenerator } from 'json2jsii';
// The package's exports do not list its generator, so it is reached by path and its version is pinned.
import { generateConstruct } from '../../node_modules/cdk8s-cli/lib/import/codegen';
import { type Api, apiVersionOf, type KindSchema } from '../../schemas/api';
import { integer, struct, text } from '../../schemas/schema';
import { Definitions } from './definitions';
import { wireNamesOf } from './names';

/** cdk8s-cli deletes a field named `status`, so it travels under this name. */
const STATUS = 'statusKept';

const LIST_METADATA = struct('ListMetadata', 'Where a List stands in the collection that it was read from.', {
  continue: text('The token for the next page.'),
  remainingItemCount: integer('How many items follow this page.'),
  resourceVersion: text('The version of the collection when it was read.'),
  selfLink: text('No longer set by the server.'),
});

function moduleName(api: Api): string {
  return `${api.module}_${api.version}`;
}

/** The files of imports/, each with its name. */
export function generateModules(apis: readonly Api[]): (readonly [name: string, content: string])[] {
  const withL1 = apis
    .filter(({ noL1 }) => !noL1)
    .map((api) => ({ ...api, kinds: api.kinds.map((kind) => ({ ...kind, schema: kind.l1 ?? kind.schema })) }));
  const exported = withL1.map(moduleName).sort();
  return [
    ...withL1.map((api) => [`${moduleName(api)}.ts`, generateModule(api)] as const),
    ['index.ts', exported.map((name) => `export * as ${name} from './${name}';\n`).join('')],
  ];
}

/**
 * The source of one submodule: cdk8s-cli's output, moved onto our base classes. Its generator is called directly,
 * because the `cdk8s import` command cannot share a type between fields.
 */
function generateModule(api: Api): string {
  const definitions = new Definitions();
  const generator = new TypeGenerator({ toJson: false });
  const generate = (kind: string, schema: JSONSchema4, custom: boolean): void =>
    // Without `custom` the generator appends the version to a class name, unless it is v1.
    generateConstruct(generator, {
      fqn: className(kind),
      kind,
      group: api.group,
      version: custom ? api.version : 'v1',
      custom,
      schema,
    });

  for (const kind of api.kinds) {
    const { properties: { status, ...properties } = {}, ...props } = definitions.structOf(kind.schema);
    generate(kind.kind, { ...props, properties: { ...properties, ...(status && { [STATUS]: status }) } }, true);
    if (kind.list) generate(`${kind.kind}List`, listSchema(kind, definitions), false);
  }
  for (const [name, definition] of Object.entries(definitions.byName)) generator.addDefinition(name, definition);
  for (const { kind } of api.kinds) {
    const taken = [className(kind), `${className(kind)}Props`].find((name) => Object.hasOwn(definitions.byName, name));
    if (taken) throw new Error(`${taken} is the name of both a struct and a kind's class or props`);
    generator.addDefinition(`${className(kind)}Props`, { properties: {} });
  }

  const types = api.kinds.reduce((code, kind) => rebase(code, api, kind), generator.render());
  return `${header(api)}\n${api.kinds.map((kind) => shapeOf(api, kind)).join('')}\n${tidy(types)}`;
}

/** jsii wants no acronyms in a name: `OCIRepository` gives `OciRepository`. */
function className(kind: string): string {
  return TypeGenerator.normalizeTypeName(kind);
}

function listSchema({ kind }: KindSchema, definitions: Definitions): JSONSchema4 {
  return {
    description: `Several ${kind} objects in one document.`,
    type: 'object',
    properties: {
      metadata: definitions.convert(LIST_METADATA),
      items: { description: 'The objects.', type: 'array', items: { $ref: `#/definitions/${className(kind)}Props` } },
    },
    required: ['items'],
  };
}

function header(api: Api): string {
  return [
    '// Generated from schemas/ by `npm run generate`. Do not edit.',
    "import type { ApiObjectMetadata, GroupVersionKind } from 'cdk8s';",
    "import type { Construct } from 'constructs';",
    ...(api.kinds.some(({ list }) => list) ? ["import { KubeList } from '../src/core/kube-list';"] : []),
    "import { type KindShape, KubeObject, manifestOf } from '../src/core/kube-object';",
    '',
  ].join('\n');
}

function shapeOf(api: Api, { kind, namespaced, schema }: KindSchema): string {
  const shape = { apiVersion: apiVersionOf(api), kind, namespaced, wireNames: wireNamesOf(schema) };
  return `const ${kind}Shape: KindShape = ${JSON.stringify(shape)};\n`;
}

function rebase(code: string, api: Api, { kind, list }: KindSchema): string {
  const shape = `${kind}Shape`;
  const common = (base: string): Edit[] => [
    [/extends ApiObject/, `extends ${base}`],
    [/apiVersion: '.*'/, `apiVersion: '${apiVersionOf(api)}'`],
    [/super\(scope, id, \{[^}]*\}\);/, `super(scope, id, ${shape}, props);`],
    [/\n\n {2}\/\*\*\n {3}\* Renders the object to Kubernetes JSON[\s\S]*$/, ''],
  ];
  const object = editClass(code, className(kind), [
    ...common('KubeObject'),
    [/return \{[^}]*toJson_[^}]*\};/, `return manifestOf(${shape}, props);`],
  ]);
  const manifestMethod = /\n\n {2}\/\*\*\n {3}\* Renders a Kubernetes manifest[\s\S]*?\n {2}\}/;
  return list ? editClass(object, `${className(kind)}List`, [...common('KubeList'), [manifestMethod, '']]) : object;
}

type Edit = readonly [pattern: RegExp, replacement: string];

function editClass(code: string, name: string, edits: readonly Edit[]): string {
  const start = code.indexOf(`export class ${name} extends ApiObject`);
  const end = code.indexOf('\n}\n', start);
  const edited = edits.reduce(
    (source, [pattern, replacement]) => {
      if (!pattern.test(source)) throw new Error(`cdk8s-cli's class ${name} no longer matches ${pattern}`);
      return source.replace(pattern, replacement);
    },
    code.slice(start, end),
  );
  return code.slice(0, start) + edited + code.slice(end);
}

/** Restores `status`, and gives every member the doc comment and `@default` that jsii's documentation shows. */
function tidy(code: string): string {
  return `${code
    .replaceAll(STATUS, 'status')
    .replace(/^ +\w+(?= = ["'])/gm, (member) => member.replace(/_(HYPHEN|UNDERSCORE)_/g, '_'))
    .replace(/(\/\*\*\n) +\* @schema \w+#metadata\n/g, '$1   * The name, namespace, labels and annotations.\n')
    .replace(/( +\*\n)?( +\* @default .*\n)? +\* @schema .*\n/g, '')
    .replace(/( +)\*\/\n( +readonly \w+\?:)/g, '$1*\n$1* @default - not set\n$1*/\n$2')
    .replace(/\n( +)public static from(Number|String)/g, '\n$1/** From a $2 value. */$&')
    .replace(
      'constructor(public readonly value',
      'constructor(/** The value as it is written. */ public readonly value',
    )
    .trimEnd()}\n`;
}
