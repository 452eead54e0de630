import type { Rows } from './setting';

export const API_SERVER: Rows = {
  'admission-control-config-file': { file: 'AdmissionConfiguration' },
  'audit-policy-file': { file: 'Policy' },
  'audit-log-path': { file: 'output' },
  'authentication-config': { file: 'AuthenticationConfiguration' },
  'authorization-config': { file: 'AuthorizationConfiguration' },
  'egress-selector-config-file': { file: 'EgressSelectorConfiguration' },
  'encryption-provider-config': { file: 'EncryptionConfiguration' },
  'tracing-config-file': { file: 'TracingConfiguration' },
  'audit-webhook-config-file authentication-token-webhook-config-file authorization-webhook-config-file': {
    file: 'kubeconfig',
  },
  'etcd-cafile etcd-certfile kubelet-certificate-authority kubelet-client-certificate': { file: 'certificate' },
  'oidc-ca-file proxy-client-cert-file': { file: 'certificate' },
  'etcd-keyfile kubelet-client-key proxy-client-key-file': { file: 'key' },
  'service-account-key-file service-account-signing-key-file': { file: 'key' },
  'authorization-policy-file token-auth-file': { file: 'other' },
};
