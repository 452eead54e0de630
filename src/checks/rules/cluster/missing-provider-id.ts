import { textAt } from '../../../support/fields';
import { flagSetsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { machineFaults } from './kubeadm-faults';

const PLACEHOLDER = /\{\{-?\s*\.ProviderID\s*-?\}\}/;

export const missingProviderId: IRule = {
  id: 'missing-provider-id',
  severity: Severity.ERROR,
  summary: "Every kubelet on a pre-provisioned host gets the provider's provider-id placeholder.",
  check: (manifests) =>
    machineFaults(manifests, (bootstrap, { isPreprovisioned }) => {
      if (!isPreprovisioned) return [];
      return flagSetsOf(bootstrap)
        .filter(
          ({ component, flags }) => component === 'kubelet' && !PLACEHOLDER.test(textAt(flags, 'provider-id') ?? ''),
        )
        .map((set) => ({
          field: `${set.path}.provider-id`,
          message:
            "The kubelet lacks the provider's ID for its host, so Cluster API never ties the Node to its Machine, and waits for ever.",
          fix: "Set the kubelet argument provider-id to '{{ .ProviderID }}'.",
        }));
    }),
};
