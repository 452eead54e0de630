import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../files/input-error';
import { readObjects, type SourcedObject } from '../../files/object-reader';
import { onFile } from '../../files/text-file';
import { parseYaml, readYaml } from '../../files/yaml-reader';
import { listAt, textAt } from '../../support/fields';
import { isObject } from '../../support/json';
import { listed } from '../../support/wording';
import { assembleBundle, type Bundle } from './bundle';
import { FileCache } from './file-cache';

const PACKAGE = 'operators.operatorframework.io.bundle.package.v1';
const ANNOTATED_PROPERTIES = 'metadata.annotations["olm.properties"]';

const cache = new FileCache<Bundle>();

/** Reads an unpacked bundle image, once. */
export function readBundle(folder: string): Bundle {
  refuseOtherFolder(folder);
  const manifests = join(folder, 'manifests');
  const entries = onFile(manifests, () => readdirSync(manifests, { withFileTypes: true }));
  const paths = entries.map(({ name }) => join(manifests, name)).sort();
  const annotations = join(folder, 'metadata', 'annotations.yaml');
  const declarations = ['dependencies.yaml', 'properties.yaml']
    .map((name) => join(folder, 'metadata', name))
    .filter((path) => existsSync(path));

  return cache.read(folder, [annotations, ...declarations, ...paths], () => {
    const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(manifests, name));
    const objects = paths.filter((path) => !folders.includes(path)).flatMap(readManifest);
    return assembleBundle({
      origin: manifests,
      packageName: packageIn(annotations),
      objects,
      properties: [...declarations.flatMap(propertiesIn), ...objects.flatMap(annotatedProperties)],
      folders: folders.sort(),
    });
  });
}

/** Reads one manifest file. An empty one is refused, because its objects would be missing from the RBAC. */
function readManifest(path: string): SourcedObject[] {
  const objects = readObjects(path);
  if (objects.length > 0 || basename(path).startsWith('.')) return objects;
  throw new InputError(path, 'it holds no object. Is the file cut short? If the image has it so, delete it.');
}

function refuseOtherFolder(folder: string): void {
  const names = onFile(folder, () => readdirSync(folder)).sort();
  if (names.includes('manifests')) return;
  const meant = [...names, '..']
    .map((name) => join(folder, name))
    .filter((each) => existsSync(join(each, 'manifests')));
  const hint = meant.length > 0 ? ` Did you mean ${listed(meant, 3, 'or')}?` : '';
  throw new InputError(folder, `this is not a bundle, which has the folders manifests and metadata.${hint}`);
}

function packageIn(path: string): string {
  const name = textAt(readYaml(path)[0]?.value, `annotations["${PACKAGE}"]`);
  if (!name) throw new InputError(path, `the annotation ${PACKAGE} must name the package.`);
  return name;
}

/** A dependency on a package or an API becomes the property of the same type with `.required` after it. */
function propertiesIn(path: string): unknown[] {
  const declared = readYaml(path)[0]?.value;
  const required = listAt(declared, 'dependencies')
    .filter(isObject)
    .map(({ type, value }) => ({ type: type === 'olm.constraint' ? type : `${type}.required`, value }));
  return [...listAt(declared, 'properties'), ...required];
}

function annotatedProperties({ json, originOf }: SourcedObject): readonly unknown[] {
  const annotation = json.kind === 'ClusterServiceVersion' && textAt(json, ANNOTATED_PROPERTIES);
  return annotation ? listAt(parseYaml(annotation, originOf(ANNOTATED_PROPERTIES))[0]?.value, '') : [];
}
