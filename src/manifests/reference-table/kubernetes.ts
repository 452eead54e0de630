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

type Need = readonly [field: string, to: GroupKind];

export const NEEDS_OF_VOLUMES: readonly Need[] = [
  ['volumes[].configMap', kinds.CONFIG_MAP],
  ['volumes[].persistentVolumeClaim.claimName', 'PersistentVolumeClaim'],
  ['volumes[].secret.secretName', kinds.SECRET],
  ['volumes[].projected.sources[].configMap', kinds.CONFIG_MAP],
  ['volumes[].projected.sources[].secret', kinds.SECRET],
];

export const NEEDS_OF_CONTAINER: readonly Need[] = [
  ['env[].valueFrom.configMapKeyRef', kinds.CONFIG_MAP],
  ['env[].valueFrom.secretKeyRef', kinds.SECRET],
  ['envFrom[].configMapRef', kinds.CONFIG_MAP],
  ['envFrom[].secretRef', kinds.SECRET],
];

/** What a Pod needs to start, by the field of its spec. */
const needsOf = (place: PodPlace): Need[] => [
  ['serviceAccountName', kinds.SERVICE_ACCOUNT],
  ['imagePullSecrets[]', kinds.SECRET],
  ...NEEDS_OF_VOLUMES,
  ...containerFields(place).flatMap((container) =>
    NEEDS_OF_CONTAINER.map(([field, to]): Need => [`${container}.${field}`, to]),
  ),
];

export const KUBERNETES_REFERENCES: readonly ReferenceRow[] = [
  ...podRows((place) => needsOf(place).map(([field, to]) => ({ field, to: [to], external: true }))),
  ...binding(kinds.CLUSTER_ROLE_BINDING, [kinds.CLUSTER_ROLE]),
  ...binding(kinds.ROLE_BINDING, [kinds.ROLE, kinds.CLUSTER_ROLE]),
];
