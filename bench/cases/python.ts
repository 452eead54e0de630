import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BenchCase, median, PROJECT } from '../measure';

const CLUSTERS = 100;
const ROUNDS = 5;

function inventory(): string {
  const pools = { control: '01:03', general: '04:16', gpu: '17:20' };
  const groups = Array.from({ length: CLUSTERS }, (_, index) =>
    Object.entries(pools).map(([pool, hosts]) => `[c${index}_${pool}]\nhost[${hosts}].c${index}.example.com\n`),
  );
  return `${groups.flat().join('')}[all:vars]\nansible_user=konvoy\n`;
}

/** Each program times itself on the clock, which leaves start-up out and counts both of Python's processes. */
export const run: BenchCase = (folder) => {
  const output = (cwd: string, [program, ...args]: string[]): string =>
    execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
  const wheels = join(PROJECT, 'dist', 'python');
  const python = join(folder, 'venv', 'bin', 'python');
  output(PROJECT, ['npm', 'run', 'package:python']);
  output(folder, ['python3', '-m', 'venv', 'venv']);
  const wheel = readdirSync(wheels).filter((name) => name.endsWith('.whl'));
  output(wheels, [python, '-m', 'pip', 'install', ...wheel]);
  writeFileSync(join(folder, 'hosts.ini'), inventory());

  const seconds = (program: string, source: string): number => {
    rmSync(join(folder, 'dist'), { recursive: true, force: true });
    return Number(output(folder, [program, join(PROJECT, 'bench', 'python', source), 'dist', `${CLUSTERS}`]));
  };
  const rounds = Array.from({ length: ROUNDS }, () => [
    seconds(process.execPath, 'fleet.js'),
    seconds(python, 'fleet.py'),
  ]);
  const [inNode, inPython] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  console.log(`${CLUSTERS} clusters, on the clock and start-up aside: TypeScript ${inNode.toFixed(2)} s,`);
  console.log(`Python ${inPython.toFixed(2)} s, ${(inPython / inNode).toFixed(2)}x.`);
};
