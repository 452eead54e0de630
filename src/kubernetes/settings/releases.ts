import { entryOf } from '../../support/maps';
import { onFirstUse } from '../../support/on-first-use';
import type { Topic } from './setting';

// Both files list names with spaces between. A flag is `name=type`. A gate is `Name=stage-on` or `Name=stage-off`,
// where the stage is alpha, beta, locked, or open for any other gate that can still be set. `A:B` says that A needs B.

/** What the real programs answered: each topic's names, under the releases that have them. It is generated. */
const run = onFirstUse((): Record<string, Record<string, string>> => require('./run.json'));

/** What upstream's source says of later minors: by minor and topic, the names that came, and after `-` that went. */
const read = onFirstUse((): Record<string, Record<string, string>> => require('./read.json'));

export const FIRST_MINOR = 30;
const LAST_RUN_MINOR = 34;
export const LAST_MINOR = 37;

/** The etcd that kubeadm installs, from each minor on. */
const ETCD_SERIES = [
  [37, '3.7'],
  [34, '3.6'],
  [FIRST_MINOR, '3.5'],
] as const;
export const KNOWN_ETCD_SERIES: readonly string[] = ['3.5', '3.6'];

/** A minor of Kubernetes, such as `1.34`, or a series of etcd, such as `3.6`. */
export interface Release {
  readonly name: string;
  /** Its names were read in upstream's source, and no program was asked. So we may have missed one. */
  readonly isRead: boolean;
}

export function kubernetesRelease(minor = NaN): Release | undefined {
  const isKnown = minor >= FIRST_MINOR && minor <= LAST_MINOR;
  return isKnown ? { name: `1.${minor}`, isRead: minor > LAST_RUN_MINOR } : undefined;
}

/** The series of a cluster's etcd: that of its image tag, or else kubeadm's choice. */
export function etcdSeries(minor = NaN, imageTag?: string): string | undefined {
  if (imageTag) return /^v?(\d+\.\d+)\./.exec(imageTag)?.[1];
  return minor <= LAST_MINOR ? ETCD_SERIES.find(([first]) => minor >= first)?.[1] : undefined;
}

const lists = new Map<string, ReadonlyMap<string, string>>();

/** A release's names on a topic, each with what follows its `=`. */
export function namesIn({ name, isRead }: Release, topic: Topic): ReadonlyMap<string, string> {
  return entryOf(lists, `${name} ${topic}`, () => {
    const names = new Map(isRead ? namesIn(kubernetesRelease(Number(name.slice(2)) - 1) as Release, topic) : []);
    const lines = isRead
      ? [read()[name][topic] ?? '']
      : Object.entries(run()[topic] ?? {}).flatMap(([releases, line]) =>
          releases.split(' ').includes(name) ? line : [],
        );
    for (const item of lines.join(' ').match(/\S+/g) ?? []) {
      const [key, detail = ''] = item.split('=');
      if (key.startsWith('-')) names.delete(key.slice(1));
      else names.set(key, detail);
    }
    return names;
  });
}

/** The known releases that have a name, oldest first. */
export function releasesWith(topic: Topic, name: string): Release[] {
  const all = topic.startsWith('etcd')
    ? KNOWN_ETCD_SERIES.map((series) => ({ name: series, isRead: false }))
    : Array.from({ length: LAST_MINOR - FIRST_MINOR + 1 }, (_, at) => kubernetesRelease(FIRST_MINOR + at) as Release);
  return all.filter((release) => namesIn(release, topic).has(name));
}
