import { InputError } from '../../files/input-error';
import { parseObjects } from '../../files/object-reader';
import { decodeText } from '../../files/text-file';
import { parseVersion, type Version } from '../../kubernetes/semver';
import { listAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import { entryOf } from '../../support/maps';
import { onFirstUse } from '../../support/on-first-use';
import { assembleBundle, type Bundle, dependenciesIn, propertyValues } from './bundle';
import { type Catalog, type CatalogBundle, type CatalogPackage, type ChannelEntry, deprecationKey } from './catalog';
import { catalogDocuments, documentAt, originOf, type Span } from './catalog-documents';
import { catalogFiles } from './catalog-files';
import { FileCache } from './file-cache';

const cache = new FileCache<Catalog>();

/** Reads a file-based catalog, once. It keeps what resolution needs, and where in the file each bundle is. */
export function readCatalog(path: string): Catalog {
  const files = catalogFiles(path);
  return cache.read(path, files, () => {
    const packages = new Map<string, CatalogPackage>();
    for (const file of files) for (const [value, span] of catalogDocuments(file)) add(packages, value, span);
    if (packages.size === 0) throw new InputError(path, 'this catalog has no package. Write one with `opm render`.');
    for (const [name, contents] of packages) refuseIncomplete(path, name, contents);
    return { path, packages };
  });
}

function add(packages: Map<string, CatalogPackage>, document: unknown, span: Span): void {
  const text = (field: string): string => {
    const value = textAt(document, field);
    if (!value)
      throw new InputError(originOf(span), `every document of a catalog needs "${field}" as text, and this has none.`);
    return detached(value);
  };
  const contents = (field = 'package'): CatalogPackage =>
    entryOf(packages, text(field), () => ({ channels: new Map(), bundles: new Map(), deprecations: new Map() }));

  switch (text('schema')) {
    case 'olm.package':
      contents('name');
      break;
    case 'olm.channel':
      contents().channels.set(text('name'), detached(listAt(document, 'entries').map(channelEntry)));
      break;
    case 'olm.bundle':
      contents().bundles.set(text('name'), catalogBundle(text('name'), document, span));
      break;
    case 'olm.deprecations':
      for (const entry of detached(listAt(document, 'entries'))) {
        const key = deprecationKey(textAt(entry, 'reference.schema') ?? '', textAt(entry, 'reference.name'));
        contents().deprecations.set(key, textAt(entry, 'message')?.trim() ?? '');
      }
  }
}

/** Copies a value, because a string cut from a document keeps the whole document in memory. */
function detached<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

function channelEntry(entry: unknown): ChannelEntry {
  const follows = [...textsAt(entry, 'replaces'), ...textsAt(entry, 'skips[]')];
  return { name: textAt(entry, 'name') ?? '', follows, skipRange: textAt(entry, 'skipRange') };
}

function catalogBundle(name: string, document: unknown, span: Span): CatalogBundle {
  const properties = listAt(document, 'properties');
  const version = parseVersion(detached(textAt(propertyValues(properties, 'olm.package')[0], 'version') ?? ''));
  if (!version)
    throw new InputError(originOf(span), `${name} has no olm.package property with a version such as 1.2.3.`);
  const embedded = propertyValues(properties, 'olm.bundle.object').length > 0;
  return { name, version, embedded, open: opener(span, name, version), images: imageReader(span) };
}

function imageReader(span: Span): CatalogBundle['images'] {
  return onFirstUse(() => {
    const document = documentAt(span);
    return { bundle: textAt(document, 'image') || undefined, related: textsAt(document, 'relatedImages[].image') };
  });
}

/** A function of its own, so that the closure cannot hold on to the parsed document. */
function opener(span: Span, name: string, version: Version): () => Bundle {
  return onFirstUse(() => {
    const document = documentAt(span);
    const origin = `${span.path} (${name})`;
    const packageName = textAt(document, 'package') ?? '';
    const properties = listAt(document, 'properties');
    const objects = textsAt(propertyValues(properties, 'olm.bundle.object'), '[].data')
      .flatMap((data) => parseObjects(decodeText(Buffer.from(data, 'base64'), origin), origin))
      .map(({ json }) => ({ json, originOf: () => origin }));
    if (objects.length > 0) return { ...assembleBundle({ origin, packageName, objects, properties }), version };

    const [metadata] = propertyValues(properties, 'olm.csv.metadata');
    const installModes = valueAt(metadata, 'installModes');
    const minKubeVersion = textAt(metadata, 'minKubeVersion');
    const spec = { installModes, minKubeVersion, apiservicedefinitions: objectAt(metadata, 'apiServiceDefinitions') };
    const csv = { json: { spec }, originOf: () => origin };
    const dependencies = dependenciesIn(properties);
    return { packageName, name, version, csv, dependencies, properties, manifests: [], folders: [], skipped: [] };
  });
}

function refuseIncomplete(path: string, name: string, { channels, bundles }: CatalogPackage): void {
  const refuse = (problem: string): never => {
    throw new InputError(path, `${problem}. Is the catalog cut short?`);
  };
  if (channels.size === 0) refuse(`the package ${name} has no channel`);
  for (const [channel, entries] of channels) {
    const absent = entries.find((entry) => !bundles.has(entry.name));
    if (absent) refuse(`the channel ${channel} of ${name} lists ${absent.name}, but there is no such bundle`);
  }
}
