const QUIET_MILLISECONDS = 2000;
const REDRAW_MILLISECONDS = 100;
const ERASE_LINE = '\r\x1b[K';

/** When the line may next be drawn. It is unset outside `withProgress`, and where no terminal would show it. */
let due: number | undefined;
let isShown = false;

/**
 * Runs work that prints nothing itself. Once it has taken two seconds, a terminal shows one line that says how far it
 * is, and that line is erased at the end.
 *
 * @param started when the user began to wait, as `performance.now()` counts
 */
export function withProgress<T>(started: number, work: () => T): T {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work();
  due = started + QUIET_MILLISECONDS;
  try {
    return work();
  } finally {
    if (isShown) process.stderr.write(ERASE_LINE);
    [due, isShown] = [undefined, false];
  }
}

/** Says what a loop is doing, and how many of its steps are done. */
export function progress(activity: string, done: number, total?: number): void {
  if (due === undefined || performance.now() < due) return;
  [due, isShown] = [performance.now() + REDRAW_MILLISECONDS, true];
  const line = `${activity}: ${done}${total === undefined ? '' : ` of ${total}`}`;
  // A line that wraps could not be erased.
  process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}
