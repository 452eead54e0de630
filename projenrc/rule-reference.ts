import { writeFileSync } from 'node:fs';
import { RULES_BY_AREA } from '../src/checks/rules';

const TITLES: Readonly<Record<string, string>> = {
  app: 'Names and targets',
  props: 'Props',
  schema: 'Schemas',
  cluster: 'Clusters',
  files: 'Files on a node',
  repository: 'kustomize, Flux and Argo CD',
};

/** Keeps a summary's own `|`, `<` and `*` from being read as Markdown. */
function cell(text: string): string {
  return text.replace(/[\\|<*]/g, '\\$&');
}

export function ruleReference(): string {
  const sections = Object.entries(RULES_BY_AREA)
    .filter(([, rules]) => rules.length > 0)
    .map(([area, rules]) => {
      const title = TITLES[area] ?? area[0].toUpperCase() + area.slice(1);
      const rows = rules.map(({ id, severity, summary }) => `| \`${id}\` | ${severity} | ${cell(summary)} |\n`);
      return `## ${title}\n\n| Rule | Severity | What it demands |\n| --- | --- | --- |\n${rows.join('')}`;
    });
  const introduction = `# Rules

<!-- Generated from the rules by \`npm run generate\`. -->

Every built-in rule, in the order in which they run. An error stops the synthesis; a warning does not. Some rules
lower or raise the severity of one case. [Checks](checks.md) says how to suppress a rule or add your own.
`;
  return [introduction, ...sections].join('\n');
}

if (require.main === module) writeFileSync('docs/rules.md', ruleReference());
