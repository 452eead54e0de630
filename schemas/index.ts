// To add a kind:
// 1. Describe it in its area's `Api`, in your own words, with the builders of schema.ts. A struct's title becomes its
//    type name. List a new `Api` below, and set `noL1` on one that only the checks need.
// 2. Add the rows that it needs in src/kubernetes/kind-traits.ts and pod-places.ts, src/manifests/reference-table/ and
//    src/plan/kinds/. If the server gives its fields defaults, give it a form in src/manifests/canonical/.
// 3. Say where upstream's CRD is in test/support/upstream-crds.ts, and list each deliberate difference with its reason
//    in test/schemas/upstream-crds.test.ts. Add a valid sample to test/conformance/schemas/samples.ts.
//
// To add an API version:
// 1. Add an `Api` beside the others of its group, and share the parts that did not change.
// 2. Say which shape it has, or which releases serve it, in src/kubernetes/cluster-api-shapes.ts,
//    src/kubernetes/dra-releases.ts or src/inputs/olm/releases.ts.
// 3. Put the fields that moved in src/manifests/canonical/. The result for other versions must stay, since template
//    names are hashes of it.
// 4. Give the construct a renderer, and for Cluster API add a member to `ClusterApiVersion`.
import type { Api } from './api';
import { CLUSTER_API_APIS } from './cluster-api';
import { DEVICE_APIS } from './devices';
import { GITOPS_APIS } from './gitops';
import { KUBERNETES_APIS } from './kubernetes';
import { OLM_APIS } from './olm';
import { preprovisionedV1alpha1 } from './preprovisioned/v1alpha1';
import { externalSecretsV1 } from './secrets';

/** Every API that has schemas and L1 classes. */
export const APIS: readonly Api[] = [
  ...KUBERNETES_APIS,
  preprovisionedV1alpha1,
  ...CLUSTER_API_APIS,
  ...OLM_APIS,
  ...DEVICE_APIS,
  ...GITOPS_APIS,
  externalSecretsV1,
];
