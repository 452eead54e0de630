import type { Api } from '../api';
import { type Fields, flag, freeform, integer, intOrString, list, map, required, struct, text, use } from '../schema';
import {
  all,
  closed,
  flags,
  integers,
  labelsAndAnnotations,
  open,
  patchTarget,
  shape,
  shapes,
  status,
  textLists,
  textMaps,
  texts,
  withL1,
  withoutL1,
} from './open';

const destination = struct('Destination', 'A cluster and a namespace on it.', {
  name: text('The name under which the cluster is registered. Set this or `server`.'),
  namespace: text('The namespace.'),
  server: text("The address of the cluster's API server."),
});

const directory = struct(
  'ApplicationDirectory',
  'How a folder of plain manifests is read.',
  { include: text('A pattern that files must match.'), recurse: flag('Whether subfolders are read too.') },
  open(texts('exclude'), {
    jsonnet: shape(all(shapes(texts('name! value!'), flags('code')), 'extVars tlas'), textLists('libs')),
  }),
);

/** The settings of the tools that render a source. */
const renderers: Fields = {
  helm: shape(
    textLists('apiVersions valueFiles'),
    flags('ignoreMissingValueFiles passCredentials skipCrds skipSchemaValidation skipTests'),
    texts('kubeVersion namespace releaseName values version'),
    {
      fileParameters: shapes(texts('name path')),
      parameters: shapes(texts('name value'), flags('forceString')),
      valuesObject: freeform("The chart's values."),
    },
  ),
  kustomize: shape(
    textLists('apiVersions components images'),
    textMaps('commonAnnotations commonLabels'),
    flags('commonAnnotationsEnvsubst forceCommonAnnotations forceCommonLabels ignoreMissingComponents'),
    flags('labelIncludeTemplates labelWithoutSelector'),
    texts('kubeVersion namePrefix nameSuffix namespace version'),
    {
      patches: shapes(texts('patch path'), { options: map(undefined, flag()), target: patchTarget }),
      replicas: shapes(texts('name!'), { count: required(intOrString()) }),
    },
  ),
  plugin: shape(texts('name'), {
    env: shapes(texts('name! value!')),
    parameters: shapes(texts('name string'), textLists('array'), textMaps('map')),
  }),
};

const sourceFields: Fields = {
  directory,
  path: text('The folder within the repository.'),
  repoURL: required(text("The repository's address.")),
  targetRevision: text('The branch, tag or commit.'),
};

const source = struct(
  'ApplicationSource',
  'Where the objects come from.',
  sourceFields,
  open(renderers, texts('chart name ref tagPrefix')),
);

const retry: Fields = {
  backoff: struct('RetryBackoff', 'The pauses between attempts.', {
    duration: text('The first pause.'),
    factor: integer('How much longer each pause is than the one before.', { format: 'int64' }),
    maxDuration: text('The longest pause.'),
  }),
  limit: integer('How many times a failed sync is repeated.', { format: 'int64' }),
  refresh: flag('Whether a retry takes the newest revision instead of the one that failed.'),
};

const syncPolicy: Fields = {
  automated: struct(
    'AutomatedSync',
    'Syncs without being asked.',
    {
      prune: flag('Whether objects that leave the source are deleted.'),
      selfHeal: flag('Whether changes made on the cluster are undone.'),
    },
    open(flags('allowEmpty enabled')),
  ),
  retry: struct('SyncRetry', 'What follows a failed sync.', retry, open()),
  syncOptions: list('Options such as `ServerSideApply=true`.', text()),
};

const applicationSpec: Fields = {
  destination: required(use('Where the objects go.', destination)),
  project: required(text('The AppProject that must allow the source and the destination.')),
  source,
  syncPolicy: struct(
    'SyncPolicy',
    'When and how the objects are applied.',
    syncPolicy,
    open({ managedNamespaceMetadata: labelsAndAnnotations }),
  ),
};

const projectSpec: Fields = {
  clusterResourceWhitelist: list(
    'The cluster-scoped kinds that may be applied.',
    struct(
      'AllowedKind',
      'A kind, where `*` stands for any.',
      { group: required(text('Its group.')), kind: required(text('Its name.')) },
      open(texts('name')),
    ),
  ),
  destinations: list('Where objects may go.', destination),
  sourceRepos: list('The repositories that may be read.', text()),
};

const furtherApplicationSpec: Fields = {
  ignoreDifferences: shapes(
    texts('group kind! name namespace'),
    textLists('jqPathExpressions jsonPointers managedFieldsManagers'),
  ),
  info: shapes(texts('name! value!')),
  ...integers('revisionHistoryLimit'),
  sourceHydrator: shape({
    drySource: required(shape(renderers, { directory: closed(directory) }, texts('path! repoURL! targetRevision!'))),
    hydrateTo: shape(texts('targetBranch!')),
    syncSource: required(
      shape(texts('repoURL targetBranch!'), {
        path: required(text(undefined, { minLength: 1, pattern: '^.{2,}|[^./]$' })),
      }),
    ),
  }),
  sources: list(undefined, closed(source)),
};

const signaturePolicy: Fields = {
  gpg: required(shape(textLists('keys!'), texts('mode!'))),
  repos: required(shapes(texts('url!'))),
};

const furtherProjectSpec: Fields = {
  clusterResourceBlacklist: shapes(texts('group! kind! name')),
  description: text(undefined, { maxLength: 255 }),
  destinationServiceAccounts: shapes(texts('defaultServiceAccount! namespace server!')),
  ...all(shapes(texts('group! kind!')), 'namespaceResourceBlacklist namespaceResourceWhitelist'),
  orphanedResources: shape({ ignore: shapes(texts('group kind name')) }, flags('warn')),
  ...flags('permitOnlyProjectScopedClusters'),
  roles: shapes(texts('description name!'), textLists('groups policies'), {
    jwtTokens: shapes(integers('exp iat!'), texts('id')),
  }),
  signatureKeys: shapes(texts('keyID!')),
  sourceIntegrity: shape({ git: required(shape({ policies: required(shapes(signaturePolicy)) })) }),
  ...textLists('sourceNamespaces'),
  syncWindows: shapes(
    flags('andOperator manualSync syncOverrun'),
    textLists('applications clusters namespaces'),
    texts('description duration kind schedule timeZone'),
  ),
};

const spec = struct('ApplicationSpec', 'What is applied, and how.', applicationSpec, open(furtherApplicationSpec));

export const argoCdV1alpha1: Api = {
  group: 'argoproj.io',
  version: 'v1alpha1',
  module: 'argocd',
  growing: true,
  kinds: [
    withL1(
      'Application',
      'applications',
      struct('Application', 'A folder of a repository that Argo CD keeps applied.', {
        operation: freeform('The sync that has been asked for.'),
        spec: required(spec),
        status,
      }),
    ),
    withL1(
      'AppProject',
      'appprojects',
      struct('AppProject', 'The limits of a group of Applications.', {
        spec: required(
          struct('AppProjectSpec', 'What the Applications may do.', projectSpec, open(furtherProjectSpec)),
        ),
        status,
      }),
    ),
  ],
};

const GENERATORS = 'clusterDecisionResource clusters git list matrix merge plugin pullRequest scmProvider selector';

/** What is inside a generator or a strategy passes unchecked. */
const applicationSet: Fields = {
  ...flags('applyNestedSelectors goTemplate'),
  generators: required(shapes(all(freeform('Gives the values for the template.'), GENERATORS))),
  ...textLists('goTemplateOptions'),
  ignoreApplicationDifferences: shapes(texts('name'), textLists('jqPathExpressions jsonPointers')),
  preservedFields: shape(textLists('annotations labels')),
  strategy: freeform('The order in which the Applications are changed.'),
  syncPolicy: shape(texts('applicationsSync'), flags('preserveResourcesOnDeletion')),
  template: required(
    shape({
      metadata: required(shape(texts('name namespace'), textMaps('annotations labels'), textLists('finalizers'))),
      spec: required(closed(spec)),
    }),
  ),
  ...texts('templatePatch'),
};

export const argoCdSetsV1alpha1: Api = {
  ...argoCdV1alpha1,
  noL1: true,
  kinds: [withoutL1('ApplicationSet', 'applicationsets', applicationSet)],
};
