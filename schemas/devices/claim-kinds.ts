import type { KindSchema } from '../api';
import { type Fields, list, map, required, type Schema, struct, text, use } from '../schema';
import { namespacedKind } from './parts';

const reservedFor = list(
  'Who may use the allocation at present.',
  struct('ResourceClaimConsumerReference', 'A user of a claim, in the same namespace.', {
    apiGroup: text('Its API group, which is empty for a Pod.'),
    name: required(text('Its name.')),
    resource: required(text('The plural of its kind, such as `pods`.')),
    uid: required(text('Its unique id.')),
  }),
  { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['uid'] },
);

/** ResourceClaim and ResourceClaimTemplate, which wrap a claim's spec alike in every version. */
export function claimKinds(specFields: Fields, statusFields: Fields): KindSchema[] {
  const spec: Schema = struct('ResourceClaimSpec', 'What is asked for. It cannot be changed.', specFields);
  return [
    namespacedKind('ResourceClaim', 'resourceclaims', 'One allocation of devices, shared by the Pods that name it.', {
      spec: required(spec),
      status: struct('ResourceClaimStatus', 'What was allocated, and to whom.', { ...statusFields, reservedFor }),
    }),
    namespacedKind('ResourceClaimTemplate', 'resourceclaimtemplates', 'Gives each Pod that names it its own claim.', {
      spec: required(
        struct('ResourceClaimTemplateSpec', 'The claim to make. It cannot be changed.', {
          metadata: struct('ClaimMetadata', 'What each claim is marked with.', {
            annotations: map('The annotations of each claim.', text()),
            labels: map('The labels of each claim.', text()),
          }),
          spec: required(use('The spec of each claim.', spec)),
        }),
      ),
    }),
  ];
}
