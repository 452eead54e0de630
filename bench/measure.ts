import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';

export const PROJECT = join(__dirname, '..');

/** The compiled library, for a measured program to require. */
export const LIBRARY = join(PROJECT, 'lib', 'bundle', 'index.js');

/** What a file in cases/ exports as `run`. It gets a scratch folder, and prints its figures. */
export type BenchCase = (folder: string) => void;

/** A process to measure. */
export interface Contender {
  /** The program and its arguments. */
  readonly command: readonly string[];
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** The file that takes its standard output. */
  readonly stdout?: string;
  /** The status that it must exit with, by default 0. */
  readonly status?: number;
  /** Runs before each measurement, and is not counted. */
  readonly prepare?: () => void;
}

export interface Cost {
  /** From start to exit. */
  readonly elapsed: number;
  /** User and system time, of all threads and child processes. */
  readonly cpu: number;
  readonly peakMegabytes: number;
}

/** Node cannot ask the kernel what a child has used, and Python can. A launcher such as pyenv's is not counted. */
const METER = `
import os, subprocess, sys, time
start = time.monotonic()
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
elapsed = time.monotonic() - start
megabytes = used.ru_maxrss / (2 ** 20 if sys.platform == 'darwin' else 2 ** 10)
os.write(3, b'%d %f %f %f' % (os.waitstatus_to_exitcode(status), elapsed, used.ru_utime + used.ru_stime, megabytes))
`;

/** The command for a plain JavaScript program, which no TypeScript loader slows down. */
export function node(program: string, ...args: readonly (string | number)[]): string[] {
  return [process.execPath, program, ...args.map(String)];
}

export function measureOnce({ command, cwd, env, stdout = devNull, status = 0, prepare }: Contender): Cost {
  prepare?.();
  const sink = openSync(stdout, 'w');
  const { output, error } = spawnSync('python3', ['-c', METER, ...command], {
    cwd,
    env: { ...process.env, NODE_OPTIONS: '', ...env },
    stdio: ['ignore', sink, 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  closeSync(sink);
  if (error) throw new Error(`Measuring needs python3 on PATH: ${error.message}`);
  const [actual, elapsed, cpu, peakMegabytes] = (output[3] || 'none').split(' ').map(Number);
  if (actual !== status) throw new Error(`${command.join(' ')} exited with ${actual}:\n${output[2]?.slice(-4000)}`);
  return { elapsed, cpu, peakMegabytes };
}

/** Runs the contenders in turn, round after round, so that a busy spell hits all alike. Gives each one's medians. */
export function measure<Name extends string>(
  contenders: Readonly<Record<Name, Contender>>,
  rounds = Number(process.env.BENCH_ROUNDS ?? 5),
): Record<Name, Cost> {
  const entries = Object.entries<Contender>(contenders);
  const results = Array.from({ length: rounds }, () => entries.map(([, contender]) => measureOnce(contender)));
  const medians = entries.map(([name], index) => {
    const of = (key: keyof Cost): number => median(results.map((round) => round[index][key]));
    return [name, { elapsed: of('elapsed'), cpu: of('cpu'), peakMegabytes: of('peakMegabytes') }];
  });
  return Object.fromEntries(medians);
}

/** Prints a Markdown table of costs, each with its times as multiples of the first's. */
export function printCosts(title: string, costs: Readonly<Record<string, Cost>>): void {
  const [first] = Object.values(costs);
  const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  const heads = [title, 'Elapsed seconds', 'Against the first', 'CPU seconds', 'Against the first', 'Peak MB'];
  row(...heads);
  row(...heads.map(() => '---'));
  for (const [name, cost] of Object.entries(costs)) {
    const time = (key: keyof Cost): string[] => [cost[key].toFixed(2), `${(cost[key] / first[key]).toFixed(2)}x`];
    row(name, ...time('elapsed'), ...time('cpu'), cost.peakMegabytes.toFixed(0));
  }
  console.log();
}

export function median(values: number[]): number {
  const sorted = values.sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
