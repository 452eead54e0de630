import type { Rows } from './setting';

const CLIENT: Rows = {
  'kubeconfig authentication-kubeconfig authorization-kubeconfig': { file: 'kubeconfig' },
};

export const CONTROLLER_MANAGER: Rows = {
  ...CLIENT,
  'cluster-signing-cert-file root-ca-file': { file: 'certificate' },
  'cluster-signing-key-file service-account-private-key-file': { file: 'key' },
};

export const SCHEDULER: Rows = {
  ...CLIENT,
  config: { file: 'KubeSchedulerConfiguration' },
};
