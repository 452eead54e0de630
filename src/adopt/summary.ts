import { join } from 'node:path';
import type { Finding } from '../checks/rule';
import { CLUSTER_EXTENSION, SECRET } from '../kubernetes/kinds';
import { describeObject, type Manifest } from '../manifests/manifest';
import { redacted } from '../support/credentials';
import { groupBy } from '../support/maps';
import { safeLine } from '../support/printable';
import { counted, listed } from '../support/wording';
import { recordKey } from '../trees/record';
import type { Adopted } from './adopt';
import type { Adoption, Form } from './adoption';
import type { Omission } from './left-out';
import { PROGRAM_FILE } from './write';

const MOST_FINDINGS = 10;
const MOST_NAMES = 10;

const FORMS: Readonly<Record<Form, string>> = {
  L2: 'through constructs',
  L1: 'as L1s',
  plain: 'as plain ApiObjects',
  include: 'as included files',
};

const OMISSIONS: Readonly<Record<Extract<Omission, 'encrypted' | 'holds-secret' | 'secret'>, string>> = {
  secret: 'its values do not belong in a program',
  encrypted: 'SOPS has signed its file, which cannot be rewritten',
  'holds-secret': 'it holds a Secret with values',
};

/** What was written, what was not, and what to do next. */
export function summaryOf({ adoption, suppressed, differing }: Adopted, folder: string): string {
  const adopted = adoption.wanted.objects.filter((object) => adoption.claims.has(recordKey(object)));
  const sections = [
    headline(adoption, folder),
    section('Left out, because controllers make them:', countedByKind(omitted(adoption, 'generated'))),
    section(
      'Left out, because another program keeps them up to date:',
      omitted(adoption, 'owned').map(
        (each) => `${describeObject(each)}: ${adoption.input.owners.get(recordKey(each))}`,
      ),
    ),
    section(
      'Left out, because no adopted object uses these ConfigMaps. Add any that you wrote yourself:',
      namedByNamespace(omitted(adoption, 'unused')),
    ),
    section(
      'Left out, because no pool uses these templates any more. A plan from the dump says how to delete them:',
      namedByNamespace(omitted(adoption, 'superseded')),
    ),
    section('Left out, for nkp upgrade addons to keep:', countedByKind(omitted(adoption, 'vendor-addon'))),
    section(
      'Left out. Keep these on the cluster, and out of whatever prunes it:',
      Object.entries(OMISSIONS).flatMap(([omission, why]) =>
        omitted(adoption, omission).map((object) => `${describeObject(object)}: ${why}`),
      ),
    ),
    section(
      'Suppressed, because the objects already have these mistakes:',
      [...groupBy(suppressed, ({ rule }) => rule).values()].flatMap(findingLines),
    ),
    section(
      'The delivery writes these otherwise than the tree has them. Add what the old program had, such as dependencies and bundles:',
      differing.map((object) => `${object.target.name}  ${describeObject(object)}`),
    ),
    adopted.some(lacksRelease) && 'Extensions are L1s, since their OLM release is not known. Name it with --olm.',
    `Next, in ${folder}: npx tsx ${PROGRAM_FILE}, and then plan from the old files to dist.`,
  ];
  return redacted(`${sections.filter(Boolean).join('\n\n')}\n`);
}

/** The first findings of one rule. The program names every object that has more. */
function findingLines(findings: readonly Finding[]): string[] {
  const shown = findings
    .slice(0, MOST_FINDINGS)
    .flatMap(({ rule, object, field, message }) => [`${rule}  ${describeObject(object)}  ${field}`, `  ${message}`]);
  const more = findings.length - MOST_FINDINGS;
  return more > 0 ? [...shown, `and ${more} more of ${findings[0].rule}`] : shown;
}

function lacksRelease({ groupKind, target }: Manifest): boolean {
  return groupKind === CLUSTER_EXTENSION && target.olm === undefined;
}

function section(title: string, lines: readonly string[]): string | undefined {
  return lines.length > 0 ? [title, ...lines.map(safeLine)].join('\n  ') : undefined;
}

function headline({ claims, patchCount, program }: Adoption, folder: string): string {
  const byForm = groupBy([...claims.values()], ({ form }) => FORMS[form]);
  const ways = [...byForm].map(([way, { length }]) => `${length} ${way}`);
  const files = program.files.contents.size;
  const patches = patchCount === 0 ? '' : `, with ${patchCount} ${patchCount === 1 ? 'patch' : 'patches'}`;
  return (
    `Wrote ${join(folder, PROGRAM_FILE)}${files > 0 ? ` and ${counted(files, 'file')} that it reads` : ''}.\n` +
    `It has ${counted(claims.size, 'object')}: ${listed(ways, Infinity)}${patches}.`
  );
}

function omitted({ input, claims }: Adoption, omission: string): Manifest[] {
  const isOmitted = (key: string): boolean => input.omissions.get(key) === omission && !claims.has(key);
  return [...input.objects].flatMap(([key, object]) => (isOmitted(key) ? [object] : []));
}

function namedByNamespace(all: readonly Manifest[]): string[] {
  return [...groupBy(all, ({ namespace }) => namespace)].map(
    ([namespace, objects]) => `${namespace}: ${listed([...new Set(objects.map(({ name }) => name))], MOST_NAMES)}`,
  );
}

/** Secrets are named, and the others counted. */
function countedByKind(all: readonly Manifest[]): string[] {
  return [...groupBy(all, ({ kind }) => kind)].flatMap(([kind, objects]) =>
    kind === SECRET ? objects.map(describeObject) : counted(objects.length, `${kind} object`),
  );
}
