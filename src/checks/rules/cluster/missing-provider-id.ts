import { flagField, flagSetsOf, machineGroups } from '../../../manifests/clusters';
import { textAt } from '../../../manifests/fields';
import { type IRule, Severity } from '../../rule';

const PLACEHOLDER = /\{\{-?\s*\.ProviderID\s*-?\}\}/;

export const missingProviderId: IRule = {
  id: 'missing-provider-id',
  severity: Severity.ERROR,
  summary: "Every kubelet on a pre-provisioned host gets the provider's provider-id placeholder.",
  check: (manifests) =>
    machineGroups(manifests).flatMap(({ kubeadm, isPreprovisioned }) => {
      if (!kubeadm || !isPreprovisioned) return [];
      return flagSetsOf(kubeadm)
        .filter(
          ({ component, flags }) => component === 'kubelet' && !PLACEHOLDER.test(textAt(flags, 'provider-id') ?? ''),
        )
        .map((set) => ({
          object: kubeadm.object,
          field: flagField(kubeadm, set, 'provider-id'),
          message:
            "The kubelet lacks the provider's ID for its host, so Cluster API never ties the Node to its Machine, and waits for ever.",
          fix: "Set the kubelet argument provider-id to '{{ .ProviderID }}'.",
        }));
    }),
};
