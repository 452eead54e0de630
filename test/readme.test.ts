import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAGES, samplesOf } from './support/doc-samples';
import { PROJECT, programFolder, runProgram } from './support/examples';

test("the README's finding is what its program gives when the workers start on a control plane host", () => {
  const [[program], [finding]] = ['ts', 'text'].map((language) => samplesOf('README.md', language));
  const folder = programFolder();
  writeFileSync(join(folder, 'main.ts'), program.source.replace('192.0.2.21', '192.0.2.14'));
  expect(() => runProgram(folder)).toThrow(finding.source.trim());
});

test("the README's program gives the one warning that it names", () => {
  const folder = programFolder();
  writeFileSync(join(folder, 'main.ts'), samplesOf('README.md', 'ts')[0].source);
  expect(runProgram(folder).match(/^warning {2}\S+/gm)).toEqual(['warning  no-cni']);
});

test("the manual's index lists every page", () => {
  const index = readFileSync(join(PROJECT, 'docs', 'README.md'), 'utf8');
  const pages = PAGES.filter((page) => !page.endsWith('README.md')).map((page) => page.slice('docs/'.length));
  expect(pages.filter((page) => !index.includes(`](${page})`))).toEqual([]);
});
