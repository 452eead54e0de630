import { describeRange, DRA_FEATURES, isWithin } from '../../../inputs/dra-releases';
import { minorOf, violation } from '../../devices/claims';
import { featureUses } from '../../devices/features';
import { type IRule, Severity } from '../../rule';

export const draFeatureNotInVersion: IRule = {
  id: 'dra-feature-not-in-version',
  severity: Severity.ERROR,
  summary: "A device object has only the fields that its cluster's Kubernetes version knows.",
  check: (manifests) =>
    featureUses(manifests).flatMap(({ object, field, feature, what }) => {
      const minor = minorOf(object);
      if (minor === undefined || isWithin(minor, DRA_FEATURES[feature])) return [];
      const message = `${what} needs ${describeRange(DRA_FEATURES[feature])}, and the cluster runs 1.${minor}.`;
      return violation(object, field, message, 'Leave it out, or move to a version that has it.');
    }),
};
