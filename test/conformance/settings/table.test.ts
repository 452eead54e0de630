import { kubernetesRelease, namesIn, type Release, type Topic } from '../../../src/kubernetes/settings';
import { ETCD_RELEASES } from '../../support/boot/etcd';
import { RELEASES } from '../../support/control-plane';
import { type Answers, askEtcd, askKubernetes } from './ask-programs';

// When one of these fails, run `npm run generate:settings`.

function expectInTable(release: Release, answers: Answers): void {
  for (const [topic, names] of Object.entries(answers)) {
    const table = [...namesIn(release, topic as Topic)].map((parts) => parts.filter(Boolean).join('='));
    expect({ [topic]: table.sort() }).toEqual({ [topic]: [...new Set(names)].sort() });
  }
}

test.each(Object.keys(RELEASES))('the table has what the programs of Kubernetes %s answer', async (minor) => {
  expectInTable(kubernetesRelease(Number(minor.slice(2)))!, await askKubernetes(minor));
});

test.each(Object.keys(ETCD_RELEASES))('the table has what etcd %s answers', (name) => {
  expectInTable({ name, isRead: false }, askEtcd(name));
});
