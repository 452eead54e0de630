import type { Api } from '../api';

export const GITOPS_APIS: readonly Api[] = [];
