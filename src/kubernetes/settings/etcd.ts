import { isIP } from 'node:net';
import { durationSeconds } from '../duration';
import { listOf, pattern } from './forms';
import type { Rows } from './setting';

const URL_PARTS = /^(?:https?:\/\/(?:\[([^\]]*)\]|([^/:]*)):\d*|unixs?:.*)$/;

function canListenOn(url: string): boolean {
  const parts = URL_PARTS.exec(url.trim());
  const host = parts?.[1] ?? parts?.[2];
  return parts !== null && (host === undefined || host === 'localhost' || isIP(host) !== 0);
}

export const ETCD: Rows = [
  ['cert-file peer-cert-file peer-trusted-ca-file trusted-ca-file', { file: 'certificate' }],
  ['key-file peer-key-file', { file: 'key' }],
  ['config-file', { file: 'other' }],
  ['election-timeout', { default: '1000', max: 50000 }],
  ['heartbeat-interval', { default: '100', min: 1, below: { flag: 'election-timeout', times: 5, orEqual: true } }],
  [
    'listen-client-http-urls listen-client-urls listen-metrics-urls listen-peer-urls',
    { form: listOf(canListenOn, 'a list of URLs with an IP address and a port, such as http://0.0.0.0:2381') },
  ],
  [
    'advertise-client-urls initial-advertise-peer-urls',
    { form: listOf((url) => URL_PARTS.test(url.trim()), 'a list of URLs with a port and no path') },
  ],
  ['auto-compaction-mode', { oneOf: ['', 'periodic', 'revision'] }],
  [
    'auto-compaction-retention',
    {
      form: {
        wants: 'a whole number, or a duration with no unit above h',
        test: (value) => /^\+?\d*$/.test(value) || durationSeconds(value) !== undefined,
      },
    },
  ],
  ['initial-cluster-state', { oneOf: ['new', 'existing'] }],
  [
    'log-level',
    { form: pattern(/^(debug|info|warn|warning|error|dpanic|panic|fatal|)$/i, 'debug, info, warn or error') },
  ],
  ['log-format', { oneOf: ['', 'json', 'console'] }],
  ['cipher-suites', { oneOf: 'cipher-suites' }],
  ['tls-min-version tls-max-version', { oneOf: ['', 'TLS1.2', 'TLS1.3'] }],
  ['tls-min-version', { is: 'TLS1.3', excludes: ['cipher-suites', 'tls-max-version=TLS1.2'] }],
  ['compact-hash-check-time experimental-compact-hash-check-time', { min: 1e-9 }],
  ['discovery discovery-srv', { excludes: ['initial-cluster'] }],
];
