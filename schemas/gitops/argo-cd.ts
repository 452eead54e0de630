import type { Api } from '../api';
import { type Fields, flag, freeform, integer, list, required, struct, text, use } from '../schema';
import { OPEN, status } from './open';

const destination = struct('Destination', 'A cluster and a namespace on it.', {
  name: text('The name under which the cluster is registered. Set this or `server`.'),
  namespace: text('The namespace.'),
  server: text("The address of the cluster's API server."),
});

const source: Fields = {
  directory: struct(
    'ApplicationDirectory',
    'How a folder of plain manifests is read.',
    { include: text('A pattern that files must match.'), recurse: flag('Whether subfolders are read too.') },
    OPEN,
  ),
  path: text('The folder within the repository.'),
  repoURL: required(text("The repository's address.")),
  targetRevision: text('The branch, tag or commit.'),
};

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
    OPEN,
  ),
  retry: struct('SyncRetry', 'What follows a failed sync.', retry, OPEN),
  syncOptions: list('Options such as `ServerSideApply=true`.', text()),
};

const applicationSpec: Fields = {
  destination: required(use('Where the objects go.', destination)),
  project: required(text('The AppProject that must allow the source and the destination.')),
  source: struct('ApplicationSource', 'Where the objects come from.', source, OPEN),
  syncPolicy: struct('SyncPolicy', 'When and how the objects are applied.', syncPolicy, OPEN),
};

const projectSpec: Fields = {
  clusterResourceWhitelist: list(
    'The cluster-scoped kinds that may be applied.',
    struct(
      'AllowedKind',
      'A kind, where `*` stands for any.',
      { group: required(text('Its group.')), kind: required(text('Its name.')) },
      OPEN,
    ),
  ),
  destinations: list('Where objects may go.', destination),
  sourceRepos: list('The repositories that may be read.', text()),
};

export const argoCdV1alpha1: Api = {
  group: 'argoproj.io',
  version: 'v1alpha1',
  module: 'argocd',
  kinds: [
    {
      kind: 'Application',
      plural: 'applications',
      namespaced: true,
      schema: struct('Application', 'A folder of a repository that Argo CD keeps applied.', {
        operation: freeform('The sync that has been asked for.'),
        spec: required(struct('ApplicationSpec', 'What is applied, and how.', applicationSpec, OPEN)),
        status,
      }),
    },
    {
      kind: 'AppProject',
      plural: 'appprojects',
      namespaced: true,
      schema: struct('AppProject', 'The limits of a group of Applications.', {
        spec: required(struct('AppProjectSpec', 'What the Applications may do.', projectSpec, OPEN)),
        status,
      }),
    },
  ],
};
