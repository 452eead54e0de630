import { CLUSTER_RESOURCE_SET } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { type Reference, referencesOf, resolveReference } from '../manifests/references';
import { secretProducer } from '../manifests/secret-producers';
import { redacted } from '../support/credentials';
import { compareText } from '../support/json';
import { entryOf, groupBy } from '../support/maps';
import { recordKey } from '../trees/record';
import { clustersSelectedBy } from '../views/clusters';
import { isGenerated } from '../views/live';
import { clusterNameOf, keyOf } from './membership';

/** A box in the graph: a written object, one that is expected from elsewhere, or one that nothing brings about. */
interface Vertex {
  readonly id: string;
  readonly label: string;
  readonly frame: string;
  readonly style?: 'elsewhere' | 'missing';
}

const STYLES = { elsewhere: 'stroke-dasharray:4 4', missing: 'stroke:#d00,stroke-width:2px,color:#d00' };

/** A Mermaid flowchart of objects and references, with a frame for each cluster's objects and for each target's. */
export function graphOf(manifests: ManifestSet, broken: ReadonlySet<Reference>): string {
  const vertices = new Map<string, Vertex>();
  const vertex = (key: string, { kind, name }: Manifest | Reference, place: Omit<Vertex, 'id' | 'label'>): Vertex =>
    entryOf(vertices, key, () => ({
      id: `n${vertices.size}`,
      label: `${escaped(kind)}<br>${escaped(name)}`,
      ...place,
    }));
  const vertexOf = (object: Manifest): Vertex =>
    vertex(recordKey(object), object, {
      frame: frameOf(manifests, object),
      style: object.provided ? 'elsewhere' : undefined,
    });

  const objects = manifests.objects
    .filter((object) => !isGenerated(object))
    .sort((a, b) => compareText(recordKey(a), recordKey(b)));
  objects.forEach(vertexOf);
  const edges = objects.flatMap((object) => {
    const { id, frame } = vertexOf(object);
    const references = referencesOf(object).map((reference) => {
      const found = resolveReference(manifests, reference) ?? secretProducer(manifests, reference);
      const style = broken.has(reference) ? 'missing' : 'elsewhere';
      const to = found ? vertexOf(found) : vertex(`${style} ${keyOf(reference)}`, reference, { frame, style });
      const arrow = broken.has(reference) ? `-- "broken: ${escaped(reference.field)}" --x` : to.style ? '-.->' : '-->';
      return `  ${id} ${arrow} ${to.id}`;
    });
    const selected = object.groupKind === CLUSTER_RESOURCE_SET ? clustersSelectedBy(manifests, object) : [];
    return [...references, ...selected.map((cluster) => `  ${id} -- selects --> ${vertexOf(cluster).id}`)];
  });

  const all = [...vertices.values()];
  const styles = Object.entries(STYLES).filter(([name]) => all.some(({ style }) => style === name));
  const classes = styles.map(([name, style]) => `  classDef ${name} ${style}`);
  return `${['flowchart LR', ...framesOf(all), ...new Set(edges), ...classes].join('\n')}\n`;
}

function frameOf(manifests: ManifestSet, object: Manifest): string {
  const cluster = clusterNameOf(manifests, object);
  return cluster === undefined ? `on ${object.target.name}` : `cluster ${cluster}, on ${object.target.name}`;
}

function framesOf(vertices: readonly Vertex[]): string[] {
  return [...groupBy(vertices, ({ frame }) => frame)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([frame, members], index) => [
      `  subgraph c${index}["${escaped(frame)}"]`,
      ...members.map(({ id, label, style }) => `    ${id}["${label}"]${style ? `:::${style}` : ''}`),
      '  end',
    ]);
}

/** Mermaid reads `#60;` as the character of that number, and so never as markup. */
function escaped(text: string): string {
  return redacted(text).replace(/[^a-zA-Z0-9 .,/-]/gu, (char) => `#${char.codePointAt(0)};`);
}
