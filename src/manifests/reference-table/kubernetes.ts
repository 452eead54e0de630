import { textAt } from '../fields';
import * as kinds from '../kinds';
import type { GroupKind } from '../kinds';
import type { ReferenceRow } from './row';

function binding(from: GroupKind, roles: readonly GroupKind[]): ReferenceRow[] {
  return [
    { from, field: 'roleRef', to: roles, external: true },
    {
      from,
      field: 'subjects[]',
      to: [kinds.SERVICE_ACCOUNT],
      external: true,
      applies: (subject) => textAt(subject, 'kind') === 'ServiceAccount',
    },
  ];
}

export const KUBERNETES_REFERENCES: readonly ReferenceRow[] = [
  ...binding(kinds.CLUSTER_ROLE_BINDING, [kinds.CLUSTER_ROLE]),
  ...binding(kinds.ROLE_BINDING, [kinds.ROLE, kinds.CLUSTER_ROLE]),
];
