import type { Command } from './command';
import { COMMANDS } from './commands';
import { PROGRAM } from './package-info';

export type Row = readonly [term: string, meaning: string];

/** What holds for every command. */
export const GENERAL_HELP: readonly string[] = [
  'A path is a file, a folder, or - for standard input. Files are read as kubectl reads them: UTF-8 or UTF-16, YAML or a stream of JSON objects, with `<<` overriding the keys above it. Unlike kubectl, the commands refuse a repeated key. A list counts as its items, and an object without a namespace is in `default`.',
  'Output hides credentials, and no error quotes a file that cannot be read. Control characters are printed as escapes, and text that a CI runner would take for a command is broken up. JSON output reads back unchanged.',
];

const WIDTH = 110;

/** A command's tables, by their titles. `--help` and docs/cli.md both show these. */
export function tablesOf({ options, exitCodes, json }: Command): Record<string, readonly Row[]> {
  return {
    Options: Object.entries(options).map(([option, { value, help, multiple }]) => [
      `--${option} ${value ?? ''}`.trim(),
      multiple ? `${help}; may be repeated` : help,
    ]),
    'Exit codes': Object.entries(exitCodes),
    ...(json && { 'JSON members': Object.entries(json) }),
  };
}

export function usageOf(name: string, { operands }: Command): string {
  return `${PROGRAM} ${name} ${operands} [OPTION]...`;
}

export function programHelp(): string {
  const commands = table(Object.entries(COMMANDS).map(([name, load]) => [name, load().summary]));
  const usage = `Usage: ${PROGRAM} COMMAND [OPTION]...\n       ${PROGRAM} COMMAND --help\n       ${PROGRAM} --version`;
  return `${[usage, `Commands:\n${commands}`, ...GENERAL_HELP.map((text) => wrapped(text))].join('\n\n')}\n`;
}

export function commandHelp(name: string, command: Command): string {
  const paragraphs = [command.summary, ...(command.details ?? [])].map((text) => wrapped(text));
  const tables = Object.entries(tablesOf(command)).map(([title, rows]) => `${title}:\n${table(rows)}`);
  return `${[`Usage: ${usageOf(name, command)}`, ...paragraphs, ...tables].join('\n\n')}\n`;
}

function table(rows: readonly Row[]): string {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 4;
  return rows.map(([term, meaning]) => `  ${term}`.padEnd(indent) + wrapped(meaning, indent)).join('\n');
}

/** Breaks a text into lines for a terminal, and drops the backticks that mark code in the manual. */
function wrapped(text: string, indent = 0): string {
  const line = new RegExp(`(.{1,${WIDTH - indent}})(?: |$)`, 'g');
  return text
    .replaceAll('`', '')
    .replace(line, `$1\n${' '.repeat(indent)}`)
    .trimEnd();
}
