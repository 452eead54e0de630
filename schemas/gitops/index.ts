import type { Api } from '../api';
import { argoCdV1alpha1 } from './argo-cd';
import { fluxKustomizeV1, fluxSourceV1 } from './flux';

export const GITOPS_APIS: readonly Api[] = [fluxKustomizeV1, fluxSourceV1, argoCdV1alpha1];
