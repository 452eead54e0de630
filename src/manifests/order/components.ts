/** A vertex that knows its edges. */
export interface Linked<V> {
  readonly edges: readonly { readonly to: V }[];
}

interface Visit<V> {
  readonly vertex: V;
  readonly index: number;
  low: number;
  nextEdge: number;
  done: boolean;
}

/**
 * The strongly connected components, each after all that it has edges to. This is Tarjan's algorithm on a stack of
 * its own, because a long chain would overflow the call stack.
 */
export function components<V extends Linked<V>>(vertices: Iterable<V>): V[][] {
  const visits = new Map<V, Visit<V>>();
  const path: Visit<V>[] = [];
  const open: Visit<V>[] = [];
  const found: V[][] = [];
  const enter = (vertex: V): void => {
    const visit = { vertex, index: visits.size, low: visits.size, nextEdge: 0, done: false };
    visits.set(vertex, visit);
    path.push(visit);
    open.push(visit);
  };
  const leave = (visit: Visit<V>): void => {
    path.pop();
    if (visit.low < visit.index) {
      const parent = path[path.length - 1];
      parent.low = Math.min(parent.low, visit.low);
      return;
    }
    const members = open.splice(open.lastIndexOf(visit));
    for (const member of members) member.done = true;
    found.push(members.map(({ vertex }) => vertex));
  };

  for (const start of vertices) {
    if (!visits.has(start)) enter(start);
    while (path.length > 0) {
      const visit = path[path.length - 1];
      const next = visit.vertex.edges[visit.nextEdge++]?.to;
      const seen = next && visits.get(next);
      if (!next) leave(visit);
      else if (!seen) enter(next);
      else if (!seen.done) visit.low = Math.min(visit.low, seen.index);
    }
  }
  return found;
}
