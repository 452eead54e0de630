import { createServer } from 'node:http';
import { Agent, request } from 'node:https';
import { pipeline } from 'node:stream';
import type { Server } from './server';

/** On a Node or a Pod, the UID of its Cluster. */
export const CLUSTER_LABEL = 'stand-in.example.com/cluster';

/**
 * Plays a workload cluster's API server, and returns its URL. It is a proxy of `server` that lists only that cluster's
 * Nodes and Pods. It hides kubeadm's ConfigMap until `isUp`, since that tells Cluster API that a control plane runs.
 */
export function serveWorkloadView(server: Server, clusterUid: string, isUp: () => boolean): Promise<string> {
  const agent = new Agent({ keepAlive: true });
  server.onStop(() => agent.destroy());
  const proxy = createServer((incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url ?? '', 'http://127.0.0.1');
    if (/^\/api\/v1\/(nodes|(namespaces\/[^/]+\/)?pods)$/.test(pathname)) {
      const selectors = [searchParams.get('labelSelector'), `${CLUSTER_LABEL}=${clusterUid}`];
      searchParams.set('labelSelector', selectors.filter(Boolean).join());
    }
    const hidden = pathname.endsWith('/configmaps/kubeadm-config') && !isUp();
    const path = `${pathname}${hidden ? '-absent' : ''}?${searchParams}`;
    const call = request(
      { ...server.connection(incoming.method ?? 'GET', path, incoming.headers), agent },
      (answer) => {
        outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
        pipeline(answer, outgoing, () => undefined);
      },
    );
    call.on('error', () => outgoing.destroy());
    incoming.pipe(call);
  });
  proxy.keepAliveTimeout = 0;
  return server.serve(proxy);
}
