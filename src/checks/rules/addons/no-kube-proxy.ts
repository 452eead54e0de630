import { type Cni, cnisOf } from '../../../views/addons/cni';
import { type Installed, installed } from '../../../views/addons/installed';
import { runsKubeProxy } from '../../../views/addons/kube-proxy';
import { stated } from '../../../views/addons/statements';
import { type IRule, Severity, type Violation } from '../../rule';
import { violationOf } from './complaints';

/** The CNIs whose settings we read, and what each needs on a cluster without kube-proxy. */
const REMEDIES: Readonly<Record<string, string>> = {
  calico: "Keep kube-proxy, or set Calico's linuxDataplane to BPF.",
  canal: 'Keep kube-proxy.',
  cilium: "Keep kube-proxy, or set kubeProxyReplacement in Cilium's chart.",
  flannel: 'Keep kube-proxy.',
};

function unserved(on: Installed, cnis: readonly Cni[]): Violation[] {
  const { object, endpoint } = on.cluster;
  const [replacement] = stated(on, 'replaces-kube-proxy');
  if (!replacement) {
    const [{ payload, held, name = '' }] = cnis;
    const message = `The cluster ${object.name} has no kube-proxy, and ${name} is not set to replace it. No Service would answer, not even the API server's.`;
    return [violationOf(payload, { held, message, fix: REMEDIES[name] })];
  }
  const { addon, payload, held, at } = replacement;
  if (stated(on, 'api-host').some((each) => each.addon === addon)) return [];
  const place =
    addon === 'Cilium'
      ? "k8sServiceHost and k8sServicePort in Cilium's chart"
      : 'the ConfigMap kubernetes-services-endpoint';
  return [
    violationOf(payload, {
      held,
      at,
      message: `The cluster ${object.name} has no kube-proxy, and ${addon} gets no KUBERNETES_SERVICE_HOST. It would wait for the API server's Service, which only it can provide.`,
      fix: `Give the endpoint${endpoint ? ` ${endpoint.host}` : ''} in ${place}.`,
    }),
  ];
}

export const noKubeProxy: IRule = {
  id: 'no-kube-proxy',
  severity: Severity.ERROR,
  summary: 'A cluster without kube-proxy has a CNI that replaces it, and that knows the endpoint.',
  check: (manifests) =>
    installed(manifests).flatMap((on) => {
      if (on.hasUnknownAddon || runsKubeProxy(on)) return [];
      const cnis = cnisOf(manifests, on.cluster);
      const areKnown = cnis.every(({ name = '', isReadable }) => isReadable && name in REMEDIES);
      return cnis.length > 0 && areKnown ? unserved(on, cnis) : [];
    }),
};
