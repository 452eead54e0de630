import type { Api } from '../api';
import { argoCdSetsV1alpha1, argoCdV1alpha1 } from './argo-cd';
import { fluxKustomizeV1, fluxSourceV1 } from './flux';
import { FLUX_AUTOMATION_APIS } from './flux-automation';
import { fluxHelmV2, fluxOtherSourcesV1 } from './flux-helm';

export const GITOPS_APIS: readonly Api[] = [
  fluxKustomizeV1,
  fluxSourceV1,
  fluxOtherSourcesV1,
  fluxHelmV2,
  ...FLUX_AUTOMATION_APIS,
  argoCdV1alpha1,
  argoCdSetsV1alpha1,
];
