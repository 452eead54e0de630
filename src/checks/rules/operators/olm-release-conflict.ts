import { releaseOf } from '../../../inputs/olm/releases';
import { olmObjects, releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const olmReleaseConflict: IRule = {
  id: 'olm-release-conflict',
  severity: Severity.WARNING,
  summary: 'An extension or catalog states the same OLM release as its cluster.',
  check: (manifests) =>
    olmObjects(manifests).flatMap((object) => {
      const [own, clusters] = [releaseOn(object), releaseOf(object.target.olm)];
      if (!own || !clusters || own === clusters) return [];
      return {
        object,
        message: `It is written for ${own.label}, but ${object.target.name} runs ${clusters.label}. API versions and role names can differ.`,
        fix: 'State olm on the cluster only.',
      };
    }),
};
