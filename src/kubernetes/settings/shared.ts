import { listOf, pattern } from './forms';
import type { Rows } from './setting';

/** The flags of all four of Kubernetes' own programs. */
export const COMMON: Rows = [
  ['client-ca-file tls-cert-file', { file: 'certificate' }],
  ['tls-private-key-file', { file: 'key' }],
  ['tls-min-version', { oneOf: ['', 'VersionTLS10', 'VersionTLS11', 'VersionTLS12', 'VersionTLS13'] }],
  ['tls-cipher-suites', { oneOf: 'cipher-suites' }],
  ['v', { min: 0 }],
  ['logging-format', { default: 'text', oneOf: ['text', 'json'] }],
  ['logging-format', { is: 'json', needs: ['gate:LoggingBetaOptions'] }],
  ['vmodule', { needs: ['logging-format=text'] }],
  ['vmodule', { form: listOf((item) => /^([^=]+=\d+)?$/.test(item), 'a list such as reflector=4,leaderelection=2') }],
  ['log-json-split-stream log-text-split-stream', { needs: ['gate:LoggingAlphaOptions'] }],
  ...['log-json-info-buffer-size', 'log-text-info-buffer-size'].map((name): Rows[number] => [
    name,
    { when: [`!${name}=0`], needs: ['gate:LoggingAlphaOptions'] },
  ]),
  ['log-flush-frequency', { min: 1e-9 }],
  [
    'add-dir-header alsologtostderr log-backtrace-at log-dir log-file log-file-max-size logtostderr stderrthreshold',
    { droppedIn: 26 },
  ],
];

/** The flags of the API server, the controller manager and the scheduler. */
export const SERVING: Rows = [
  ...COMMON,
  ['requestheader-client-ca-file', { file: 'certificate' }],
  ['allow-metric-labels-manifest', { file: 'other' }],
  ['allow-metric-labels', { form: pattern(/=/, 'a list such as metric,label=value') }],
  ['secure-port', { min: 0, max: 65535 }],
  ['tls-cert-file', { needs: ['tls-private-key-file'] }],
  ['tls-private-key-file', { needs: ['tls-cert-file'] }],
  ['requestheader-uid-headers', { needs: ['gate:RemoteRequestHeaderUID'] }],
  ['requestheader-uid-headers', { form: pattern(/^$|(^|,)x-remote-uid(,|$)/i, 'a list that holds X-Remote-Uid') }],
  [
    'show-hidden-metrics-for-version',
    { form: { wants: 'the minor before its own', test: (value, minor) => ['', `1.${minor - 1}`].includes(value) } },
  ],
  [
    'emulated-version',
    {
      form: {
        wants: 'its own minor or one of the three before it, from 1.31 on',
        test: (value, minor) => {
          const emulated = Number(/^(?:kube=)?v?1\.(\d+)$/.exec(value)?.[1]);
          return value === '' || (emulated <= minor && emulated >= Math.max(minor - 3, minor === 31 ? 30 : 31));
        },
      },
    },
  ],
  ['address port', { droppedIn: 24 }],
];
