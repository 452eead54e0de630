import { textAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

const ETCD_TAG = 'clusterConfiguration.etcd.local.imageTag';
const DNS_TAG = 'clusterConfiguration.dns.imageTag';

export const invalidImageTag: IRule = {
  id: 'invalid-image-tag',
  severity: Severity.ERROR,
  summary: 'The image tags of etcd and CoreDNS are tags, and that of CoreDNS is a version.',
  check: (manifests) =>
    kubeadmFaults(manifests, ({ spec, isControlPlane }) =>
      [ETCD_TAG, DNS_TAG].flatMap((field) => {
        const tag = isControlPlane && textAt(spec, field);
        if (!tag) return [];
        if (!/^[\w.-]+$/.test(tag)) {
          return {
            field,
            message: `${JSON.stringify(tag)} is not an image tag.`,
            fix: 'Use letters, digits, "_", "." and "-".',
          };
        }
        if (field === ETCD_TAG || /^v?\d+\.\d+\.\d+/.test(tag)) return [];
        return {
          field,
          message: `Cluster API cannot read a CoreDNS version from ${tag}.`,
          fix: 'Use a tag such as v1.12.1.',
        };
      }),
    ),
};
