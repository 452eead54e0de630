import { parseCidr } from '../../../kubernetes/address';
import { clusters } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

export const invalidCidr: IRule = {
  id: 'invalid-cidr',
  severity: Severity.ERROR,
  summary: 'Pod and service ranges are CIDR blocks.',
  check: (manifests) =>
    clusters(manifests)
      .flatMap(({ writtenRanges }) => writtenRanges)
      .filter(({ cidr }) => !parseCidr(cidr))
      .map((range) => ({
        object: range.object,
        field: range.field,
        message: `${JSON.stringify(range.cidr)} is not a CIDR block.`,
        fix: 'Give one address and a prefix length, such as 10.96.0.0/12.',
      })),
};
