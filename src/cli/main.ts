import { InputError } from '../files/input-error';
import { redacted } from '../support/credentials';
import { printableLines, safeLine } from '../support/printable';
import { withProgress } from '../support/progress';
import { UserError } from '../support/user-error';
import { type Outcome, UsageError } from './command';
import { COMMANDS } from './commands';
import { commandHelp, programHelp } from './help';
import { packageVersion, PROGRAM } from './package-info';
import { parseCall, unknownWord } from './parse';

/** All that a run of the command line gives. */
export interface CliResult {
  readonly status: 0 | 1 | 2;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the command line without printing or exiting. */
export function runCli(args: readonly string[]): CliResult {
  if (args.length === 0) return { status: 2, stdout: '', stderr: programHelp() };
  try {
    const { stdout = '', stderr = '', failed, isIncomplete } = dispatch(args);
    return {
      status: isIncomplete ? 2 : failed ? 1 : 0,
      stdout: printableLines(stdout),
      stderr: printableLines(stderr),
    };
  } catch (error) {
    return { status: 2, stdout: '', stderr: `${PROGRAM}: ${printableLines(redacted(explanation(error, args[0])))}\n` };
  }
}

export function main(): void {
  const { status, stdout, stderr } = withProgress(0, () => runCli(process.argv.slice(2)));
  // process.exit() would cut off what a pipe has not taken yet.
  process.exitCode = status;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      if (code === 'EPIPE') return;
      process.exitCode = 2;
      if (stream === process.stdout) process.stderr.write(`${PROGRAM}: cannot write the output: ${message}\n`);
    });
  }
  process.stdout.write(stdout);
  process.stderr.write(stderr);
}

function dispatch([name, ...rest]: readonly string[]): Outcome {
  if (['--help', '-h', 'help'].includes(name))
    return rest[0] ? dispatch([rest[0], '--help']) : { stdout: programHelp() };
  if (name === '--version') return { stdout: `${packageVersion()}\n` };
  if (!Object.hasOwn(COMMANDS, name)) throw unknownWord('command', name, Object.keys(COMMANDS));
  const command = COMMANDS[name]();
  const call = parseCall(command, rest);
  return call ? command.run(call) : { stdout: commandHelp(name, command) };
}

function explanation(error: unknown, name: string): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof UsageError || error instanceof UserError) {
    return `${safeLine(error.message)}\nSee ${PROGRAM} ${Object.hasOwn(COMMANDS, name) ? `${name} ` : ''}--help.`;
  }
  return `internal error, please report it: ${error instanceof Error ? error.stack : String(error)}`;
}
