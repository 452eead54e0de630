import { COPIED_TO_NODE } from '../../kubernetes/labels';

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
