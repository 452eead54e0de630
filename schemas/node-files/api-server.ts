import { required, type Schema } from '../schema';
import { all, document, DURATION, FLAG, listOf, object, oneOf, openObject, TEXT, TEXTS, whole } from './parts';

const omitted = {
  omitManagedFields: FLAG,
  omitStages: listOf(oneOf('RequestReceived', 'ResponseStarted', 'ResponseComplete', 'Panic')),
};

const auditRule = object({
  ...omitted,
  ...all(TEXTS, 'namespaces nonResourceURLs userGroups users verbs'),
  level: required(oneOf('None', 'Metadata', 'Request', 'RequestResponse')),
  resources: listOf(object({ group: TEXT, resourceNames: TEXTS, resources: TEXTS })),
});

const withKeys = object({ keys: required(listOf(object({ name: required(TEXT), secret: required(TEXT) }), 1)) });

const provider = object({
  ...all(withKeys, 'aescbc aesgcm secretbox'),
  identity: object({}),
  kms: object({
    apiVersion: oneOf('v1', 'v2'),
    cachesize: whole(),
    endpoint: required(TEXT),
    name: required(TEXT),
    timeout: DURATION,
  }),
});

const prefixed = object(all(TEXT, 'claim expression prefix'));

const authenticator = object({
  issuer: required(
    object({
      ...all(TEXT, 'certificateAuthority discoveryURL'),
      audienceMatchPolicy: oneOf('MatchAny'),
      audiences: required(listOf(TEXT, 1)),
      egressSelectorType: oneOf('cluster', 'controlplane'),
      url: required(TEXT),
    }),
  ),
  claimMappings: object({
    extra: listOf(object({ key: required(TEXT), valueExpression: required(TEXT) })),
    groups: prefixed,
    uid: object(all(TEXT, 'claim expression')),
    username: prefixed,
  }),
  claimValidationRules: listOf(object(all(TEXT, 'claim expression message requiredValue'))),
  userValidationRules: listOf(object({ expression: required(TEXT), message: TEXT })),
});

const authorizer = object({
  name: required(TEXT),
  type: required(oneOf('ABAC', 'AlwaysAllow', 'AlwaysDeny', 'Node', 'RBAC', 'Webhook')),
  webhook: object({
    ...all(DURATION, 'authorizedTTL unauthorizedTTL'),
    ...all(FLAG, 'cacheAuthorizedRequests cacheUnauthorizedRequests'),
    connectionInfo: required(
      object({ kubeConfigFile: TEXT, type: required(oneOf('InClusterConfig', 'KubeConfigFile')) }),
    ),
    failurePolicy: required(oneOf('Deny', 'NoOpinion')),
    matchConditions: listOf(object({ expression: required(TEXT) })),
    matchConditionSubjectAccessReviewVersion: oneOf('v1'),
    subjectAccessReviewVersion: required(oneOf('v1', 'v1beta1')),
    timeout: required(DURATION),
  }),
});

const limit = object({
  burst: required(whole(1)),
  cacheSize: whole(0),
  qps: required(whole(1)),
  type: required(oneOf('Namespace', 'Server', 'SourceAndObject', 'User')),
});

export const API_SERVER_FILES = {
  AdmissionConfiguration: document({
    plugins: listOf(object({ configuration: openObject(), name: TEXT, path: TEXT })),
  }),
  AuthenticationConfiguration: document({
    anonymous: object({ conditions: listOf(object({ path: TEXT })), enabled: FLAG }),
    jwt: { ...listOf(authenticator), maxItems: 64 },
  }),
  AuthorizationConfiguration: document({ authorizers: required(listOf(authorizer, 1)) }),
  Configuration: document({ limits: required(listOf(limit, 1)) }),
  EgressSelectorConfiguration: document({
    egressSelections: listOf(
      object({
        name: required(TEXT),
        connection: required(
          object({ proxyProtocol: required(oneOf('Direct', 'GRPC', 'HTTPConnect')), transport: openObject() }),
        ),
      }),
    ),
  }),
  EncryptionConfiguration: document({
    resources: required(
      listOf(object({ providers: required(listOf(provider, 1)), resources: required(listOf(TEXT, 1)) }), 1),
    ),
  }),
  PodSecurityConfiguration: document({
    defaults: object({
      ...all(oneOf('baseline', 'privileged', 'restricted'), 'audit enforce warn'),
      ...all({ ...TEXT, pattern: '^(|latest|v1\\.(0|[1-9][0-9]*))$' }, 'audit-version enforce-version warn-version'),
    }),
    exemptions: object(all(TEXTS, 'namespaces runtimeClasses usernames')),
  }),
  Policy: document({ ...omitted, metadata: openObject(), rules: required(listOf(auditRule, 1)) }),
  TracingConfiguration: document({ endpoint: TEXT, samplingRatePerMillion: whole(0, 1_000_000) }),
} satisfies Record<string, Schema>;
