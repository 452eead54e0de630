import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliReference } from '../../projenrc/cli-reference';
import { COMMANDS } from '../../src/cli/commands';
import { runCli } from '../../src/cli/main';
import { soundBundle } from '../support/bundle';
import { PROJECT } from '../support/examples';
import { scratchFile } from '../support/scratch';

test('docs/cli.md is up to date', () => {
  expect(readFileSync(join(PROJECT, 'docs/cli.md'), 'utf8')).toBe(cliReference());
});

test.each(Object.keys(COMMANDS))('the help of %s fits a terminal, and has the words of its section', (name) => {
  const words = (text: string) => text.match(/\w+/g);
  const help = runCli([name, '--help']).stdout;
  const [section] = cliReference().split(`\n## ${name}\n`)[1].split('\n## ');
  expect(words(help.replace('Usage:', ''))).toEqual(words(section.replaceAll('| Meaning |', '')));
  expect(help.split('\n').filter((line) => line.length > 110)).toEqual([]);
});

test.each([['check'], ['plan', '/dev/null'], ['images']])('the help of %s names its JSON members', (...call) => {
  const items = soundBundle().all;
  const bundle = scratchFile('bundle.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  const output = JSON.parse(runCli([...call, bundle, '--format', 'json']).stdout);
  const members = COMMANDS[call[0]]().json ?? {};
  expect(Object.keys(output)).toEqual(Object.keys(members));
  const undescribed = Object.entries(members).flatMap(([member, text]) =>
    [output[member]]
      .flat()
      .flatMap((item) => (typeof item === 'object' ? Object.keys(item) : []))
      .filter((key) => !text.includes(`\`${key}\``)),
  );
  expect(undescribed).toEqual([]);
});
