import type { Api } from '../api';
import { list, required, struct, text } from '../schema';
import { labelSelector } from './meta';

const rules = list(
  'What the role allows. Nothing here can forbid.',
  struct('PolicyRule', 'Allows some verbs on resources, or on URLs.', {
    apiGroups: list('The groups of the resources: an empty string for the core group, `*` for all.', text()),
    nonResourceURLs: list('Paths such as `/healthz`, in a ClusterRole and in a rule without resources.', text()),
    resourceNames: list('Narrows the rule to the objects with these names.', text()),
    resources: list('Plural names such as `pods` or `pods/log`, or `*` for all.', text()),
    verbs: required(list('Actions such as `get` and `create`, or `*` for all.', text(), { minItems: 1 })),
  }),
);

const binding = {
  roleRef: required(
    struct('RoleRef', 'The role to grant. It cannot change once the binding exists.', {
      apiGroup: text('Always `rbac.authorization.k8s.io`, which the server fills in.'),
      kind: required(text('Role or ClusterRole.')),
      name: required(text('The name of the role.')),
    }),
  ),
  subjects: list(
    'Who gets the role.',
    struct('Subject', 'A user, a group or a service account.', {
      apiGroup: text('Empty for a ServiceAccount, else `rbac.authorization.k8s.io`. The server fills it in.'),
      kind: required(text('ServiceAccount, User or Group.')),
      name: required(text('The name of the account, user or group.')),
      namespace: text('The namespace of a ServiceAccount.'),
    }),
  ),
};

export const rbacV1: Api = {
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  module: 'rbac',
  builtIn: true,
  kinds: [
    {
      kind: 'Role',
      plural: 'roles',
      namespaced: true,
      schema: struct('Role', 'Permissions within one namespace.', { rules }),
    },
    {
      kind: 'ClusterRole',
      plural: 'clusterroles',
      namespaced: false,
      schema: struct('ClusterRole', 'Permissions that can be granted in one namespace or in all.', {
        aggregationRule: struct('AggregationRule', 'Has a controller fill `rules` from other cluster roles.', {
          clusterRoleSelectors: list('A role that matches any of these is included.', labelSelector('Picks roles.')),
        }),
        rules,
      }),
    },
    {
      kind: 'RoleBinding',
      plural: 'rolebindings',
      namespaced: true,
      schema: struct('RoleBinding', 'Grants a role within one namespace.', binding),
    },
    {
      kind: 'ClusterRoleBinding',
      plural: 'clusterrolebindings',
      namespaced: false,
      schema: struct('ClusterRoleBinding', 'Grants a cluster role everywhere.', binding),
    },
  ],
};
