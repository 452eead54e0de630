import { objectAt } from '../../../support/fields';
import { controlPlanes } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

export const evenControlPlane: IRule = {
  id: 'even-control-plane',
  severity: Severity.ERROR,
  summary: 'Stacked etcd needs an odd number of control plane machines.',
  check: (manifests) =>
    controlPlanes(manifests).flatMap(({ object, replicas = 1, kubeadm }) => {
      if (replicas < 1 || replicas % 2 === 1 || objectAt(kubeadm?.spec, 'clusterConfiguration.etcd.external'))
        return [];
      return {
        object,
        field: 'spec.replicas',
        message: `${replicas} replicas survive no more failures than ${replicas - 1}, and Cluster API refuses them.`,
        fix: `Use ${replicas - 1} or ${replicas + 1}.`,
      };
    }),
};
