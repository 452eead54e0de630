import { DRA_SINCE, STABLE_DRA_MINOR } from '../../../kubernetes/dra-releases';
import { NAMESPACE } from '../../../kubernetes/kinds';
import { below, objectAt } from '../../../support/fields';
import { claims, draVersionIn, minorOf, violation } from '../../devices/claims';
import { type IRule, Severity } from '../../rule';

const LABEL_IN_1_33 = 'resource.k8s.io/admin-access';
const LABEL = 'resource.kubernetes.io/admin-access';

export const adminAccessNotAllowed: IRule = {
  id: 'admin-access-not-allowed',
  severity: Severity.ERROR,
  summary: 'From Kubernetes 1.33, a claim with admin access is in a namespace that is labelled for it.',
  check: (manifests) =>
    claims(manifests).flatMap(({ object, requests }) => {
      const [use] = requests.flatMap((request) => below(request, 'adminAccess'));
      const minor = minorOf(object) ?? (draVersionIn(object) === 'v1' ? STABLE_DRA_MINOR : undefined);
      if (use?.value !== true || (minor ?? Infinity) < DRA_SINCE.adminLabel) return [];
      const accepted =
        minor === undefined ? [LABEL, LABEL_IN_1_33] : [minor < DRA_SINCE.renamedAdminLabel ? LABEL_IN_1_33 : LABEL];
      const namespace = manifests.find(object.target, NAMESPACE, object.namespace ?? '');
      const labels = objectAt(namespace?.json, 'metadata.labels');
      if (accepted.some((label) => labels?.[label] === 'true')) return [];
      // The labels are known only if the namespace is written here.
      const isCertain = namespace?.provided === false && (minor !== undefined || draVersionIn(object) === 'v1beta2');
      const message = `The server refuses admin access unless the namespace ${object.namespace} has the label ${accepted[0]}.`;
      const fix = `Set both ${LABEL} and, for 1.33, ${LABEL_IN_1_33} to "true" on it.`;
      return { ...violation(object, use.field, message, fix), severity: isCertain ? Severity.ERROR : Severity.WARNING };
    }),
};
