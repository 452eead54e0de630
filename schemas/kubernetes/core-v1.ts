import type { Api } from '../api';
import { flag, freeform, list, map, struct, text } from '../schema';
import { objectReference } from './meta';

const immutable = flag('Whether the server refuses every later change to the data.');

export const coreV1: Api = {
  group: '',
  version: 'v1',
  module: 'core',
  builtIn: true,
  kinds: [
    {
      kind: 'Namespace',
      plural: 'namespaces',
      namespaced: false,
      schema: struct('Namespace', 'A scope for names. Deleting it deletes everything in it.', {
        spec: struct('NamespaceSpec', 'How the namespace is removed.', {
          finalizers: list('What must finish before the namespace disappears.', text()),
        }),
        status: freeform('Written by the server.'),
      }),
    },
    {
      kind: 'ServiceAccount',
      plural: 'serviceaccounts',
      namespaced: true,
      schema: struct('ServiceAccount', 'An identity for pods and controllers.', {
        automountServiceAccountToken: flag('Whether pods that run as this account get its token by default.'),
        imagePullSecrets: list(
          'Registry credentials for the pods that run as this account.',
          struct('LocalObjectReference', 'Names an object in the same namespace.', { name: text('Its name.') }),
        ),
        secrets: list('Secrets that belong to this account.', objectReference),
      }),
    },
    {
      kind: 'ConfigMap',
      plural: 'configmaps',
      namespaced: true,
      schema: struct('ConfigMap', 'Named pieces of configuration, 1 MiB in all.', {
        binaryData: map('Values that are not text, in base64.', text(undefined, { format: 'byte' })),
        data: map('Text values.', text()),
        immutable,
      }),
    },
    {
      kind: 'Secret',
      plural: 'secrets',
      namespaced: true,
      schema: struct('Secret', 'Named confidential values, 1 MiB in all. Base64 does not protect them.', {
        data: map('Values in base64.', text(undefined, { format: 'byte' })),
        immutable,
        stringData: map('Values as text, which the server moves into `data`.', text()),
        type: text('What the values are for, which decides the keys that must be present.'),
      }),
    },
  ],
};
