import { objectAt } from '../../manifests/fields';
import { SECRET } from '../../manifests/kinds';
import type { Manifest } from '../../manifests/manifest';

/** One key of a ConfigMap or a Secret. */
export interface DataEntry {
  /** The map that holds it. */
  readonly map: string;
  readonly key: string;
  readonly text: string;
  readonly encoding: 'base64' | 'utf8';
}

/** The entries of a ConfigMap or a Secret. Of two with one key in a Secret, the later is the one that is stored. */
export function dataEntries({ groupKind, json }: Manifest): DataEntry[] {
  const maps: Record<string, DataEntry['encoding']> =
    groupKind === SECRET ? { data: 'base64', stringData: 'utf8' } : { data: 'utf8', binaryData: 'base64' };
  return Object.entries(maps).flatMap(([map, encoding]) =>
    Object.entries(objectAt(json, map) ?? {}).map(([key, value]) => ({
      map,
      key,
      text: typeof value === 'string' ? value : '',
      encoding,
    })),
  );
}

export function storedEntries(object: Manifest): Map<string, DataEntry> {
  return new Map(dataEntries(object).map((entry) => [entry.key, entry]));
}
