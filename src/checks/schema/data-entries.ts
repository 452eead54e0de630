import { SECRET } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import { objectAt } from '../../support/fields';
import { textOf } from '../../support/json';

/** One key of a ConfigMap or a Secret. */
export interface DataEntry {
  /** The map that holds it. */
  readonly map: string;
  readonly key: string;
  readonly text: string;
  readonly encoding: 'base64' | 'utf8';
}

const SECRET_MAPS = [
  { map: 'data', encoding: 'base64' },
  { map: 'stringData', encoding: 'utf8' },
] as const;
const CONFIG_MAP_MAPS = [
  { map: 'data', encoding: 'utf8' },
  { map: 'binaryData', encoding: 'base64' },
] as const;

/** The entries of a ConfigMap or a Secret. Of two with one key in a Secret, the later is the one that is stored. */
export function dataEntries({ groupKind, json }: Manifest): DataEntry[] {
  return (groupKind === SECRET ? SECRET_MAPS : CONFIG_MAP_MAPS).flatMap(({ map, encoding }) =>
    Object.entries(objectAt(json, map) ?? {}).map(([key, value]) => ({
      map,
      key,
      text: textOf(value) ?? '',
      encoding,
    })),
  );
}

export function storedEntries(object: Manifest): Map<string, DataEntry> {
  return new Map(dataEntries(object).map((entry) => [entry.key, entry]));
}
