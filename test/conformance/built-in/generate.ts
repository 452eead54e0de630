// Writes the fields of the built-in kinds into src/kubernetes/built-in/fields.json. Usage: npm run generate:built-in
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, NO_SCHEMA, parseEntries } from '../../../src/kubernetes/built-in';
import { knownKind } from '../../../src/kubernetes/kinds';
import { withSortedKeys } from '../../../src/support/json';
import { accepted, ControlPlane, type ControlPlaneOptions, RELEASES } from '../../support/control-plane';
import { askDemands } from './demands';
import { LISTED_KINDS, LISTED_STRUCTS } from './listed';
import { type Definitions, kindsIn, structsIn, typeName } from './openapi';

type Table = Record<string, Record<string, Entry>>;

const MINORS = Object.keys(RELEASES).map((minor) => Number(minor.slice(2)));
// With StorageVersionAPI, a server on a busy machine gives up as it starts.
const GATES = 'AllAlpha=true,AllBeta=true,StorageVersionAPI=false,UnknownVersionInteroperabilityProxy=false';
const EVERYTHING = ['--runtime-config=api/all=true', `--feature-gates=${GATES}`];

/** An IntOrString whose text is a percentage. Any other is a port, or is behind a gate. */
const SHARES = /\.(RollingUpdateDaemonSet|RollingUpdateDeployment|PodDisruptionBudgetSpec)\.(max|min)/;

async function ask<T>(options: ControlPlaneOptions, question: (server: ControlPlane, structs: Definitions) => T) {
  const server = new ControlPlane(options);
  await server.start();
  try {
    // The server adds the aggregator's and the CRDs' own API to its document a moment after it is ready.
    const structs = await server.waitFor('the whole OpenAPI', async () => {
      const found = structsIn(accepted(await server.raw('GET', '/openapi/v2')).definitions);
      return found['apiextensions.v1.JSONSchemaProps'] && found['apiregistration.v1.APIService'] && found;
    });
    return await question(server, structs);
  } finally {
    await server.stop();
  }
}

/** Notes that a minor has an entry. What the oldest or the newest server has is left open at that end. */
function see(table: Table, line: string, entry: Omit<Entry, 'from' | 'to'>, minor: number): void {
  const from = (table[line] ??= {})[entry.name]?.from ?? (minor === MINORS[0] ? 0 : minor);
  table[line][entry.name] = { ...entry, from, to: minor === MINORS.at(-1) ? Infinity : minor };
}

function addListed(table: Table, listed: Record<string, string>): void {
  for (const [line, text] of Object.entries(listed)) {
    const entries = (table[line] ??= {});
    for (const { name, type, from, to } of parseEntries(text)) {
      const known = entries[name];
      if (!type && !known) throw new Error(`No server has ${name} in ${line}, so it needs a type.`);
      entries[name] = { name, type: type || known.type, isRequired: known?.isRequired ?? false, from, to };
    }
  }
}

function written(table: Table): object {
  const text = ({ name, isRequired, type, from, to }: Entry): string => {
    const minors = from > 0 || to < Infinity ? `@${from || ''}-${to < Infinity ? to : ''}` : '';
    return `${name}${isRequired ? '!' : ''}:${type}${minors}`;
  };
  const line = (entries: Table[string]) =>
    Object.keys(entries)
      .sort()
      .map((name) => text(entries[name]))
      .join(', ');
  return withSortedKeys(Object.fromEntries(Object.entries(table).map(([key, entries]) => [key, line(entries)])));
}

async function generate(): Promise<void> {
  // With the default gates, since the server drops a field whose gate is off before it validates.
  const demands = await ask({ flags: ['--allow-privileged'] }, askDemands);
  const [kinds, fields]: Table[] = [{}, {}];
  const choices: Record<string, string[]> = {};
  for (const minor of MINORS) {
    const structs = await ask({ minor: `1.${minor}`, flags: EVERYTHING }, (_, all) => all);
    const reached = new Set<string>();
    for (const { apiVersion, kind, struct } of kindsIn(structs)) {
      // An alpha version changes at will, so nothing could be said of it in a later minor.
      const hasSchema = !knownKind(apiVersion, kind) && !apiVersion.includes('alpha');
      see(kinds, apiVersion, { name: kind, type: hasSchema ? struct : NO_SCHEMA, isRequired: false }, minor);
      if (hasSchema) reached.add(struct);
    }
    for (const struct of reached) {
      fields[struct] ??= {};
      for (const [name, property] of Object.entries<any>(structs[struct].properties ?? {})) {
        const key = `${struct}.${name}`;
        let type = typeName(property);
        if (SHARES.test(key)) type = 'share';
        const inner = type.replace(/\W+$/, '');
        if (structs[inner]) reached.add(inner);
        if (demands.has(`${key}=`)) {
          choices[key] = [...new Set([...(choices[key] ?? []), ...((property.items ?? property).enum ?? [])])];
          type = type.replace('string', `=${choices[key].filter(Boolean).sort().join('|')}`);
        }
        see(fields, struct, { name, type, isRequired: demands.has(`${key}!`) }, minor);
      }
    }
  }
  addListed(kinds, LISTED_KINDS);
  addListed(fields, LISTED_STRUCTS);
  const file = join(__dirname, '../../../src/kubernetes/built-in/fields.json');
  writeFileSync(file, `${JSON.stringify({ kinds: written(kinds), structs: written(fields) }, undefined, 2)}\n`);
}

void generate();
