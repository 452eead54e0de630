import { writeFileSync } from 'node:fs';
import { traitsOf } from '../src/kubernetes/kind-traits';
import { MACHINE_DEPLOYMENT, MACHINE_HEALTH_CHECK } from '../src/kubernetes/kinds';
import { ROWS } from '../src/plan/kinds';
import { type KindRow, REFUSED } from '../src/plan/kinds/row';
import { RISKS } from '../src/plan/risks';
import { isWithin } from '../src/support/fields';

const cell = (fields: readonly string[]): string => fields.map((each) => `\`${each.replace(/\$$/, '')}\``).join(', ');

/** The fields that a row refuses, and those among them that an earlier rule may let pass. */
function refusalsOf({ fields }: KindRow): [refused: string[], exceptions: string[]] {
  const refused = fields.flatMap(({ patterns, rule }) => (rule === REFUSED ? patterns : []));
  const exceptions = fields.flatMap(({ patterns, rule }, index) => {
    const later = fields.slice(index + 1).flatMap((each) => (each.rule === REFUSED ? each.patterns : []));
    return rule === REFUSED ? [] : patterns.filter((field) => later.some((each) => isWithin(field, each)));
  });
  return [refused, exceptions];
}

function immutableFields(): string {
  const kinds = [
    ...[...ROWS].map(([kind, row]) => [kind, ...refusalsOf(row)] as const),
    ...[MACHINE_DEPLOYMENT, MACHINE_HEALTH_CHECK].map((kind) => [kind, traitsOf(kind).immutable ?? [], []] as const),
  ];
  const rows = kinds
    .filter(([, refused]) => refused.length > 0)
    .map(([kind, refused, exceptions]) => `| ${kind.split('.')[0]} | ${cell(refused)} | ${cell(exceptions)} |\n`);
  return `## Fields that cannot change

An edit to one of these fields is \`rejected\`, unless the object asks Flux or Argo CD to replace it. So is an edit that
a KubeadmControlPlane's webhook refuses, such as one to \`networking\`, and one that the server refuses for its value,
such as another \`clusterIP\`, an operator's package or service account, or new data in an \`immutable\` ConfigMap.

| Kind | Fields | Judged by their value instead |
| --- | --- | --- |
${rows.sort().join('')}`;
}

export function riskReference(): string {
  const sections = Object.entries(RISKS).map(([title, risks]) => {
    const rows = Object.entries(risks).map(([id, meaning]) => `| \`${id}\` | ${meaning} |\n`);
    return `## ${title}\n\n| Risk | What it means |\n| --- | --- |\n${rows.join('')}`;
  });
  const introduction = `# Risks

<!-- Generated from src/plan by \`npm run generate\`. -->

A risk is harm that may follow from a change, or a part of it that the [plan](concepts/plans.md) cannot judge. The ids are stable.
`;
  return [introduction, ...sections, immutableFields()].join('\n');
}

if (require.main === module) writeFileSync('docs/risks.md', riskReference());
