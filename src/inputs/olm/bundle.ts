import { InputError } from '../../files/input-error';
import type { SourcedObject } from '../../files/object-reader';
import { parseVersion, type Version } from '../../kubernetes/semver';
import { listAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';

/** One version of an operator in the registry+v1 format. */
export interface Bundle {
  readonly packageName: string;
  /** The name of its ClusterServiceVersion. */
  readonly name: string;
  readonly version: Version;
  readonly csv: SourcedObject;
  /** Every manifest but the ClusterServiceVersion. */
  readonly manifests: readonly SourcedObject[];
  /** What it requires of other bundles, in words. */
  readonly dependencies: readonly string[];
  /** The folders inside `manifests/`. */
  readonly folders: readonly string[];
  /** Properties as a catalog lists them, each with `type` and `value`. */
  readonly properties: readonly unknown[];
  /** The OpenShift releases that it is published for, as its annotation spells them. */
  readonly openShiftVersions?: string;
  /** What its folder holds and OLM passes over, each as a sentence that starts with the file. */
  readonly skipped: readonly string[];
}

/** What a reader has found. */
export interface BundleParts extends Partial<Pick<Bundle, 'folders' | 'openShiftVersions' | 'skipped'>> {
  readonly origin: string;
  readonly packageName: string;
  readonly objects: readonly SourcedObject[];
  readonly properties: Bundle['properties'];
}

const CSV = 'ClusterServiceVersion';
const CRD = 'CustomResourceDefinition';
const CUT_SHORT = 'Is the file cut short?';

export function assembleBundle(parts: BundleParts): Bundle {
  const { origin, packageName, objects, properties, openShiftVersions, folders = [], skipped = [] } = parts;
  objects.forEach(refuseIncomplete);
  // OLM takes the last. One of another name is more likely left from unpacking two versions into one folder.
  const [csv, ...earlier] = objects.filter(({ json }) => json.kind === CSV).reverse();
  if (!csv) throw new InputError(origin, `none of its ${objects.length} objects is a ${CSV}, which a bundle needs.`);
  const other = earlier.find((each) => nameOf(each) !== nameOf(csv));
  if (other) throw new InputError(csv.originOf(), `a bundle has one ${CSV}, and ${other.originOf()} is another.`);
  const version = parseVersion(textAt(csv.json, 'spec.version') ?? '');
  if (!version) throw new InputError(csv.originOf('spec.version'), 'spec.version is not a version such as 1.2.3.');
  return {
    packageName,
    name: nameOf(csv),
    version,
    csv,
    manifests: objects.filter(({ json }) => json.kind !== CSV),
    dependencies: [...new Set([...dependenciesIn(properties), ...requiredApis(csv.json)])],
    folders,
    properties,
    openShiftVersions,
    skipped: [...skipped, ...earlier.map((each) => `${each.originOf()}: ${csv.originOf()} has the same ${CSV}.`)],
  };
}

export function propertyValues(properties: readonly unknown[], type: string): unknown[] {
  return properties.flatMap((each) => (textAt(each, 'type') === type ? [valueAt(each, 'value')] : []));
}

export function nameOf({ json }: SourcedObject): string {
  return textAt(json, 'metadata.name') ?? '';
}

export function crdsOf(objects: readonly SourcedObject[]): SourcedObject[] {
  return objects.filter(({ json }) => json.kind === CRD);
}

export function deploymentsOf({ csv }: Bundle): readonly unknown[] {
  return listAt(csv.json, 'spec.install.spec.deployments');
}

export function webhooksOf({ csv }: Bundle): readonly unknown[] {
  return listAt(csv.json, 'spec.webhookdefinitions');
}

/** The supported install modes. A catalog does not always tell them. */
export function installModesOf({ csv }: Bundle): string[] | undefined {
  if (valueAt(csv.json, 'spec.installModes') === undefined) return undefined;
  const supported = listAt(csv.json, 'spec.installModes').filter((mode) => valueAt(mode, 'supported') === true);
  return textsAt(supported, '[].type');
}

export function dependenciesIn(properties: readonly unknown[]): string[] {
  return properties.flatMap((property) => {
    const value = objectAt(property, 'value');
    switch (textAt(property, 'type')) {
      case 'olm.package.required':
        return [`the package ${value?.packageName}`];
      case 'olm.gvk.required':
        return [`the API ${value?.kind}.${value?.group}`];
      case 'olm.constraint':
        return ['an olm.constraint'];
      default:
        return [];
    }
  });
}

function requiredApis(csv: JsonObject): string[] {
  const crds = listAt(csv, 'spec.customresourcedefinitions.required').map(
    (crd) => `the API ${textAt(crd, 'kind')}${textAt(crd, 'name')?.replace(/^[^.]*/, '')}`,
  );
  const services = listAt(csv, 'spec.apiservicedefinitions.required').map(
    (service) => `the API ${textAt(service, 'kind')}.${textAt(service, 'group')}`,
  );
  return [...crds, ...services];
}

/** YAML that is cut at the end of a line still parses, so look for the fields that come last. */
function refuseIncomplete({ json, originOf }: SourcedObject): void {
  const fields = ['apiVersion', 'kind', 'metadata.name'];
  if (json.kind === CSV) fields.push('spec.install.spec', 'spec.installModes', 'spec.version');
  if (json.kind === CRD && json.apiVersion === 'apiextensions.k8s.io/v1') {
    const versions = listAt(json, 'spec.versions');
    const last = `spec.versions[${Math.max(0, versions.length - 1)}]`;
    // A version that is not stored may leave `storage` out.
    const isStored = versions.some((version) => valueAt(version, 'storage') === true);
    fields.push('spec.names.plural', `${last}.schema`);
    if (!isStored || valueAt(json, `${last}.served`) === undefined) fields.push(`${last}.storage`);
  }
  const missing = fields.find((field) => (valueAt(json, field) ?? '') === '');
  if (missing)
    throw new InputError(originOf(), `this ${textAt(json, 'kind') ?? 'object'} has no ${missing}. ${CUT_SHORT}`);
}
