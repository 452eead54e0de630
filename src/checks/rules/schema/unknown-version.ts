import { isBuiltInGroup, kindCatalog } from '../../../kubernetes/kind-catalog';
import { groupOf } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { type IRule, Severity } from '../../rule';
import { crdOf, servedVersions, versionOf } from '../../schema/crds';
import { faultsIn } from '../../schema/faults';

const field = 'apiVersion';

export const unknownVersion: IRule = {
  id: 'unknown-version',
  severity: Severity.ERROR,
  summary: 'An object is written in a version that its kind has. One that is older than our schemas is a warning.',
  check: (manifests) =>
    faultsIn(
      manifests.objects.filter((object) => !object._type.known || crdOf(manifests, object)),
      (object) => versionFaults(manifests, object),
    ),
};

function versionFaults(manifests: ManifestSet, object: Manifest): Fault[] {
  const { apiVersion, kind } = object;
  const crd = crdOf(manifests, object);
  if (!apiVersion) return [];
  const [group, version] = [groupOf(apiVersion), versionOf(object)];
  const versions = crd ? [...servedVersions(crd).keys()] : (kindCatalog().get(group)?.get(kind) ?? []);
  if (versions.length === 0 || versions.includes(version)) return [];

  const use = `Use ${versions.map((each) => (group ? `${group}/${each}` : each)).join(' or ')}`;
  if (crd) return [{ field, message: `The CRD of ${kind} does not serve ${version}.`, fix: `${use}.` }];
  if (isBuiltInGroup(group)) return [{ field, message: `The server has no ${kind} in ${version}.`, fix: `${use}.` }];
  const fix = `${use}, or provide the CRD that the cluster has.`;
  if (versions.every((each) => rankOf(version) < rankOf(each))) {
    const message = `${version} is older than any schema of ${kind} here, so its fields are not checked.`;
    return [{ field, message, fix, severity: Severity.WARNING }];
  }
  return [{ field, message: `No release that is known here has ${kind} in ${version}.`, fix }];
}

/** Orders versions by when they came: v1alpha4, v1beta1, v1. It is NaN for what is no version. */
function rankOf(version: string): number {
  const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return Number(major) * 1000 + ['alpha', 'beta', undefined].indexOf(stage) * 100 + Number(minor);
}
