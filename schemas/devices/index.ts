import type { Api } from '../api';

export const DEVICE_APIS: readonly Api[] = [];
