import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import { listAt, textAt, valueAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { type Bootstrap, clusters } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';

const FIRST_MINOR = 29;
const LENDS = /super-admin/;
const RESTORES = /(?<!super-)admin\\?\.conf/;

const lends = derived((bootstrap: Bootstrap) => runs(bootstrap, 'preKubeadmCommands', LENDS));
const restores = derived((bootstrap: Bootstrap) => runs(bootstrap, 'postKubeadmCommands', RESTORES));

export const missingKubeVipSwitch: IRule = {
  id: 'missing-kube-vip-switch',
  severity: Severity.ERROR,
  summary:
    'From Kubernetes 1.29, a control plane with a virtual IP lends kube-vip super-admin.conf during kubeadm init.',
  check: (manifests) =>
    clusters(manifests).flatMap(({ endpoint, controlPlane }): Violation[] => {
      const kubeadm = controlPlane?.kubeadm;
      if (!endpoint?.isVirtualIp || !kubeadm) return [];
      if ((parseKubernetesVersion(controlPlane.version)?.minor ?? 0) < FIRST_MINOR) return [];
      const { object } = kubeadm;
      if (!lends(kubeadm.shared)) {
        const message =
          'admin.conf has no rights until late in kubeadm init, so kube-vip cannot take the virtual IP and init times out.';
        const fix =
          'Before kubeadm, change the host path in /etc/kubernetes/manifests/kube-vip.yaml to super-admin.conf, and afterwards change it back.';
        return [{ object, field: kubeadm.field('preKubeadmCommands'), message, fix }];
      }
      if (restores(kubeadm.shared)) return [];
      const message =
        'Nothing takes super-admin.conf from kube-vip again, so it keeps a login that bypasses authorization.';
      const fix = 'After kubeadm, change the host path in kube-vip.yaml back to admin.conf.';
      return [{ object, field: kubeadm.field('postKubeadmCommands'), message, fix, severity: Severity.WARNING }];
    }),
};

/** Whether a command, or a script of the spec that it calls, does what `sign` shows. */
function runs({ spec }: Bootstrap, list: string, sign: RegExp): boolean {
  return listAt(spec, list).some((command) => {
    if (typeof command !== 'string') return false;
    const scripts = listAt(spec, 'files').filter((file) => command.includes(textAt(file, 'path') || '\0'));
    const texts = [command, ...scripts.map((file) => textAt(file, 'content') ?? '')];
    const opaque = scripts.some((file) => valueAt(file, 'contentFrom') ?? valueAt(file, 'encoding'));
    return texts.some((text) => sign.test(text)) || (opaque && /kube-?vip/.test(command));
  });
}
