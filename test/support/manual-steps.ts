// Turns a page of the manual into what its reader does: save files, run commands and compare their output.
// A comment above a block changes what is done with it. Commas join several, but `setup` needs a comment of its own.
//   fails              The command or the synthesis must fail.
//   in examples/NAME   First copy that example into the project.
//   afresh, undo       First go back to the tutorial's program, or to the one before the last edit.
//   setup COMMAND      First make a file that a reader would get from a cluster.
//   file NAME          Save the block under that name.
//   unfinished         Do not synthesize yet.
//   unchecked          The text is no output.
//   installs           The command needs a registry, so the conformance suite skips it.
//   typescript, python The block is only for that language.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as library from '../../src';
import { type Block, blocksOf, noted, samplesOf } from './doc-samples';
import { PROJECT } from './examples';

export const TUTORIAL = 'docs/tutorial.md';

export type Step = { readonly where: string } & (
  | { readonly save: string; readonly text: string }
  | { readonly run: string; readonly fails?: boolean; readonly installs?: boolean }
  | { readonly shows: string }
);

const MAIN = { typescript: 'main.ts', python: 'main.py' };
type Language = keyof typeof MAIN;

const SYNTH = 'npx tsx main.ts';
const LAST_LINE = /^(if \(require\.main === module\) )?app\.synth\(\);\n/m;
/** The names that docs/README.md says are from cdk8s. */
const CDK8S = ['ApiObject', 'Helm', 'JsonPatch', 'Size'];

/** The program that every how-to page starts from. */
export const firstProgram = () => samplesOf(TUTORIAL, 'ts')[0].source;

/** Adds the imports that an editor would: a sample leaves out those of this library and of cdk8s. */
function withImports(program: string): string {
  const code = program.replace(/'[^'\n]*'|\/\/.*/g, '');
  const lacks = (name: string) =>
    new RegExp(`(?<![.\\w])${name}\\b`).test(code) && !new RegExp(`import [^;]*\\b${name}\\b[^;]*from`).test(code);
  const line = (names: string[], from: string) =>
    names.some(lacks) ? `import { ${names.filter(lacks).join(', ')} } from '${from}';\n` : '';
  return (
    line(
      Object.keys(library).filter((name) => /^[A-Z]/.test(name)),
      'cdk8s-preprovisioned',
    ) +
    line(CDK8S, 'cdk8s') +
    program
  );
}

function edited(text: string, { source, where }: Block): string {
  const lines = source.trimEnd().split('\n');
  const side = (other: string) =>
    lines.flatMap((line) => (line.startsWith(other) ? [] : `${line.slice(1)}\n`)).join('');
  const [before, after] = [side('+'), side('-')];
  if (!before || text.split(before).length !== 2) throw new Error(`${where}: the diff does not fit one place.`);
  return text.replace(before, () => after);
}

function isFor(language: Language, block: Block): boolean {
  const other = language === 'python' ? ['ts', 'typescript'] : ['python'];
  return ![block.language, ...block.notes].some((each) => other.includes(each));
}

export function stepsOf(page: string, language: Language = 'typescript'): Step[] {
  const main = MAIN[language];
  const files = new Map([[main, firstProgram()]]);
  const blocks = blocksOf(page).filter((block) => isFor(language, block));
  const steps: Step[] = [];
  let previous = '';
  blocks.forEach((block, index) => {
    const { where, source, notes } = block;
    const run = (command: string, options = {}) => {
      const inPython = command.replaceAll(SYNTH, 'python main.py').replaceAll('npx ', '');
      steps.push({ where, run: language === 'python' ? inPython : command, ...options });
    };
    const save = (name: string, text: string) => {
      if (name === main) previous = files.get(main) ?? '';
      files.set(name, text);
      steps.push({ where, save: name, text: name.endsWith('.ts') ? withImports(text) : text });
    };
    const fails = notes.includes('fails');

    const example = noted(block, 'in');
    if (example) {
      run(`rm -rf dist && cp -r "$CLONE"/${example}/. . && rm -rf dist`);
      files.set(main, readFileSync(join(PROJECT, example, main), 'utf8'));
    }
    if (notes.includes('afresh')) {
      save(main, firstProgram());
      run(`rm -rf dist && ${SYNTH}`);
    }
    if (notes.includes('undo')) save(main, previous);
    if (noted(block, 'setup')) run(noted(block, 'setup') as string);

    const isProgram = ['ts', 'python'].includes(block.language);
    const named = noted(block, 'file') ?? /^(?:\/\/|#) ([\w./-]+\.\w+)\n/.exec(source)?.[1];
    const name = named ?? (isProgram || block.language === 'diff' ? main : undefined);
    if (block.language === 'sh' && !name) return run(source, { fails, installs: notes.includes('installs') });
    if (block.language === 'text' && !name) return notes.includes('unchecked') || steps.push({ where, shows: source });
    if (!name) return;

    const current = files.get(name) ?? '';
    if (block.language === 'diff') {
      save(name, edited(current, block));
    } else if (named || /^(export )?const app =/m.test(source)) {
      if (name === main) run('rm -rf dist');
      save(name, name !== 'main.ts' || source.includes('.synth(') ? source : `${source}app.synth();\n`);
    } else {
      save(
        name,
        current.replace(LAST_LINE, (last) => source + last),
      );
    }
    // A changed program must synthesize, also where the page leaves that to the reader.
    const next = blocks[index + 1];
    const isRunNext = next?.language === 'sh' && next.source.includes(SYNTH);
    if (name === main && !isRunNext && !notes.includes('unfinished')) run(SYNTH, { fails });
  });
  return steps;
}
