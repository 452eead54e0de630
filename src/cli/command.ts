import { listed } from '../support/wording';

/** A call that cannot be carried out. The command line prints the message and exits with 2. */
export class UsageError extends Error {}

export interface CommandOption {
  /** What stands for the value in the help, such as `PATH`. A switch has none. */
  readonly value?: string;
  readonly help: string;
  /** The values that it may take. The first is the default. */
  readonly choices?: readonly string[];
  readonly multiple?: boolean;
}

/** A parsed call. */
export interface Call {
  readonly paths: readonly string[];
  /** The values that each option was given, or its default. A switch that is given has one, which is empty. */
  readonly options: Readonly<Record<string, readonly string[]>>;
}

/** What a command prints, and whether it found what it should fail on. */
export interface Outcome {
  readonly stdout?: string;
  readonly stderr?: string;
  readonly failed?: boolean;
  /** Whether some of the input could not be read. */
  readonly isIncomplete?: boolean;
}

export interface Command {
  readonly summary: string;
  /** The arguments, as the help shows them: `PATH...`, `OLD NEW`. */
  readonly operands: string;
  /** Paragraphs on what it reads and prints. */
  readonly details?: readonly string[];
  readonly options: Readonly<Record<string, CommandOption>>;
  /** What each exit code means. */
  readonly exitCodes: { readonly 0: string; readonly 1?: string; readonly 2: string };
  /** What each member of the output of `--format json` holds. */
  readonly json?: Readonly<Record<string, string>>;
  run(call: Call): Outcome;
}

export function formatOption(...choices: string[]): CommandOption {
  return { value: 'FORMAT', help: `${listed(choices, Infinity, 'or')}; ${choices[0]} by default`, choices };
}
