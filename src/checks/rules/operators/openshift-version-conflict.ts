import { releaseOf } from '../../../inputs/olm/releases';
import { DRA_GROUP } from '../../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import { impliedKubernetesVersion } from '../../../kubernetes/openshift';
import type { Target } from '../../../manifests/target';
import { groupBy } from '../../../support/maps';
import { olmObjects, releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const openShiftVersionConflict: IRule = {
  id: 'openshift-version-conflict',
  severity: Severity.ERROR,
  summary:
    "A cluster's Kubernetes version is that of its OpenShift release. Where no device object depends on it, this is a warning.",
  check(manifests) {
    const stated = new Map(olmObjects(manifests).map((object) => [object.target.name, releaseOn(object)?.id]));
    const olmOf = ({ name, olm }: Target): string | undefined => olm ?? stated.get(name);
    const conflicting = manifests.targets.filter((target) => {
      const [own, implied] = [target.kubernetesVersion, impliedKubernetesVersion(olmOf(target))];
      return own && implied && parseKubernetesVersion(own)?.minor !== parseKubernetesVersion(implied)?.minor;
    });
    if (conflicting.length === 0) return [];
    const byTarget = groupBy(manifests.objects, ({ target }) => target.name);
    return conflicting.flatMap((target) => {
      const objects = byTarget.get(target.name);
      if (!objects) return [];
      const device = objects.find(({ _type }) => _type.group === DRA_GROUP);
      const olm = olmOf(target);
      return {
        object: device ?? objects[0],
        severity: device ? Severity.ERROR : Severity.WARNING,
        message: `${releaseOf(olm)?.label} is Kubernetes ${impliedKubernetesVersion(olm)}, but the objects of ${target.name} are written and checked for ${target.kubernetesVersion}.`,
        fix: 'State only olm on the cluster, which implies its kubernetesVersion.',
      };
    });
  },
};
