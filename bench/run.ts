import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BenchCase, LIBRARY } from './measure';

const HEADLINE = 'pull-request';
const known = readdirSync(join(__dirname, 'cases')).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...new Set([HEADLINE, ...known.sort()])];

function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

const unknown = chosen.find((name) => !known.includes(name));
if (unknown) refuse(`There is no case named ${unknown}. The cases are: ${known.join(', ')}.`);
if (!existsSync(LIBRARY)) refuse('The cases measure the compiled library. Run `npm run compile` first.');

console.log(`Node ${process.version} on ${cpus().length} x ${cpus()[0]?.model}. Times are those of whole processes.`);
for (const name of chosen) {
  const { run }: { run: BenchCase } = require(`./cases/${name}`);
  const folder = mkdtempSync(join(tmpdir(), `bench-${name}-`));
  console.log(`\n## ${name}\n`);
  try {
    run(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
