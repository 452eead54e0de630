import { type IRule, Severity } from '../../rule';
import { nodeFaults } from './kubeadm-faults';

const PLACEHOLDER = /\{\{-?\s*\.ProviderID\s*-?\}\}/;

export const missingProviderId: IRule = {
  id: 'missing-provider-id',
  severity: Severity.ERROR,
  summary: "Every kubelet on a pre-provisioned host gets the provider's provider-id placeholder.",
  check: (manifests) =>
    nodeFaults(manifests, ({ programs, isPreprovisioned }) => {
      if (!isPreprovisioned) return [];
      return programs
        .filter(
          ({ component, flags }) => component === 'kubelet' && !PLACEHOLDER.test(flags.get('provider-id')?.value ?? ''),
        )
        .map(({ field }) => ({
          field: `${field}.provider-id`,
          message:
            "The kubelet lacks the provider's ID for its host, so Cluster API never ties the Node to its Machine, and waits for ever.",
          fix: "Set the kubelet argument provider-id to '{{ .ProviderID }}'.",
        }));
    }),
};
