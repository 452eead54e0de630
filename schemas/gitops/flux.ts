import type { Api } from '../api';
import { choice, type Constraints, type Fields, flag, list, required, type Schema, struct, text, use } from '../schema';
import {
  ignoreRules,
  images,
  localRefs,
  ONE_FIELD,
  ociSettings,
  patches,
  secretRef,
  shortSpan,
  sized,
  span,
} from './flux-parts';
import {
  all,
  flags,
  labelsAndAnnotations,
  oneOf,
  open,
  shape,
  shapes,
  status,
  textLists,
  textMaps,
  texts,
  withL1,
} from './open';

const namespace = text("Its namespace, by default the Kustomization's.");

const kustomizationSpec: Fields = {
  decryption: struct(
    'KustomizationDecryption',
    'How encrypted files are opened.',
    {
      provider: required(choice('DecryptionProvider', 'The format of the files.', ['sops'])),
      secretRef: use('The Secret with the key.', secretRef),
    },
    open(texts('serviceAccountName')),
  ),
  deletionPolicy: choice('DeletionPolicy', 'What becomes of the objects when the Kustomization is deleted.', [
    'MirrorPrune',
    'Delete',
    'WaitForTermination',
    'Orphan',
  ]),
  dependsOn: list(
    'The Kustomizations that must be ready first.',
    struct(
      'KustomizationDependency',
      'Another Kustomization.',
      { name: required(text('Its name.')), namespace },
      open(texts('readyExpr')),
    ),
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
    { ...open(localRefs('configMapRef')), ...ONE_FIELD },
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

const offByDefault = flag(undefined, { default: false });

const furtherKustomizationSpec: Fields = {
  buildMetadata: list(undefined, oneOf('originAnnotations transformerAnnotations')),
  commonMetadata: labelsAndAnnotations,
  ...textLists('components'),
  force: offByDefault,
  healthChecks: shapes(texts('apiVersion kind! name! namespace')),
  ignore: ignoreRules,
  ...flags('ignoreMissingComponents suspend'),
  images,
  ...all(sized(200), 'namePrefix nameSuffix'),
  patches,
  postBuild: shape(textMaps('substitute'), {
    substituteFrom: shapes({
      kind: required(oneOf('Secret ConfigMap')),
      name: required(sized(253)),
      optional: offByDefault,
    }),
    substituteStrategy: oneOf('WithVariables Always'),
  }),
  ...texts('serviceAccountName'),
  targetNamespace: sized(63),
};

export const fluxKustomizeV1: Api = {
  group: 'kustomize.toolkit.fluxcd.io',
  version: 'v1',
  module: 'fluxkustomize',
  growing: true,
  kinds: [
    withL1(
      'Kustomization',
      'kustomizations',
      struct('Kustomization', 'A folder of a source that Flux keeps applied.', {
        spec: struct(
          'KustomizationSpec',
          'What is applied, and how.',
          kustomizationSpec,
          open(furtherKustomizationSpec),
        ),
        status,
      }),
    ),
  ],
};

/** What tells one kind of source from another. */
interface SourceParts {
  readonly urlPattern: string;
  readonly refs: Fields;
  readonly furtherRefs: Fields;
  readonly further: Fields;
  readonly demands?: Constraints;
}

function source(
  title: string,
  description: string,
  { urlPattern, refs, furtherRefs, further, demands }: SourceParts,
): Schema {
  const versions = { semver: text('A range, of which the highest tag is taken.'), tag: text('A tag.') };
  const spec = {
    interval: required(span('How often the repository is polled.')),
    ref: struct(`${title}Ref`, 'The revision to follow.', { ...refs, ...versions }, open(furtherRefs)),
    secretRef: use('The Secret with the credentials.', secretRef),
    url: required(text("The repository's address.", { pattern: urlPattern })),
  };
  const rest = open(further, texts('ignore serviceAccountName'), localRefs('proxySecretRef'), flags('suspend'), {
    timeout: shortSpan('60s'),
  });
  return struct(title, description, {
    spec: struct(`${title}Spec`, 'What is fetched.', spec, { ...rest, ...demands }),
    status,
  });
}

const git = source('GitRepository', 'A Git repository that Flux fetches.', {
  urlPattern: '^(http|https|ssh)://.*$',
  refs: { branch: text('A branch.'), commit: text('A commit, which wins over every other field.') },
  furtherRefs: texts('name'),
  demands: {
    'x-kubernetes-validations': [
      {
        rule: "has(self.serviceAccountName) ? has(self.provider) && self.provider in ['aws', 'azure'] : true",
        message: 'serviceAccountName needs the provider aws or azure',
      },
    ],
  },
  further: {
    include: shapes(texts('fromPath toPath'), localRefs('repository!')),
    provider: oneOf('generic aws azure github'),
    ...flags('recurseSubmodules'),
    ...textLists('sparseCheckout'),
    verify: shape({ mode: oneOf('head HEAD Tag TagAndHEAD', { default: 'HEAD' }) }, localRefs('secretRef!')),
  },
});

const oci = source('OciRepository', 'An artifact that Flux pulls from a registry.', {
  urlPattern: '^oci://.*$',
  refs: { digest: text('A digest, which wins over every other field.') },
  furtherRefs: texts('semverFilter'),
  further: ociSettings,
});

export const fluxSourceV1: Api = {
  group: 'source.toolkit.fluxcd.io',
  version: 'v1',
  module: 'fluxsource',
  growing: true,
  kinds: [withL1('GitRepository', 'gitrepositories', git), withL1('OCIRepository', 'ocirepositories', oci)],
};
