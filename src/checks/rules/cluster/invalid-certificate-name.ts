import { CLUSTER } from '../../../kubernetes/kinds';
import { conforms, DNS_SUBDOMAIN } from '../../../kubernetes/name-syntax';
import { textAt, valuesAt } from '../../../support/fields';
import { isKubeadmHost } from '../../../views/clusters/endpoints';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { kubeadmFaults } from './kubeadm-faults';

const DOMAIN = 'spec.clusterNetwork.serviceDomain';
const fix = 'Give the name alone, in lower case, with no scheme, port or final dot.';

export const invalidCertificateName: IRule = {
  id: 'invalid-certificate-name',
  severity: Severity.ERROR,
  summary: "The API server's extra names, and the service domain, are names that kubeadm takes.",
  check: (manifests) => [
    ...kubeadmFaults(manifests, ({ spec, isControlPlane }) =>
      (isControlPlane ? valuesAt(spec, 'clusterConfiguration.apiServer.certSANs[]') : [])
        .filter(({ value }) => typeof value === 'string' && !isKubeadmHost(value.toLowerCase().replace(/^\*\./, '')))
        .map(({ field, value }) => ({
          field,
          message: `kubeadm refuses ${JSON.stringify(value)}, which is neither an IP address nor a DNS name.`,
          fix,
        })),
    ),
    ...faultsIn(manifests.ofKind(CLUSTER), ({ json }) => {
      const domain = textAt(json, DOMAIN);
      if (!domain || conforms(domain, DNS_SUBDOMAIN)) return [];
      return [{ field: DOMAIN, message: `kubeadm refuses ${JSON.stringify(domain)}, which is not a DNS name.`, fix }];
    }),
  ],
};
