import type { Rows } from './setting';

/** The flags that the API server, the controller manager and the scheduler share. */
export const SERVING: Rows = {
  'client-ca-file requestheader-client-ca-file tls-cert-file': { file: 'certificate' },
  'tls-private-key-file': { file: 'key' },
  'allow-metric-labels-manifest': { file: 'other' },
};
