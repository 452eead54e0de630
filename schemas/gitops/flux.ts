import type { Api } from '../api';
import { choice, type Fields, flag, list, required, type Schema, struct, text, use } from '../schema';
import { OPEN, status } from './open';

const span = (description: string): Schema => text(description, { pattern: '^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$' });

const secretRef = struct('LocalSecretReference', 'A Secret in the same namespace.', {
  name: required(text('Its name.')),
});

const namespace = text("Its namespace, by default the Kustomization's.");

const kustomizationSpec: Fields = {
  decryption: struct(
    'KustomizationDecryption',
    'How encrypted files are opened.',
    {
      provider: required(choice('DecryptionProvider', 'The format of the files.', ['sops'])),
      secretRef: use('The Secret with the key.', secretRef),
    },
    OPEN,
  ),
  deletionPolicy: choice('DeletionPolicy', 'What becomes of the objects when the Kustomization is deleted.', [
    'MirrorPrune',
    'Delete',
    'WaitForTermination',
    'Orphan',
  ]),
  dependsOn: list(
    'The Kustomizations that must be ready first.',
    struct('KustomizationDependency', 'Another Kustomization.', { name: required(text('Its name.')), namespace }, OPEN),
  ),
  healthCheckExprs: list(
    'How to judge the health of kinds that Flux does not know.',
    struct('HealthCheckExpression', 'CEL expressions over one kind.', {
      apiVersion: required(text("The kind's API version, of which only the group counts.")),
      current: required(text('True when the object is healthy.')),
      failed: text('True when waiting longer is of no use.'),
      inProgress: text('True while the object is still changing.'),
      kind: text('The kind.'),
    }),
  ),
  interval: required(span('How often drift is corrected.')),
  kubeConfig: struct(
    'KubeConfigSource',
    'The cluster to apply to, if it is another one.',
    {
      secretRef: struct('KubeConfigSecretReference', 'A Secret in the same namespace that holds a kubeconfig.', {
        key: text('The key of the kubeconfig, by default `value` or `value.yaml`.'),
        name: required(text('Its name.')),
      }),
    },
    OPEN,
  ),
  path: text('The folder within the source.'),
  prune: required(flag('Whether objects that leave the source are deleted.')),
  retryInterval: span('How soon a failed attempt is repeated.'),
  sourceRef: required(
    struct('SourceReference', 'Where the files come from.', {
      apiVersion: text('Its API version.'),
      kind: required(
        choice('SourceKind', 'Its kind.', ['OCIRepository', 'GitRepository', 'Bucket', 'ExternalArtifact']),
      ),
      name: required(text('Its name.')),
      namespace,
    }),
  ),
  timeout: span('How long applying and waiting may take.'),
  wait: flag('Whether the Kustomization is ready only once all its objects are healthy.'),
};

export const fluxKustomizeV1: Api = {
  group: 'kustomize.toolkit.fluxcd.io',
  version: 'v1',
  module: 'fluxkustomize',
  kinds: [
    {
      kind: 'Kustomization',
      plural: 'kustomizations',
      namespaced: true,
      schema: struct('Kustomization', 'A folder of a source that Flux keeps applied.', {
        spec: struct('KustomizationSpec', 'What is applied, and how.', kustomizationSpec, OPEN),
        status,
      }),
    },
  ],
};

function source(title: string, description: string, urlPattern: string, refs: Fields): Schema {
  const versions = { semver: text('A range, of which the highest tag is taken.'), tag: text('A tag.') };
  const spec = {
    interval: required(span('How often the repository is polled.')),
    ref: struct(`${title}Ref`, 'The revision to follow.', { ...refs, ...versions }, OPEN),
    secretRef: use('The Secret with the credentials.', secretRef),
    url: required(text("The repository's address.", { pattern: urlPattern })),
  };
  return struct(title, description, { spec: struct(`${title}Spec`, 'What is fetched.', spec, OPEN), status });
}

export const fluxSourceV1: Api = {
  group: 'source.toolkit.fluxcd.io',
  version: 'v1',
  module: 'fluxsource',
  kinds: [
    {
      kind: 'GitRepository',
      plural: 'gitrepositories',
      namespaced: true,
      schema: source('GitRepository', 'A Git repository that Flux fetches.', '^(http|https|ssh)://.*$', {
        branch: text('A branch.'),
        commit: text('A commit, which wins over every other field.'),
      }),
    },
    {
      kind: 'OCIRepository',
      plural: 'ocirepositories',
      namespaced: true,
      schema: source('OciRepository', 'An artifact that Flux pulls from a registry.', '^oci://.*$', {
        digest: text('A digest, which wins over every other field.'),
      }),
    },
  ],
};
