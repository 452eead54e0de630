import type { Api } from '../api';
import { coreV1 } from './core-v1';
import { rbacV1 } from './rbac-v1';

export const KUBERNETES_APIS: readonly Api[] = [coreV1, rbacV1];
