import { LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import { programsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { syntaxFaults } from '../../schema/syntax';
import { kubeadmFaults } from './kubeadm-faults';

const RESERVED = /^([^/]*\.)?(kubernetes|k8s)\.io\//;
const OPEN_DOMAINS = /^([^/]*\.)?(kubelet|node)\.kubernetes\.io\//;
const OPEN_LABELS =
  /^(kubernetes\.io\/(hostname|os|arch)|beta\.kubernetes\.io\/(os|arch|instance-type)|(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region))$/;

export const refusedNodeLabel: IRule = {
  id: 'refused-node-label',
  severity: Severity.ERROR,
  summary: "The kubelet's node-labels are well formed, and are ones that a kubelet may set.",
  check: (manifests) =>
    kubeadmFaults(manifests, (kubeadm) => {
      // A control plane repeats its labels for init and join.
      const seen = new Set<string>();
      return programsOf(kubeadm).flatMap(({ component, flags }) => {
        const { value = '', field = '' } = flags.get('node-labels') ?? {};
        const pairs = component === 'kubelet' ? value.split(',') : [];
        return pairs
          .filter((pair) => pair !== '' && !pair.includes('{{') && !seen.has(pair) && seen.add(pair))
          .flatMap((pair) => faultsOf(pair, field));
      });
    }),
};

function faultsOf(pair: string, field: string): Fault[] {
  const [key, ...value] = pair.split('=').map((part) => part.trim());
  if (RESERVED.test(key) && !OPEN_DOMAINS.test(key) && !OPEN_LABELS.test(key)) {
    const fix = /^node-(role|restriction)\./.test(key)
      ? "Put it in the machine template's labels, from which Cluster API copies it to the Node."
      : 'Use a domain of your own, or node.kubernetes.io.';
    return [{ field, message: `A kubelet may not set ${key}, and exits when told to.`, fix }];
  }
  return [
    ...syntaxFaults(key, QUALIFIED_NAME, 'label key', field),
    ...syntaxFaults(value.join('='), LABEL_VALUE, 'label value', field),
  ];
}
