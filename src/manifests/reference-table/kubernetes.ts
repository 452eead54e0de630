import { POD_SPECS } from '../../kubernetes/kind-traits';
import type { GroupKind } from '../../kubernetes/kinds';
import * as kinds from '../../kubernetes/kinds';
import { textAt, valueAt } from '../../support/fields';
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

/** What a Pod needs to start, by the field of its spec. */
const POD_NEEDS: readonly (readonly [field: string, to: GroupKind])[] = [
  ['serviceAccountName', kinds.SERVICE_ACCOUNT],
  ['imagePullSecrets[]', kinds.SECRET],
  ['volumes[].configMap', kinds.CONFIG_MAP],
  ['volumes[].persistentVolumeClaim.claimName', 'PersistentVolumeClaim'],
  ['volumes[].secret.secretName', kinds.SECRET],
  ...['initContainers[]', 'containers[]'].flatMap((container) => [
    [`${container}.env[].valueFrom.configMapKeyRef`, kinds.CONFIG_MAP] as const,
    [`${container}.env[].valueFrom.secretKeyRef`, kinds.SECRET] as const,
    [`${container}.envFrom[].configMapRef`, kinds.CONFIG_MAP] as const,
    [`${container}.envFrom[].secretRef`, kinds.SECRET] as const,
  ]),
];

function workload([from, spec]: [GroupKind, string]): ReferenceRow[] {
  const isNeeded = (value: unknown): boolean => valueAt(value, 'optional') !== true;
  return POD_NEEDS.map(([field, to]) => ({
    from,
    field: `${spec}.${field}`,
    to: [to],
    external: true,
    applies: isNeeded,
  }));
}

export const KUBERNETES_REFERENCES: readonly ReferenceRow[] = [
  ...POD_SPECS.flatMap(workload),
  ...binding(kinds.CLUSTER_ROLE_BINDING, [kinds.CLUSTER_ROLE]),
  ...binding(kinds.ROLE_BINDING, [kinds.ROLE, kinds.CLUSTER_ROLE]),
];
