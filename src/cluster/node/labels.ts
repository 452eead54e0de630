/** Cluster API copies a Machine's labels under these domains to its Node. The kubelet may not set the first two. */
const COPIED_TO_NODE =
  /^(node-role\.kubernetes\.io|([^/]+\.)?(node-restriction\.kubernetes\.io|node\.cluster\.x-k8s\.io))\//;

/** A pool's node labels, by the route that gets each onto the Node. */
export interface LabelRoutes {
  readonly machine: Readonly<Record<string, string>>;
  readonly kubelet: Readonly<Record<string, string>>;
}

export function routeNodeLabels(labels: Readonly<Record<string, string>> = {}): LabelRoutes {
  const routes: Record<keyof LabelRoutes, Record<string, string>> = { machine: {}, kubelet: {} };
  for (const key in labels) routes[COPIED_TO_NODE.test(key) ? 'machine' : 'kubelet'][key] = labels[key];
  return routes;
}
