import type { Api } from '../api';

export const CLUSTER_API_APIS: readonly Api[] = [];
