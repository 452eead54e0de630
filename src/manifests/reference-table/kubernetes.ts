import type { GroupKind } from '../../kubernetes/kinds';
import * as kinds from '../../kubernetes/kinds';
import { containerFields, type PodPlace } from '../../kubernetes/pod-places';
import { textAt } from '../../support/fields';
import { podRows } from './pod-rows';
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
const needsOf = (place: PodPlace): (readonly [field: string, to: GroupKind])[] => [
  ['serviceAccountName', kinds.SERVICE_ACCOUNT],
  ['imagePullSecrets[]', kinds.SECRET],
  ['volumes[].configMap', kinds.CONFIG_MAP],
  ['volumes[].persistentVolumeClaim.claimName', 'PersistentVolumeClaim'],
  ['volumes[].secret.secretName', kinds.SECRET],
  ...containerFields(place).flatMap((container) => [
    [`${container}.env[].valueFrom.configMapKeyRef`, kinds.CONFIG_MAP] as const,
    [`${container}.env[].valueFrom.secretKeyRef`, kinds.SECRET] as const,
    [`${container}.envFrom[].configMapRef`, kinds.CONFIG_MAP] as const,
    [`${container}.envFrom[].secretRef`, kinds.SECRET] as const,
  ]),
];

export const KUBERNETES_REFERENCES: readonly ReferenceRow[] = [
  ...podRows((place) => needsOf(place).map(([field, to]) => ({ field, to: [to], external: true }))),
  ...binding(kinds.CLUSTER_ROLE_BINDING, [kinds.CLUSTER_ROLE]),
  ...binding(kinds.ROLE_BINDING, [kinds.ROLE, kinds.CLUSTER_ROLE]),
];
