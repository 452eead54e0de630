import type { Api } from '../api';

export const OLM_APIS: readonly Api[] = [];
