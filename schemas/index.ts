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
