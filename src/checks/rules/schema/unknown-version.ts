import {
  type BuiltInKind,
  builtInKind,
  builtInVersions,
  FIRST_SCHEMA_MINOR,
  isIn,
  LAST_SCHEMA_MINOR,
} from '../../../kubernetes/built-in';
import { kindCatalog } from '../../../kubernetes/kind-catalog';
import { groupOf } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { textAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import type { HeldObject } from '../../../views/addons/payloads';
import { inAddons } from '../../applied';
import { minorOf } from '../../devices/claims';
import { type IRule, Severity } from '../../rule';
import { crdOf, servedVersions, versionOf } from '../../schema/crds';
import { faultsIn } from '../../schema/faults';

const field = 'apiVersion';

export const unknownVersion: IRule = {
  id: 'unknown-version',
  severity: Severity.ERROR,
  summary:
    "An object is written in a version that its kind has, and that its cluster's Kubernetes serves. A custom kind's that is older than our schemas is a warning.",
  check: (manifests) =>
    faultsIn(
      manifests.objects.filter((object) => !object._type.known || crdOf(manifests, object)),
      (object) => builtInFaults(object, minorOf(object)) ?? versionFaults(manifests, object),
    ).concat(held(manifests)),
};

const held = inAddons((object, minor) => builtInFaults(object, minor) ?? []);

/** Returns undefined unless kube-apiserver has had the kind in the object's group. */
function builtInFaults({ json, kind }: HeldObject, minor: number | undefined): Fault[] | undefined {
  const apiVersion = textAt(json, 'apiVersion') ?? '';
  const group = groupOf(apiVersion);
  const all = builtInVersions(kind);
  if (!apiVersion || !all.some((each) => groupOf(each.apiVersion) === group)) return undefined;
  const written = builtInKind(apiVersion, kind);
  if (written && isIn(written, minor ?? LAST_SCHEMA_MINOR)) return [];

  // The kinds of `extensions` moved to other groups.
  const related = all.filter((each) => group === 'extensions' || groupOf(each.apiVersion) === group);
  const [successor] = related
    .filter((each) => isIn(each, minor ?? LAST_SCHEMA_MINOR))
    .sort((a, b) => stabilityOf(b) - stabilityOf(a));
  const fix = successor
    ? `Use ${successor.apiVersion}, and see whether its fields differ.`
    : `Remove it${written && minor !== undefined && minor < written.from ? ', or upgrade the cluster first' : ': no other version has this kind'}.`;
  const report = (message: string, isSure: boolean): Fault[] => [
    { field, message, fix, severity: isSure ? Severity.ERROR : Severity.WARNING },
  ];
  if (!written) return report(`The server has no ${kind} in ${apiVersion}.`, (minor ?? 0) <= LAST_SCHEMA_MINOR);
  const change =
    minor !== undefined && minor < written.from ? `only from 1.${written.from} on` : `only up to 1.${written.to}`;
  const cluster = minor === undefined ? "the cluster's version is not given" : `the cluster runs 1.${minor}`;
  // Without a version, only what every known minor lacks is sure to be refused.
  const isSure = minor !== undefined || written.to < FIRST_SCHEMA_MINOR;
  return report(`Kubernetes serves ${kind} in ${apiVersion} ${change}, and ${cluster}.`, isSure);
}

function stabilityOf({ apiVersion }: BuiltInKind): number {
  return rankOf(apiVersion.slice(apiVersion.indexOf('/') + 1));
}

function versionFaults(manifests: ManifestSet, object: Manifest): Fault[] {
  const { apiVersion, kind } = object;
  const crd = crdOf(manifests, object);
  if (!apiVersion) return [];
  const [group, version] = [groupOf(apiVersion), versionOf(object)];
  const versions = crd ? [...servedVersions(crd).keys()] : (kindCatalog().get(group)?.get(kind) ?? []);
  if (versions.length === 0 || versions.includes(version)) return [];

  const use = `Use ${versions.map((each) => (group ? `${group}/${each}` : each)).join(' or ')}`;
  if (crd) return [{ field, message: `The CRD of ${kind} does not serve ${version}.`, fix: `${use}.` }];
  const fix = `${use}, or provide the CRD that the cluster has.`;
  if (versions.every((each) => rankOf(version) < rankOf(each))) {
    // A repository that is a release behind has many such objects, and one warning says it all.
    const alike = (object._source.route && byType(manifests).get(`${apiVersion} ${kind}`)) ?? [object];
    if (alike[0] !== object) return [];
    const others = alike.length > 1 ? ` That holds for ${alike.length} objects.` : '';
    const message = `${version} is older than any schema of ${kind} here, so its fields are not checked.${others}`;
    return [{ field, message, fix, severity: Severity.WARNING }];
  }
  return [{ field, message: `No release that is known here has ${kind} in ${version}.`, fix }];
}

const byType = derived((manifests: ManifestSet) =>
  groupBy(
    manifests.objects.filter((object) => object._source.route && !object._type.known && !crdOf(manifests, object)),
    ({ apiVersion, kind }) => `${apiVersion} ${kind}`,
  ),
);

/** Orders versions by when they came: v1alpha4, v1beta1, v1. It is NaN for what is no version. */
function rankOf(version: string): number {
  const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return Number(major) * 1000 + ['alpha', 'beta', undefined].indexOf(stage) * 100 + Number(minor);
}
