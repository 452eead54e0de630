import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from '@swc/core';
import * as ts from 'typescript';
import { Plan } from '../../src';
import { withoutMarks } from '../../src/adopt/as-written';
import { runCli } from '../../src/cli/main';
import { toYaml } from '../../src/files/yaml-writer';
import { ARGO_SYNC_OPTIONS, FLUX_PRUNE } from '../../src/manifests/guards';
import { objectsIn, PROJECT, programFolder } from '../support/examples';
import { scratchFile } from '../support/scratch';

export interface Adopted {
  readonly folder: string;
  readonly dist: string;
  readonly source: string;
  readonly summary: string;
}

const programs: string[] = [];

/** Runs a program in this process, from its own folder. */
export function synthesize(folder: string, source = readFileSync(join(folder, 'main.ts'), 'utf8')): string {
  const { code } = transformSync(source, {
    jsc: { parser: { syntax: 'typescript' }, target: 'es2022' },
    module: { type: 'commonjs' },
  });
  const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  process.chdir(folder);
  try {
    const load = (id: string) => require(id.startsWith('.') ? join(folder, id) : id);
    new Function('require', 'exports', code)(load, {});
  } finally {
    process.chdir(PROJECT);
    quiet.mockRestore();
  }
  return join(folder, 'dist');
}

/** Adopts a path with the command line, and runs the program. */
export function adopted(path: string, ...options: string[]): Adopted {
  const folder = programFolder();
  const { status, stdout: summary, stderr } = runCli(['adopt', path, '--out', folder, ...options]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  programs.push(join(folder, 'main.ts'));
  return { folder, dist: synthesize(folder), source: readFileSync(join(folder, 'main.ts'), 'utf8'), summary };
}

/** A tree's objects without the guards that its delivery adds. */
export function unguardedIn(dist: string): any[] {
  return objectsIn(dist).map((object) =>
    withoutMarks(object, (mark) => [ARGO_SYNC_OPTIONS, FLUX_PRUNE].includes(mark)),
  );
}

export function bundleOf(objects: readonly object[]): string {
  return scratchFile('bundle.yaml', objects.map(toYaml).join('---\n'));
}

/** What a plan says, as `impact Kind name`. */
export function changesBetween(before: string, after: string): string[] {
  return Plan.between(before, after).changes.map(({ impact, object }) => `${impact} ${object.kind} ${object.name}`);
}

/** The errors of every program adopted so far, as one strict TypeScript program. */
export function typeErrors(): string[] {
  expect(programs).not.toEqual([]);
  const program = ts.createProgram(programs, {
    strict: true,
    noUnusedLocals: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Node16,
    types: ['node'],
    paths: { 'cdk8s-preprovisioned': [join(PROJECT, 'src', 'index.ts')] },
  });
  return programs
    .map((file) => program.getSourceFile(file))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, start = 0, messageText }) => {
      return `${file?.text.slice(start, start + 60)}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    });
}
