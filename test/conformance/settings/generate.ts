// Writes what the real programs take into src/kubernetes/settings/run.json. Usage: npm run generate:settings
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ETCD_RELEASES } from '../../support/boot/etcd';
import { RELEASES } from '../../support/control-plane';
import { type Answers, askEtcd, askKubernetes } from './ask-programs';

/** Each topic's names, grouped by the releases that have them. */
function grouped(answers: Record<string, Answers>): object {
  const releasesOf: Record<string, Record<string, string[]>> = {};
  for (const [release, topics] of Object.entries(answers)) {
    for (const [topic, names] of Object.entries(topics)) {
      for (const name of new Set(names)) ((releasesOf[topic] ??= {})[name] ??= []).push(release);
    }
  }
  const groups = (names: Record<string, string[]>) => {
    const lines: Record<string, string[]> = {};
    for (const name of Object.keys(names).sort()) (lines[names[name].join(' ')] ??= []).push(name);
    return Object.fromEntries(
      Object.keys(lines)
        .sort()
        .map((releases) => [releases, lines[releases].join(' ')]),
    );
  };
  return Object.fromEntries(Object.entries(releasesOf).map(([topic, names]) => [topic, groups(names)]));
}

async function generate(): Promise<void> {
  const answers: Record<string, Answers> = {};
  for (const minor of Object.keys(RELEASES)) answers[minor] = await askKubernetes(minor);
  for (const series of Object.keys(ETCD_RELEASES)) answers[series] = askEtcd(series);
  const file = join(__dirname, '../../../src/kubernetes/settings/run.json');
  writeFileSync(file, `${JSON.stringify(grouped(answers), undefined, 2)}\n`);
}

void generate();
