import * as fs from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../files/input-error';

const LOCK_FILE = '.fleet-lock';

/** Runs `work` while no other synthesis can write into `outdir`. The lock is a file that holds the process id. */
export function whileLocked<T>(outdir: string, work: () => T): T {
  const lock = join(outdir, LOCK_FILE);
  fs.mkdirSync(outdir, { recursive: true });
  if (!create(lock) && !takeOver(lock)) {
    const holder = holderOf(lock)?.pid;
    throw new InputError(
      lock,
      `another synthesis${holder ? ` (process ${holder})` : ''} is writing this tree. Run again when it has ended. ` +
        'If none is running, delete this file.',
    );
  }
  try {
    return work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}

function create(lock: string): boolean {
  try {
    fs.writeFileSync(lock, `${process.pid}\n`, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Replaces the lock of a process that was killed. A second lock lets only one of several runs do that. */
function takeOver(lock: string): boolean {
  const turn = `${lock}.next`;
  if (!isAbandoned(lock) || !create(turn)) return false;
  const isStillAbandoned = isAbandoned(lock);
  if (isStillAbandoned) fs.renameSync(turn, lock);
  else fs.rmSync(turn);
  return isStillAbandoned;
}

function isAbandoned(lock: string): boolean {
  const holder = holderOf(lock);
  if (!holder) return false;
  // In a container each run has the same id.
  if (holder.pid === process.pid) return holder.since < performance.timeOrigin;
  try {
    process.kill(holder.pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Nothing if the lock has just gone, or its holder has not yet written to it. */
function holderOf(lock: string): { pid: number; since: number } | undefined {
  try {
    const pid = Number(fs.readFileSync(lock, 'utf8'));
    return pid > 0 ? { pid, since: fs.statSync(lock).mtimeMs } : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
