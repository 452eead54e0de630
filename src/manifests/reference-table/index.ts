import { CLUSTER_API_REFERENCES } from './cluster-api';
import { DEVICE_REFERENCES } from './devices';
import { GITOPS_REFERENCES } from './gitops';
import { KUBERNETES_REFERENCES } from './kubernetes';
import { OLM_REFERENCES } from './olm';
import type { ReferenceRow } from './row';

/** What refers to what. Checks, ordering, the graph and the plan all read this one table. */
export const REFERENCES: readonly ReferenceRow[] = [
  ...KUBERNETES_REFERENCES,
  ...CLUSTER_API_REFERENCES,
  ...OLM_REFERENCES,
  ...DEVICE_REFERENCES,
  ...GITOPS_REFERENCES,
];
