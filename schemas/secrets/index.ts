import type { Api } from '../api';
import { all, closed, flags, oneOf, open, shape, shapes, textLists, textMaps, texts, withL1 } from '../gitops/open';
import { choice, type Fields, freeform, list, map, required, struct, text } from '../schema';

// The L1 class spells out only the fields that fetch one value. The checks know the others too.

const objectName = {
  minLength: 1,
  maxLength: 253,
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
};

const decoding = oneOf('Auto Base64 Base64URL None');
const conversion: Fields = {
  conversionStrategy: oneOf('Default Unicode'),
  decodingStrategy: decoding,
  nullBytePolicy: oneOf('Ignore Fail'),
};

const storeRef = struct('SecretStoreReference', 'The store to fetch from.', {
  kind: choice('StoreKind', 'Whether the store is in this namespace or serves the whole cluster.', [
    'SecretStore',
    'ClusterSecretStore',
  ]),
  name: text("The store's name.", objectName),
});

const ONE_FIELD = { minProperties: 1, maxProperties: 1 };
const name = required(text(undefined, objectName));
const keyName = { minLength: 1, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$' };
const sourceRef = { ...shape({ generatorRef: shape(texts('apiVersion kind!'), { name }), storeRef }), ...ONE_FIELD };

const remoteRef = struct(
  'RemoteReference',
  'Where the store keeps the value.',
  {
    key: required(text("The entry's name or path in the store.")),
    property: text('The field to take, where the entry has several.'),
    version: text('The version of the entry, where the store keeps versions.'),
  },
  open(conversion, { metadataPolicy: oneOf('None Fetch') }),
);

const entry = struct(
  'ExternalSecretData',
  'One key of the Secret.',
  {
    remoteRef: required(remoteRef),
    secretKey: required(text('The key in the Secret.', keyName)),
  },
  open({ sourceRef }),
);

const rewrite = shape({
  merge: shape(texts('into'), textLists('priority'), {
    conflictPolicy: oneOf('Ignore Error'),
    priorityPolicy: oneOf('IgnoreNotFound Strict'),
    strategy: oneOf('Extract JSON'),
  }),
  regexp: shape(texts('source! target!')),
  transform: shape(texts('template!')),
});

const dataFrom = shapes({
  extract: closed(remoteRef),
  find: shape(conversion, texts('path'), textMaps('tags'), { name: shape(texts('regexp')) }),
  rewrite: list(undefined, { ...rewrite, ...ONE_FIELD }),
  sourceRef,
});

const templateItems = shapes({ key: required(text(undefined, keyName)), templateAs: oneOf('Values KeysAndValues') });
const templateFrom = shapes(
  all(shape({ items: required(templateItems), name }), 'configMap secret'),
  texts('literal target'),
  {
    valuesDecodingStrategy: decoding,
  },
);

const someText = text(undefined, { minLength: 1 });
const windows = { ...shapes(texts('duration!'), { schedule: required(someText) }), minItems: 1 };

const templateMetadata = struct(
  'SecretTemplateMetadata',
  "The Secret's metadata.",
  { annotations: map('Its annotations.', text()), labels: map('Its labels.', text()) },
  open(textLists('finalizers')),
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
      open(textMaps('data'), { engineVersion: oneOf('v2'), mergePolicy: oneOf('Replace Merge'), templateFrom }),
    ),
  },
  open(flags('immutable'), {
    deletionPolicy: oneOf('Delete Merge Retain'),
    manifest: shape(all(someText, 'apiVersion! kind!')),
  }),
);

const spec = struct(
  'ExternalSecretSpec',
  'What to fetch, and where to put it.',
  {
    data: list('The values to fetch.', entry),
    refreshInterval: text('How often to fetch again, as a duration such as `1h`.', { default: '1h0m0s' }),
    secretStoreRef: storeRef,
    target,
  },
  open({
    dataFrom,
    refreshPolicy: oneOf('CreatedOnce Periodic OnChange'),
    syncWindows: shape({ kind: required(oneOf('allow deny')), windows: required(windows) }),
  }),
);

export const externalSecretsV1: Api = {
  group: 'external-secrets.io',
  version: 'v1',
  module: 'externalsecrets',
  growing: true,
  kinds: [
    withL1(
      'ExternalSecret',
      'externalsecrets',
      struct('ExternalSecret', 'Has the External Secrets Operator keep a Secret in step with a store.', {
        spec,
        status: freeform('Written by the operator.'),
      }),
    ),
  ],
};
