/** A vertex that knows its edges, and its place in the list of all. */
export interface Linked<V> {
  readonly id: number;
  readonly edges: readonly { readonly to: V }[];
}

/** The rank of a vertex whose component has been found, which is above every other. */
const DONE = 2 ** 30 - 1;

/**
 * The strongly connected components, each after all that it has edges to. This is Tarjan's algorithm on a stack of
 * its own, because a long chain would overflow the call stack.
 */
export function components<V extends Linked<V>>(vertices: readonly V[]): V[][] {
  // When each vertex was reached, counted from 1; the lowest rank that it leads to; and how far its edges are followed.
  const [rank, low, nextEdge] = [0, 1, 2].map(() => new Int32Array(vertices.length));
  const path: V[] = [];
  const open: V[] = [];
  const found: V[][] = [];
  let reached = 0;
  const enter = (vertex: V): void => {
    rank[vertex.id] = low[vertex.id] = ++reached;
    path.push(vertex);
    open.push(vertex);
  };
  const leave = (vertex: V): void => {
    path.pop();
    if (low[vertex.id] < rank[vertex.id]) {
      const parent = path[path.length - 1].id;
      low[parent] = Math.min(low[parent], low[vertex.id]);
      return;
    }
    const members = open.splice(open.lastIndexOf(vertex));
    members.forEach(({ id }) => (rank[id] = DONE));
    found.push(members);
  };

  vertices.forEach((start) => {
    if (rank[start.id] === 0) enter(start);
    while (path.length > 0) {
      const vertex = path[path.length - 1];
      const { id, edges } = vertex;
      const next = nextEdge[id] < edges.length ? edges[nextEdge[id]++].to : undefined;
      if (!next) leave(vertex);
      else if (rank[next.id] === 0) enter(next);
      else low[id] = Math.min(low[id], rank[next.id]);
    }
  });
  return found;
}
