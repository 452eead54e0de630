import type { Api } from '../api';
import { choice, freeform, list, map, required, struct, text } from '../schema';

/** Only the fields that fetch one value are spelled out. The operator's others pass unchecked. */
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

const objectName = {
  minLength: 1,
  maxLength: 253,
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
};

const remoteRef = struct(
  'RemoteReference',
  'Where the store keeps the value.',
  {
    key: required(text("The entry's name or path in the store.")),
    property: text('The field to take, where the entry has several.'),
    version: text('The version of the entry, where the store keeps versions.'),
  },
  OPEN,
);

const entry = struct(
  'ExternalSecretData',
  'One key of the Secret.',
  {
    remoteRef: required(remoteRef),
    secretKey: required(text('The key in the Secret.', { minLength: 1, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$' })),
  },
  OPEN,
);

const templateMetadata = struct(
  'SecretTemplateMetadata',
  "The Secret's metadata.",
  { annotations: map('Its annotations.', text()), labels: map('Its labels.', text()) },
  OPEN,
);

const target = struct(
  'ExternalSecretTarget',
  'The Secret to make.',
  {
    creationPolicy: choice(
      'CreationPolicy',
      'How the Secret comes about. With Orphan it has no owner, and outlives this object.',
      ['Owner', 'Orphan', 'Merge', 'None', 'CreateOrMerge'],
      { default: 'Owner' },
    ),
    name: text("The Secret's name, which is otherwise this object's.", objectName),
    template: struct(
      'SecretTemplate',
      'What the Secret has besides the fetched values.',
      { metadata: templateMetadata, type: text("The Secret's type.") },
      OPEN,
    ),
  },
  OPEN,
);

const spec = struct(
  'ExternalSecretSpec',
  'What to fetch, and where to put it.',
  {
    data: list('The values to fetch.', entry),
    refreshInterval: text('How often to fetch again, as a duration such as `1h`.', { default: '1h0m0s' }),
    secretStoreRef: struct('SecretStoreReference', 'The store to fetch from.', {
      kind: choice('StoreKind', 'Whether the store is in this namespace or serves the whole cluster.', [
        'SecretStore',
        'ClusterSecretStore',
      ]),
      name: text("The store's name.", objectName),
    }),
    target,
  },
  OPEN,
);

export const externalSecretsV1: Api = {
  group: 'external-secrets.io',
  version: 'v1',
  module: 'externalsecrets',
  kinds: [
    {
      kind: 'ExternalSecret',
      plural: 'externalsecrets',
      namespaced: true,
      schema: struct('ExternalSecret', 'Has the External Secrets Operator keep a Secret in step with a store.', {
        spec,
        status: freeform('Written by the operator.'),
      }),
    },
  ],
};
