import type { Command } from './command';
import { COMMANDS } from './commands';
import { PROGRAM } from './package-info';

const EXIT_CODES =
  'Exits with 0 when all is well, 1 on a finding that fails the run, and 2 on a bad call or unreadable input.';

function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join('\n');
}

export function programHelp(): string {
  const commands = table(Object.entries(COMMANDS).map(([name, load]) => [name, load().summary]));
  const usage = `Usage: ${PROGRAM} COMMAND [OPTION]...\n       ${PROGRAM} COMMAND --help\n       ${PROGRAM} --version`;
  return `${usage}\n\nCommands:\n${commands}\n\n${EXIT_CODES}\n`;
}

export function commandHelp(name: string, { summary, operands, options }: Command): string {
  const rows = Object.entries(options).map(
    ([option, { value, help, multiple }]) =>
      [`--${option} ${value ?? ''}`.trim(), multiple ? `${help}; may be repeated` : help] as const,
  );
  const listing = table([...rows, ['-h, --help', 'show this help']]);
  return `Usage: ${PROGRAM} ${name} ${operands} [OPTION]...\n\n${summary}\n\nOptions:\n${listing}\n\n${EXIT_CODES}\n`;
}
