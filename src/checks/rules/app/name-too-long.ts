import { CLUSTER, MACHINE_DEPLOYMENT } from '../../../kubernetes/kinds';
import { LABEL_VALUE } from '../../../kubernetes/name-syntax';
import { type IRule, Severity, type Violation } from '../../rule';
import { ofKinds } from '../../schema/faults';

const LABEL_LIMIT = LABEL_VALUE.maxLength;
/** NKP derives longer names from a cluster's, and a workspace upgrade in 2.18 fails past this. */
const NKP_LIMIT = 58;
const field = 'metadata.name';

export const nameTooLong: IRule = {
  id: 'name-too-long',
  severity: Severity.ERROR,
  summary: 'The name of a Cluster or a pool fits a label value. A cluster name that NKP cannot upgrade is a warning.',
  check: (manifests) =>
    ofKinds(manifests, CLUSTER, MACHINE_DEPLOYMENT).flatMap((object): Violation[] => {
      const { length } = object.name;
      const isCluster = object.groupKind === CLUSTER;
      if (length > LABEL_LIMIT) {
        const message = `The name has ${length} characters, but Cluster API puts it in a label, which takes ${LABEL_LIMIT}.`;
        return [
          { object, field, message, fix: isCluster ? 'Shorten it.' : "Shorten the pool's name or the cluster's." },
        ];
      }
      if (!isCluster || length <= NKP_LIMIT) return [];
      const message = `The name has ${length} characters. Past ${NKP_LIMIT}, names that NKP derives from it are too long, and a workspace upgrade fails.`;
      return [{ object, field, message, fix: 'Shorten it.', severity: Severity.WARNING }];
    }),
};
