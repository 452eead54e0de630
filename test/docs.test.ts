import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as ts from 'typescript';
import { PAGES, samplesOf } from './support/doc-samples';
import { EXAMPLES, PROJECT, programFolder } from './support/examples';

const samples = PAGES.flatMap((page) => samplesOf(page, 'ts'));

test('every TypeScript sample and example compiles in strict mode', () => {
  const folder = programFolder();
  const files = samples.map(({ where, source }) => {
    const file = join(folder, `${where.replace(/\W/g, '_')}.ts`);
    writeFileSync(file, `${source}\nexport {};\n`);
    return file;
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

test.each(samples)('the sample at $where runs without an error finding', ({ example, source }) => {
  const whole = source.includes('.synth(') ? source : `${source}\nif (typeof app !== 'undefined') app.synth();`;
  const { outputText } = ts.transpileModule(whole, {
    compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
  });
  const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  process.chdir(programFolder(example));
  try {
    const run = new Function('require', 'exports', 'console', outputText);
    expect(() => run(require, {}, { ...console, log: () => undefined })).not.toThrow();
  } finally {
    process.chdir(PROJECT);
    quiet.mockRestore();
  }
});

test.each(PAGES)('the links in %s lead to files', (page) => {
  const prose = readFileSync(join(PROJECT, page), 'utf8').replace(/^```[\s\S]*?^```/gm, '');
  const links = [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(PROJECT, dirname(page), link)))).toEqual([]);
});
