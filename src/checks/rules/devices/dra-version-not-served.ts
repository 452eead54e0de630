import { describeRange, DRA_GROUP, draVersionOf, FIRST_DRA_MINOR } from '../../../kubernetes/dra-releases';
import { minorOf } from '../../devices/claims';
import { draObjects, isServed, minorsServing } from '../../devices/features';
import { type IRule, Severity } from '../../rule';

export const draVersionNotServed: IRule = {
  id: 'dra-version-not-served',
  severity: Severity.ERROR,
  summary: "A device object is written in a version of resource.k8s.io that its cluster's Kubernetes can serve.",
  check: (manifests) =>
    draObjects(manifests).flatMap((object) => {
      const [minor, minors] = [minorOf(object), minorsServing(object)];
      if (minor === undefined || !minors || isServed(object)) return [];
      return {
        object,
        field: 'apiVersion',
        message: `${object.kind} in ${object.apiVersion} needs ${describeRange(minors)}, and the cluster runs 1.${minor}.`,
        fix:
          minor < FIRST_DRA_MINOR
            ? 'Upgrade the cluster.'
            : `Write it for 1.${minor}, whose claims are in ${DRA_GROUP}/${draVersionOf(minor)}, or leave it out.`,
      };
    }),
};
