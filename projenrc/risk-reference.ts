import { writeFileSync } from 'node:fs';
import { RISKS } from '../src/plan/risks';

export function riskReference(): string {
  const sections = Object.entries(RISKS).map(([title, risks]) => {
    const rows = Object.entries(risks).map(([id, meaning]) => `| \`${id}\` | ${meaning} |\n`);
    return `## ${title}\n\n| Risk | What it means |\n| --- | --- |\n${rows.join('')}`;
  });
  const introduction = `# Risks

<!-- Generated from src/plan/risks.ts by \`npm run generate\`. -->

A risk is harm that may follow from a change, or a part of it that the [plan](plan.md) cannot judge. The ids are stable.
`;
  return [introduction, ...sections].join('\n');
}

if (require.main === module) writeFileSync('docs/risks.md', riskReference());
