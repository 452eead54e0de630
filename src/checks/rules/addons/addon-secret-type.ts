import { RESOURCE_SET_SECRET_TYPE } from '../../../inputs/addons/payload-parts';
import { SECRET } from '../../../kubernetes/kinds';
import { payloadHolders } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';

export const addonSecretType: IRule = {
  id: 'addon-secret-type',
  severity: Severity.ERROR,
  summary: 'A Secret that a ClusterResourceSet applies must have the type that Cluster API reads.',
  check: (manifests) =>
    payloadHolders(manifests)
      .filter(({ groupKind, json }) => groupKind === SECRET && json.type !== RESOURCE_SET_SECRET_TYPE)
      .map((object) => ({
        object,
        field: 'type',
        message: 'A ClusterResourceSet names this Secret, but Cluster API refuses one of this type.',
        fix: `Set its type to ${RESOURCE_SET_SECRET_TYPE}.`,
      })),
};
