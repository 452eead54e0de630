import { listOf, pattern, RANGES } from './forms';
import type { Form, Rows } from './setting';
import { SERVING } from './shared';

const OIDC = `oidc-ca-file oidc-client-id oidc-groups-claim oidc-groups-prefix oidc-issuer-url oidc-required-claim
  oidc-signing-algs oidc-username-claim oidc-username-prefix`;

const PORT_RANGE: Form = {
  wants: 'a range of ports such as 30000-32767',
  test: (value) => {
    const [, first, sign, second = first] = /^(\d+)(?:([-+])(\d+))?$/.exec(value.trim()) ?? [];
    const last = sign === '+' ? Number(first) + Number(second) : Number(second);
    return value.trim() === '' || (Number(first) <= last && last <= 65535);
  },
};

/** The audit log and the audit webhook have the same flags, which count only while that backend is on. */
function auditBackend(prefix: string, isOn: string, mode: string): Rows {
  const when = [isOn];
  const batching = [isOn, `${prefix}-mode=batch`];
  return [
    [`${prefix}-mode`, { default: mode, when, oneOf: ['batch', 'blocking', 'blocking-strict'] }],
    [`${prefix}-version`, { when, oneOf: ['audit.k8s.io/v1'] }],
    [`${prefix}-batch-buffer-size ${prefix}-batch-max-size`, { when: batching, min: 1 }],
    [`${prefix}-batch-throttle-enable`, { default: String(mode === 'batch') }],
    [
      `${prefix}-batch-throttle-burst ${prefix}-batch-throttle-qps`,
      { when: [...batching, `${prefix}-batch-throttle-enable`], min: 1e-9 },
    ],
    [`${prefix}-truncate-max-batch-size`, { default: '10485760' }],
    [
      `${prefix}-truncate-max-event-size`,
      { default: '102400', when, min: 1, below: { flag: `${prefix}-truncate-max-batch-size`, orEqual: true } },
    ],
  ];
}

const AUDIT: Rows = [
  ['audit-policy-file', { file: 'Policy' }],
  ['audit-log-path', { file: 'output' }],
  ['audit-webhook-config-file', { file: 'kubeconfig' }],
  ...auditBackend('audit-log', 'audit-log-path', 'blocking'),
  ...auditBackend('audit-webhook', 'audit-webhook-config-file', 'batch'),
  ['audit-log-format', { when: ['audit-log-path'], oneOf: ['json', 'legacy'] }],
  ['audit-log-maxage audit-log-maxbackup audit-log-maxsize', { when: ['audit-log-path'], min: 0 }],
];

const AUTHENTICATION: Rows = [
  ['authentication-config', { file: 'AuthenticationConfiguration' }],
  ['authentication-config', { needs: ['gate:StructuredAuthenticationConfiguration'] }],
  ['authentication-token-webhook-config-file', { file: 'kubeconfig' }],
  [
    'authentication-token-webhook-version',
    { when: ['authentication-token-webhook-config-file'], oneOf: ['v1', 'v1beta1'] },
  ],
  ['token-auth-file', { file: 'other' }],
  ['oidc-ca-file', { file: 'certificate' }],
  [OIDC, { excludes: ['authentication-config'] }],
  [OIDC, { when: ['!authentication-config'], needs: ['oidc-issuer-url', 'oidc-client-id'] }],
  ['oidc-issuer-url', { form: pattern(/^(https:\/\/[^\s/?#@]*(\/[^?#]*)?)?$/i, 'an https URL with no user or query') }],
  ['oidc-signing-algs', { oneOf: ['RS256', 'RS384', 'RS512', 'ES256', 'ES384', 'ES512', 'PS256', 'PS384', 'PS512'] }],
  ['oidc-username-claim', { form: pattern(/./, 'the name of a claim') }],
  ['oidc-required-claim', { form: pattern(/^$|^[^=]+=/, 'one claim=value') }],
  ['service-account-key-file service-account-signing-key-file', { file: 'key' }],
  ['service-account-issuer', { form: pattern(/./, 'a name or a URL') }],
  ['service-account-jwks-uri', { form: pattern(/^(https:.*)?$/i, 'an https URL') }],
  [
    'service-account-max-token-expiration',
    { when: ['!service-account-max-token-expiration=0'], min: 3600, max: 2 ** 32 },
  ],
  [
    'service-account-signing-endpoint',
    {
      needs: ['gate:ExternalServiceAccountTokenSigner'],
      excludes: ['service-account-key-file', 'service-account-signing-key-file'],
    },
  ],
];

const AUTHORIZATION: Rows = [
  [
    'authorization-config',
    { file: 'AuthorizationConfiguration', needs: ['gate:StructuredAuthorizationConfiguration'] },
  ],
  [
    `authorization-mode authorization-webhook-cache-authorized-ttl authorization-webhook-cache-unauthorized-ttl
     authorization-webhook-config-file authorization-webhook-version`,
    { excludes: ['authorization-config'] },
  ],
  ['authorization-mode', { oneOf: ['AlwaysAllow', 'AlwaysDeny', 'ABAC', 'Webhook', 'RBAC', 'Node'] }],
  ['authorization-mode', { form: pattern(/^(?!.*\b(\w+),(.*,)?\1\b)/, 'a list that has each mode once') }],
  ['authorization-mode', { is: 'ABAC', needs: ['authorization-policy-file'] }],
  ['authorization-mode', { is: 'Webhook', needs: ['authorization-webhook-config-file'] }],
  ['authorization-policy-file', { file: 'other', when: ['!authorization-config'], needs: ['authorization-mode=ABAC'] }],
  [
    'authorization-webhook-config-file',
    { file: 'kubeconfig', when: ['!authorization-config'], needs: ['authorization-mode=Webhook'] },
  ],
  ['authorization-webhook-version', { when: ['authorization-mode=Webhook'], oneOf: ['v1', 'v1beta1'] }],
];

const ADMISSION: Rows = [
  ['admission-control-config-file', { file: 'AdmissionConfiguration' }],
  ['admission-control disable-admission-plugins enable-admission-plugins', { oneOf: 'admission-plugins' }],
  ['admission-control', { excludes: ['enable-admission-plugins', 'disable-admission-plugins'] }],
  ['enable-admission-plugins', { disjoint: 'disable-admission-plugins' }],
  ['enable-admission-plugins', { is: 'EventRateLimit', needs: ['admission-control-config-file'] }],
  ['enable-admission-plugins', { is: 'ImagePolicyWebhook', needs: ['admission-control-config-file'] }],
];

const STORAGE: Rows = [
  ['encryption-provider-config', { file: 'EncryptionConfiguration' }],
  ['encryption-provider-config-automatic-reload', { needs: ['encryption-provider-config'] }],
  ['etcd-cafile etcd-certfile', { file: 'certificate' }],
  ['etcd-keyfile', { file: 'key' }],
  ['etcd-servers', { form: pattern(/./, 'one or more URLs') }],
  [
    'etcd-servers-overrides',
    { form: listOf((item) => /^[^#/]*\/[^#/]+#[^#]+$/.test(item), 'a list such as /events#https://192.0.2.9:2379') },
  ],
  ['storage-backend', { oneOf: ['', 'etcd3'] }],
  [
    'storage-media-type',
    { oneOf: ['', 'application/json', 'application/yaml', 'application/vnd.kubernetes.protobuf'] },
  ],
  ['watch-cache', { default: 'true' }],
  [
    'watch-cache-sizes',
    { when: ['watch-cache'], form: listOf((item) => /^[^#]*#\+?\d+$/.test(item), 'a list such as secrets#0') },
  ],
];

export const API_SERVER: Rows = [
  ['etcd-prefix', { default: '/registry' }],
  ...SERVING,
  ...AUDIT,
  ...AUTHENTICATION,
  ...AUTHORIZATION,
  ...ADMISSION,
  ...STORAGE,
  ['egress-selector-config-file', { file: 'EgressSelectorConfiguration' }],
  ['tracing-config-file', { file: 'TracingConfiguration' }],
  ['kubelet-certificate-authority kubelet-client-certificate proxy-client-cert-file', { file: 'certificate' }],
  ['kubelet-client-key proxy-client-key-file', { file: 'key' }],
  ['secure-port apiserver-count', { min: 1 }],
  // The API server of 1.30 leaves its general options unchecked.
  [
    `livez-grace-period max-mutating-requests-inflight max-requests-inflight min-request-timeout request-timeout
     shutdown-delay-duration shutdown-watch-termination-grace-period storage-initialization-timeout`,
    { since: 31, min: 0 },
  ],
  ['goaway-chance', { since: 31, min: 0, max: 0.02 }],
  ['kubernetes-service-node-port', { min: 0, max: 65535 }],
  [
    'kubernetes-service-node-port',
    { when: ['!service-node-port-range', '!kubernetes-service-node-port=0'], min: 30000, max: 32767 },
  ],
  ['service-node-port-range', { form: PORT_RANGE }],
  ['service-cluster-ip-range', { when: ['service-cluster-ip-range'], form: RANGES }],
  ['endpoint-reconciler-type', { oneOf: ['', 'lease', 'master-count', 'none'] }],
  [
    'cors-allowed-origins',
    {
      since: 31,
      form: listOf(
        (item) => /\^|\/\//.test(item) && /[$:]/.test(item),
        'a list of patterns such as //example\\.com(:|$)',
      ),
    },
  ],
  [
    'strict-transport-security-directives',
    {
      since: 31,
      form: listOf(
        (item) => /^(includeSubDomains|preload|max-age=[^=]*)$/.test(item),
        'a list such as max-age=31536000,preload',
      ),
    },
  ],
  ['runtime-config', { form: pattern(/^(?!api\/all=false$)/, 'a list that leaves some API on') }],
  ['peer-advertise-ip peer-advertise-port peer-ca-file', { needs: ['gate:UnknownVersionInteroperabilityProxy'] }],
  ['emulation-forward-compatible runtime-config-emulation-forward-compatible', { needs: ['emulated-version'] }],
  ['coordinated-leadership-lease-duration', { default: '15s' }],
  [
    'coordinated-leadership-renew-deadline',
    { default: '10s', below: { flag: 'coordinated-leadership-lease-duration' } },
  ],
  ['coordinated-leadership-retry-period', { default: '2s', below: { flag: 'coordinated-leadership-renew-deadline' } }],
  ['kubelet-https', { droppedIn: 22 }],
  ['insecure-bind-address insecure-port', { droppedIn: 24 }],
  ['service-account-api-audiences', { droppedIn: 25 }],
];
