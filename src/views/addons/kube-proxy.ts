import { textsAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import type { Installed } from './installed';
import type { Contents } from './payloads';

const holdsKubeProxy = derived(({ objects }: Contents) =>
  objects.some(({ kind, name }) => kind === 'DaemonSet' && name.includes('kube-proxy')),
);

/** Whether kubeadm installs kube-proxy on a cluster, or an addon does. */
export function runsKubeProxy({ cluster, payloads }: Installed): boolean {
  const skipped = textsAt(cluster.controlPlane?.kubeadm?.spec, 'initConfiguration.skipPhases[]');
  const isSkipped = skipped.includes('addon/kube-proxy') || skipped.includes('addon');
  return !isSkipped || payloads.some(({ contents }) => holdsKubeProxy(contents));
}
