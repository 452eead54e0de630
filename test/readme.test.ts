import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../src/cli/main';
import { samplesOf } from './support/doc-samples';
import { filesIn, PROJECT, programFolder, runProgram } from './support/examples';

const [{ source }] = samplesOf('README.md', 'ts');
const [finding, plan] = samplesOf('README.md', 'text').map((sample) => sample.source);
const [graph] = samplesOf('README.md', 'mermaid').map((sample) => sample.source);

const folder = programFolder();
const dist = join(folder, 'dist');

function synth(program: string): string {
  writeFileSync(join(folder, 'main.ts'), program);
  return runProgram(folder);
}

test("the README's finding, graph and plan are what its program gives", () => {
  synth(source);
  const before = filesIn(dist);
  expect(() => synth(source.replace('${net}.21', '${net}.13'))).toThrow(finding.trim());
  expect(filesIn(dist)).toEqual(before);

  expect(runCli(['graph', join(dist, 'management', 'prod')]).stdout).toBe(graph);

  cpSync(dist, join(folder, 'before'), { recursive: true });
  synth(source.replace('spares: 1', "spares: 1, kubeletArgs: { 'max-pods': '200' }"));
  const sides = [join(folder, 'before'), dist].map((tree) => join(tree, 'management', 'prod'));
  expect(runCli(['plan', ...sides]).stdout).toBe(plan);
});

test('the smallest cluster in the manual takes at most ten lines', () => {
  const [smallest] = samplesOf('docs/clusters.md', 'ts');
  expect(smallest.source.trimEnd().split('\n').length).toBeLessThanOrEqual(10);
});

test('the README lists every page of the manual', () => {
  const readme = readFileSync(join(PROJECT, 'README.md'), 'utf8');
  expect(Object.keys(filesIn(join(PROJECT, 'docs'))).filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});
