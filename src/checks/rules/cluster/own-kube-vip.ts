import { valuesAt } from '../../../support/fields';
import { clusters } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

const MANIFEST = '/etc/kubernetes/manifests/kube-vip.yaml';

export const ownKubeVip: IRule = {
  id: 'own-kube-vip',
  severity: Severity.ERROR,
  summary: "A control plane with the provider's virtual IP brings no kube-vip manifest of its own.",
  check: (manifests) =>
    clusters(manifests).flatMap(({ endpoint, controlPlane }) => {
      const kubeadm = endpoint?.isVirtualIp && controlPlane?.kubeadm;
      if (!kubeadm) return [];
      return valuesAt(kubeadm.spec, 'files[].path')
        .filter(({ value }) => value === MANIFEST)
        .map(({ field }) => ({
          object: kubeadm.object,
          field: kubeadm.field(field),
          message: 'The provider writes this file for a virtual IP, so one of the two is overwritten.',
          fix: 'Remove the file, or remove virtualIP from the PreprovisionedCluster.',
        }));
    }),
};
