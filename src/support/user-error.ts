import { relative } from 'node:path';
import { redacted } from './credentials';
import { printableLines, safeLine } from './printable';

/** Frames that are not the user's: this library's, cdk8s's, Node's own, and those of built-in functions. */
const OTHERS_FRAME = /node_modules[\\/](cdk8s|constructs|tsx)[\\/]|[ (]node:|\(<anonymous>\)$/;

/**
 * A mistake in the user's program or files. Its stack starts at the line of their program that made the call, and its
 * message shows no credential.
 */
export class UserError extends Error {
  constructor(text: string, options?: ErrorOptions) {
    const message = printableLines(redacted(text));
    // The user's frame can lie below the ten that V8 keeps by default.
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = Infinity;
    super(message, options);
    Error.stackTraceLimit = limit;
    const frames = (this.stack ?? '').slice(`Error: ${message}`.length).split('\n').slice(1);
    const users = frames.filter((frame) => !frame.includes(__filename) && !OTHERS_FRAME.test(frame));
    this.stack = [`Error: ${message}`, ...(users.length > 0 ? users : frames).slice(0, limit)].join('\n');
  }
}

/** Puts the place that an error comes from before its message. What cdk8s throws at a bad value is a mistake too. */
export function placed(place: string, error: unknown): Error {
  const { message, stack = '' } = error as Error;
  if (!(error instanceof UserError)) {
    return new UserError(
      `${place}: ${message}`,
      error instanceof TypeError && redacted(message) === message ? { cause: error } : {},
    );
  }
  error.message = `${safeLine(place)}: ${message}`;
  error.stack = `Error: ${error.message}${stack.slice(`Error: ${message}`.length)}`;
  return error;
}

/** The process in which jsii runs the calls of a program in another language. */
const JSII_KERNEL = /[\\/]lib[\\/]program\.js$/;

/** Notes who called a running method. The result gives that file and line, which only JavaScript's calls have. */
export function callerOf(method: (...args: never[]) => unknown): () => string | undefined {
  const trace: { stack?: string } = {};
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 1;
  Error.captureStackTrace(trace, method);
  Error.stackTraceLimit = limit;
  return () => {
    const [, file, line] = /^ +at (?:.*? \()?(?:file:\/\/)?(.+):(\d+):\d+\)?$/m.exec(trace.stack ?? '') ?? [];
    return file && !JSII_KERNEL.test(file) ? `${relative('', file)}:${line}` : undefined;
  };
}
