// test/conformance/manual.test.ts runs the samples.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as ts from 'typescript';
import { PAGES } from './support/doc-samples';
import { EXAMPLES, PROJECT, programFolder } from './support/examples';
import { firstProgram, stepsOf } from './support/manual-steps';

test('every TypeScript sample and example compiles in strict mode', () => {
  const root = programFolder();
  const files = PAGES.flatMap((page) => {
    const saved = new Map([['main.ts', firstProgram()]]);
    return stepsOf(page).flatMap((step) => {
      if (!('save' in step) || !step.save.endsWith('.ts')) return [];
      // Each state of a page's project gets a folder, since its files may import each other.
      const folder = join(root, step.where.replace(/\W/g, '_'));
      for (const [name, text] of saved.set(step.save, step.text)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), `${text}\nexport {};\n`);
      }
      return join(folder, step.save);
    });
  });
  files.push(...EXAMPLES.map((name) => join(PROJECT, 'examples', name, 'main.ts')));
  const program = ts.createProgram(files, {
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Node16,
    types: ['node'],
    paths: { 'cdk8s-preprovisioned': [join(PROJECT, 'src', 'index.ts')] },
  });
  const errors = files
    .map((file) => program.getSourceFile(file))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
  expect(errors).toEqual([]);
});

const proseOf = (path: string) => readFileSync(path, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path: string) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([...PAGES, 'CHANGELOG.md'])('the links in %s lead to files and headings', (page) => {
  const links = [...proseOf(join(PROJECT, page)).matchAll(/\]\((?!https?:)([^)]+)/g)].map(([, link]) => link);
  const anchors = new Map<string, string[]>();
  const isBroken = (link: string) => {
    const [file, anchor] = link.split('#');
    const path = file ? join(PROJECT, dirname(page), file) : join(PROJECT, page);
    if (anchor && existsSync(path) && !anchors.has(path)) anchors.set(path, anchorsOf(path));
    return !existsSync(path) || (anchor && !anchors.get(path)?.includes(anchor));
  };
  expect(links.filter(isBroken)).toEqual([]);
});
