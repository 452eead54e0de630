import { type Release, releaseOf } from '../../../inputs/olm/releases';
import { olmObjects, releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const olmReleaseConflict: IRule = {
  id: 'olm-release-conflict',
  severity: Severity.ERROR,
  summary:
    'An extension or catalog states the same OLM release as its cluster. One that gives the same objects is a warning.',
  check: (manifests) =>
    olmObjects(manifests).flatMap((object) => {
      const [own, clusters] = [releaseOn(object), releaseOf(object.target.olm)];
      if (!own || !clusters || own === clusters) return [];
      return {
        object,
        message: `It is written for ${own.label}, but ${object.target.name} runs ${clusters.label}. ${outputOf(own) === outputOf(clusters) ? 'So it is checked against the wrong release' : 'The two differ in API version or installer RBAC'}.`,
        fix: 'State olm on the cluster only.',
        severity: outputOf(own) === outputOf(clusters) ? Severity.WARNING : Severity.ERROR,
      };
    }),
};

/** What a release decides about the objects that are written. Generated role names changed with OLM 1.3. */
function outputOf({ api, usesInstaller, minor, revisionResource }: Release): string {
  return [api, usesInstaller, minor < 3, revisionResource].join();
}
