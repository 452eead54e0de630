import type { NodeFileSchema } from '../../../../schemas/node-files';
import { durationSeconds } from '../../../kubernetes/duration';
import { conforms, DNS_LABEL, DNS_SUBDOMAIN } from '../../../kubernetes/name-syntax';
import { textAt, textsAt, valueAt } from '../../../support/fields';
import { countOf, type Demand, distinct, has, matching } from './demand';
import { holdsCertificate } from './pem';

/** How a program reads one kind of configuration file. */
export interface Format {
  /** Each `apiVersion`, with the first minor that reads it and the last. */
  readonly versions: Readonly<Record<string, readonly [first?: number, last?: number]>>;
  /** The first minor that refuses an unknown or repeated field. Without one, all ignore it. */
  readonly strictFrom?: number;
  /** The fields that the file may leave out, since the program knows what it expects. */
  readonly implied?: readonly string[];
  /** An older `apiVersion` and `kind` that the program still reads. */
  readonly formerly?: readonly [apiVersion: string, kind: string];
  readonly demands?: readonly Demand[];
  /** The fields that name further files. */
  readonly paths?: Readonly<Record<string, 'kubeconfig'>>;
}

export type FormatName = Exclude<NodeFileSchema, 'JsonPatch' | 'PodPatch'>;

const SERVER = 'apiserver.config.k8s.io';
const KUBELET = 'kubelet.config.k8s.io';
const POD_SECURITY = 'pod-security.admission.config.k8s.io';
const OLD_SERVER = 'apiserver.k8s.io';

const AUDIT: readonly Demand[] = [
  ['rules[].nonResourceURLs[]', matching(/^(\*|\/[^*]*\*?)$/), 'A URL starts with "/", and has "*" only at its end.'],
  [
    'rules[]',
    (rule) => !has(rule, 'nonResourceURLs') || countOf(rule, 'resources', 'namespaces') === 0,
    'A rule with nonResourceURLs has no resources or namespaces.',
  ],
  [
    'rules[].resources[].group',
    (group, minor) => group === '' || conforms(String(group), DNS_SUBDOMAIN) || (group === '*' && minor >= 36),
    'A group is a name such as apps, without a version or "*".',
  ],
  [
    'rules[].resources[]',
    (each) => has(each, 'resources') || !has(each, 'resourceNames'),
    'resourceNames needs resources beside it.',
  ],
];

const isKeyOf =
  (...sizes: number[]) =>
  (secret: unknown): boolean => {
    const text = String(secret).replace(/[\r\n]/g, '');
    return (
      text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text) && sizes.includes(Buffer.from(text, 'base64').length)
    );
  };

const covers = (wide: string, name: string): boolean =>
  wide === name || wide === '*.*' || wide === `*.${name.replace(/^[^.]*\.?/, '')}`;

function areApart(resources: unknown): boolean {
  const names = textsAt(resources, '[]');
  return names.every((wide, i) => names.every((name, j) => i === j || !covers(wide, name)));
}

function areUnmasked(entries: unknown): boolean {
  const names = textsAt(entries, '[].resources[]');
  return names.every(
    (wide, i) => !wide.startsWith('*') || !names.slice(i + 1).some((name) => name !== wide && covers(wide, name)),
  );
}

const PROVIDER = 'resources[].providers[]';
const ENCRYPTION: readonly Demand[] = [
  [
    PROVIDER,
    (each) => countOf(each, 'aescbc', 'aesgcm', 'identity', 'kms', 'secretbox') === 1,
    'A provider is exactly one of aescbc, aesgcm, identity, kms and secretbox. Write identity as "identity: {}".',
  ],
  [`${PROVIDER}.aescbc.keys[].secret`, isKeyOf(16, 24, 32), 'A key is 16, 24 or 32 bytes in base64.'],
  [`${PROVIDER}.aesgcm.keys[].secret`, isKeyOf(16, 24, 32), 'A key is 16, 24 or 32 bytes in base64.'],
  [`${PROVIDER}.secretbox.keys[].secret`, isKeyOf(32), 'A key is 32 bytes in base64.'],
  [`${PROVIDER}.kms.endpoint`, matching(/^unix:/i), 'An endpoint starts with unix://.'],
  [`${PROVIDER}.kms.timeout`, (text) => Number(durationSeconds(String(text))) > 0, 'A timeout is above zero.'],
  [
    `${PROVIDER}.kms`,
    (kms) => textAt(kms, 'apiVersion') !== 'v2' || !has(kms, 'cachesize'),
    'KMS v2 takes no cachesize.',
  ],
  [
    'resources[].resources[]',
    matching(/^(?!\*$|[^*].*\.\*$|[^.]*\.(events\.k8s\.io|extensions)$)[^A-Z]*$/),
    'A resource is in lower case, such as secrets, deployments.apps, "*.apps" or "*.*", and in neither events.k8s.io nor extensions.',
  ],
  ['resources[].resources', areApart, 'No resource in a list repeats or covers another.'],
  ['resources', areUnmasked, 'A resource comes before the "*" that covers it.'],
];

const isIssuer = (url: unknown): boolean => url === '' || /^https:\/\/[^/@?#\s]*(\/[^?#]*)?$/i.test(String(url));
const ISSUER_URL = 'The URL starts with https://, and has no login, query or fragment.';
const isPrefixed = (mapping: unknown): boolean => {
  const hasPrefix = typeof valueAt(mapping, 'prefix') === 'string';
  return has(mapping, 'expression') ? !has(mapping, 'claim') && !hasPrefix : !has(mapping, 'claim') || hasPrefix;
};
const PREFIXED = 'It has a claim and a prefix, which may be "", or else only an expression.';

const AUTHENTICATION: readonly Demand[] = [
  ['jwt', distinct('[].issuer.url'), 'Each issuer has a URL of its own.'],
  ['jwt[].issuer.url', isIssuer, ISSUER_URL],
  ['jwt[].issuer.discoveryURL', isIssuer, ISSUER_URL],
  [
    'jwt[].issuer',
    (issuer) => textAt(issuer, 'url') !== textAt(issuer, 'discoveryURL'),
    'discoveryURL differs from url.',
  ],
  ['jwt[].issuer.audiences[]', matching(/./), 'No audience is empty.'],
  ['jwt[].issuer.audiences', distinct('[]'), 'No audience stands twice.'],
  [
    'jwt[].issuer',
    (issuer) => !has(issuer, 'audiences[1]') || has(issuer, 'audienceMatchPolicy'),
    'Several audiences need audienceMatchPolicy: MatchAny.',
  ],
  [
    'jwt[].issuer.certificateAuthority',
    (text) => text === '' || holdsCertificate(String(text)),
    'It holds the certificate itself, in PEM.',
  ],
  ['jwt[].issuer.egressSelectorType', (_, minor) => minor >= 34, 'The field exists from Kubernetes 1.34.'],
  [
    'jwt[]',
    (jwt) => countOf(jwt, 'claimMappings.username.claim', 'claimMappings.username.expression') > 0,
    'claimMappings.username needs a claim or an expression.',
  ],
  ['jwt[].claimMappings.username', isPrefixed, PREFIXED],
  ['jwt[].claimMappings.groups', isPrefixed, PREFIXED],
  [
    'jwt[].claimMappings.uid',
    (uid) => countOf(uid, 'claim', 'expression') < 2,
    'It has a claim or an expression, not both.',
  ],
  [
    'jwt[].claimMappings.extra[].key',
    matching(/^[a-z\d.-]+\/[^A-Z]+$/),
    'A key is in lower case and has a domain, such as example.com/team.',
  ],
  [
    'jwt[].claimValidationRules[]',
    (rule) =>
      has(rule, 'claim')
        ? countOf(rule, 'expression', 'message') === 0
        : has(rule, 'expression') && !has(rule, 'requiredValue'),
    'A rule has a claim with its requiredValue, or else an expression with its message.',
  ],
  ['anonymous', (_, minor) => minor >= 31, 'The field exists from Kubernetes 1.31.'],
  [
    'anonymous',
    (each) => valueAt(each, 'enabled') === true || !has(each, 'conditions'),
    'conditions needs enabled: true.',
  ],
];

const AUTHORIZATION: readonly Demand[] = [
  ['authorizers', distinct('[].name'), 'Each authorizer has a name of its own.'],
  [
    'authorizers',
    (all) => distinct('[]')(textsAt(all, '[].type').filter((type) => type !== 'Webhook')),
    'Only the type Webhook can stand twice.',
  ],
  ['authorizers[].name', (name) => conforms(String(name), DNS_SUBDOMAIN), `A name has ${DNS_SUBDOMAIN.allowed}.`],
  [
    'authorizers[]',
    (each) => (textAt(each, 'type') === 'Webhook') === has(each, 'webhook'),
    'The type Webhook, and no other, has a webhook.',
  ],
];

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  AdmissionConfiguration: { versions: { [`${SERVER}/v1`]: [], [`${OLD_SERVER}/v1alpha1`]: [] }, strictFrom: 32 },
  AuthenticationConfiguration: {
    versions: { [`${SERVER}/v1`]: [34], [`${SERVER}/v1beta1`]: [30], [`${SERVER}/v1alpha1`]: [] },
    strictFrom: 0,
    demands: AUTHENTICATION,
  },
  AuthorizationConfiguration: {
    versions: { [`${SERVER}/v1`]: [32], [`${SERVER}/v1beta1`]: [30], [`${SERVER}/v1alpha1`]: [] },
    strictFrom: 0,
    demands: AUTHORIZATION,
    paths: { 'authorizers[].webhook.connectionInfo.kubeConfigFile': 'kubeconfig' },
  },
  Config: { versions: { v1: [] }, implied: ['apiVersion', 'kind'] },
  Configuration: { versions: { 'eventratelimit.admission.k8s.io/v1alpha1': [] } },
  CredentialProviderConfig: {
    versions: { [`${KUBELET}/v1`]: [26], [`${KUBELET}/v1beta1`]: [], [`${KUBELET}/v1alpha1`]: [] },
    strictFrom: 32,
  },
  EgressSelectorConfiguration: {
    versions: { [`${OLD_SERVER}/v1beta1`]: [], [`${OLD_SERVER}/v1alpha1`]: [] },
    strictFrom: 32,
  },
  EncryptionConfiguration: {
    versions: { [`${SERVER}/v1`]: [] },
    formerly: ['v1', 'EncryptionConfig'],
    strictFrom: 31,
    demands: ENCRYPTION,
  },
  KubeletConfiguration: { versions: { [`${KUBELET}/v1beta1`]: [] } },
  KubeSchedulerConfiguration: {
    versions: {
      'kubescheduler.config.k8s.io/v1': [25],
      'kubescheduler.config.k8s.io/v1beta3': [23, 28],
      'kubescheduler.config.k8s.io/v1beta2': [22, 27],
      'kubescheduler.config.k8s.io/v1beta1': [0, 22],
    },
    strictFrom: 0,
    demands: [['profiles', distinct('[].schedulerName'), 'Each profile has a schedulerName of its own.']],
    paths: { 'clientConnection.kubeconfig': 'kubeconfig' },
  },
  LeaderMigrationConfiguration: {
    versions: Object.fromEntries(
      ['v1', 'v1beta1', 'v1alpha1'].map((each) => [`controllermanager.config.k8s.io/${each}`, []]),
    ),
  },
  PodSecurityConfiguration: {
    versions: { [`${POD_SECURITY}/v1`]: [25], [`${POD_SECURITY}/v1beta1`]: [], [`${POD_SECURITY}/v1alpha1`]: [] },
    strictFrom: 0,
    demands: [
      ['exemptions.namespaces[]', (name) => conforms(String(name), DNS_LABEL), `A namespace has ${DNS_LABEL.allowed}.`],
      ...['namespaces', 'runtimeClasses', 'usernames'].map((list): Demand => [
        `exemptions.${list}`,
        distinct('[]'),
        'No name stands twice.',
      ]),
    ],
  },
  Policy: { versions: { 'audit.k8s.io/v1': [], 'audit.k8s.io/v1beta1': [0, 23] }, implied: ['kind'], demands: AUDIT },
  TracingConfiguration: {
    versions: { [`${SERVER}/v1`]: [34], [`${SERVER}/v1beta1`]: [], [`${SERVER}/v1alpha1`]: [] },
    strictFrom: 32,
  },
};
