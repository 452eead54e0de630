import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../files/input-error';
import { objectsIn, type SourcedObject } from '../../files/object-reader';
import { onFile } from '../../files/text-file';
import { dialect, kubernetesDialect, withRepeatedKeys } from '../../files/yaml-dialect';
import { parseYaml, readYaml } from '../../files/yaml-reader';
import { listAt, objectAt, textAt } from '../../support/fields';
import { isObject } from '../../support/json';
import { onFirstUse } from '../../support/on-first-use';
import { listed } from '../../support/wording';
import { assembleBundle, type Bundle } from './bundle';
import { OPENSHIFT_VERSIONS } from './bundle-fit';
import { FileCache } from './file-cache';

const PACKAGE = 'operators.operatorframework.io.bundle.package.v1';
const ANNOTATED_PROPERTIES = 'metadata.annotations["olm.properties"]';

const manifestDialect = onFirstUse(() => withRepeatedKeys(kubernetesDialect().extend([])));
/** Keeps `4.20` from becoming the number 4.2. */
const textDialect = onFirstUse(() => withRepeatedKeys(dialect({ bool: String, int: String, float: String })));

const cache = new FileCache<Bundle>();

/** Reads an unpacked bundle image, once. Users cannot mend a bundle, so what OLM and opm put up with passes here too. */
export function readBundle(folder: string): Bundle {
  refuseOtherFolder(folder);
  const manifests = join(folder, 'manifests');
  const annotations = join(folder, 'metadata', 'annotations.yaml');
  const { files, folders } = entriesOf(manifests);
  const declarations = existsSync(annotations) ? entriesOf(join(folder, 'metadata')).files : [];

  return cache.read(folder, [annotations, ...declarations, ...files, ...folders], () => {
    const skipped: string[] = [];
    const objects = files.flatMap((path) => {
      const held = readYaml(path, manifestDialect()).flatMap(({ value, originOf }) => objectsIn(value, originOf));
      if (held.length === 0 && !isHidden(path)) skipped.push(`${path}: it holds no object.`);
      return held;
    });
    const annotated = objectAt(readYaml(annotations, textDialect())[0]?.value, 'annotations');
    const [packageName, openShiftVersions] = [PACKAGE, OPENSHIFT_VERSIONS].map((key) =>
      textAt(annotated, `["${key}"]`),
    );
    if (!packageName) throw new InputError(annotations, `the annotation ${PACKAGE} must name the package.`);
    const properties = [
      ...declarations.flatMap((path) => propertiesIn(path, skipped)),
      ...objects.flatMap(annotatedProperties),
    ];
    return assembleBundle({ origin: manifests, packageName, objects, properties, folders, openShiftVersions, skipped });
  });
}

function entriesOf(folder: string): { files: string[]; folders: string[] } {
  const entries = onFile(folder, () => readdirSync(folder, { withFileTypes: true }));
  const paths = (ofFolders: boolean): string[] =>
    entries.flatMap((entry) => (entry.isDirectory() === ofFolders ? join(folder, entry.name) : [])).sort();
  return { files: paths(false), folders: paths(true) };
}

function isHidden(path: string): boolean {
  return basename(path).startsWith('.');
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

/**
 * opm takes dependencies and properties from any file in `metadata/` that it can read. A dependency on a package or an
 * API becomes the property of the same type with `.required` after it.
 */
function propertiesIn(path: string, skipped: string[]): unknown[] {
  let declared: unknown;
  try {
    declared = readYaml(path, textDialect())[0]?.value;
  } catch (error) {
    // OLM itself opens this one.
    if (!(error instanceof InputError) || basename(path) === 'properties.yaml') throw error;
    if (/^[^.].*\.ya?ml$/.test(basename(path))) skipped.push(error.message);
  }
  const required = listAt(declared, 'dependencies')
    .filter(isObject)
    .map(({ type, value }) => ({ type: type === 'olm.constraint' ? type : `${type}.required`, value }));
  return [...listAt(declared, 'properties'), ...required];
}

function annotatedProperties({ json, originOf }: SourcedObject): readonly unknown[] {
  const annotation = json.kind === 'ClusterServiceVersion' && textAt(json, ANNOTATED_PROPERTIES);
  return annotation ? listAt(parseYaml(annotation, originOf(ANNOTATED_PROPERTIES), textDialect())[0]?.value, '') : [];
}
