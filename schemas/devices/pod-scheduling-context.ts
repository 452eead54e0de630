import type { KindSchema } from '../api';
import { type Fields, list, required, struct, text } from '../schema';
import { namespacedKind } from './parts';

/** v1alpha2 lets a claim's status go without a name, and v1alpha3 does not. */
export function podSchedulingContext({ nameRequired }: { readonly nameRequired: boolean }): KindSchema {
  const name = text("The name of an entry in the Pod's `spec.resourceClaims`.");
  const claim = struct('ResourceClaimSchedulingStatus', "A driver's answer about one claim.", {
    name: nameRequired ? required(name) : name,
    unsuitableNodes: list('Up to 128 nodes on which the driver cannot allocate the claim.', text()),
  });
  const fields: Fields = {
    spec: required(
      struct('PodSchedulingContextSpec', "The scheduler's side: where the Pod could run.", {
        potentialNodes: list('Up to 128 nodes that the drivers should consider.', text()),
        selectedNode: text("The node for which the drivers should now allocate the Pod's waiting claims."),
      }),
    ),
    status: struct('PodSchedulingContextStatus', "The drivers' side: where its claims cannot be met.", {
      resourceClaims: list('One answer for each claim that waits for its first consumer.', claim, {
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['name'],
      }),
    }),
  };
  const description = 'Where the scheduler and the controllers of drivers agree on a node for the Pod of this name.';
  return { ...namespacedKind('PodSchedulingContext', 'podschedulingcontexts', description, fields), list: true };
}
