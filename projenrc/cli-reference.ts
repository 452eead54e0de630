import { writeFileSync } from 'node:fs';
import { COMMANDS } from '../src/cli/commands';
import { GENERAL_HELP, type Row, tablesOf, usageOf } from '../src/cli/help';

const INTRODUCTION = `# Commands

<!-- Generated from src/cli by \`npm run generate\`. -->

Put \`npx\` before a command, unless you installed the Python package. \`--help\` prints the same text as this page.`;

function table(title: string, rows: readonly Row[]): string {
  const lines = rows.map(([term, meaning]) => `| \`${term}\` | ${meaning} |`);
  return [`| ${title} | Meaning |`, '| --- | --- |', ...lines].join('\n');
}

export function cliReference(): string {
  const sections = Object.entries(COMMANDS).flatMap(([name, load]) => {
    const command = load();
    return [
      `## ${name}`,
      `\`${usageOf(name, command)}\``,
      command.summary,
      ...(command.details ?? []),
      ...Object.entries(tablesOf(command)).map(([title, rows]) => table(title, rows)),
    ];
  });
  return `${[INTRODUCTION, ...GENERAL_HELP, ...sections].join('\n\n')}\n`;
}

if (require.main === module) writeFileSync('docs/cli.md', cliReference());
