import { rangesOverlap } from '../../../kubernetes/address';
import { clusters } from '../../../views/clusters';
import { readRanges } from '../../../views/clusters/ranges';
import { type IRule, Severity } from '../../rule';

export const overlappingRanges: IRule = {
  id: 'overlapping-ranges',
  severity: Severity.ERROR,
  summary: "A cluster's pod and service ranges do not overlap.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) =>
      readRanges(cluster).flatMap((services, _, all) => {
        const pods =
          services.use === 'service' && all.find((each) => each.use === 'pod' && rangesOverlap(each, services));
        if (!pods) return [];
        return {
          object: services.object,
          field: services.field,
          message: `The service range ${services.cidr} overlaps the pod range ${pods.cidr}. kubeadm takes that, and then a Pod and a Service can get one address.`,
          fix: 'Move one of the ranges.',
        };
      }),
    ),
};
