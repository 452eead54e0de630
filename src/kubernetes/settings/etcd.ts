import type { Rows } from './setting';

export const ETCD: Rows = {
  'cert-file peer-cert-file peer-trusted-ca-file trusted-ca-file': { file: 'certificate' },
  'key-file peer-key-file': { file: 'key' },
  'config-file': { file: 'other' },
};
