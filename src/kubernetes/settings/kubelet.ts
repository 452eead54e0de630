import type { Rows } from './setting';

export const KUBELET: Rows = {
  config: { file: 'KubeletConfiguration' },
  'config-dir image-credential-provider-bin-dir': { file: 'folder' },
  'image-credential-provider-config': { file: 'CredentialProviderConfig' },
  'client-ca-file tls-cert-file': { file: 'certificate' },
  'tls-private-key-file': { file: 'key' },
};
