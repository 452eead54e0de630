import type { GroupKind } from '../../kubernetes/kinds';
import * as kinds from '../../kubernetes/kinds';
import type { ReferenceRow } from './row';

function kubeadmSecrets(from: GroupKind, spec: string): ReferenceRow[] {
  return ['files[].contentFrom.secret', 'users[].passwdFrom.secret'].map((field) => ({
    from,
    field: `${spec}.${field}`,
    to: [kinds.SECRET],
    external: true,
    mustSpell: ['name', 'key'],
  }));
}

function machineSource(from: GroupKind, spec: string): ReferenceRow[] {
  return [
    { from, field: `${spec}.inventoryRef`, to: [kinds.PREPROVISIONED_INVENTORY], mustSpell: ['name'] },
    { from, field: `${spec}.overrideRef`, to: [kinds.SECRET], external: true, secretKey: 'overrides.yaml' },
  ];
}

const objectReference = { anyKind: true, sameNamespace: true, mustSpell: ['apiVersion', 'kind', 'name'] } as const;
const machineTemplate = { to: [kinds.PREPROVISIONED_MACHINE_TEMPLATE], ...objectReference };

export const CLUSTER_API_REFERENCES: readonly ReferenceRow[] = [
  { from: kinds.CLUSTER, field: 'spec.controlPlaneRef', to: [kinds.KUBEADM_CONTROL_PLANE], ...objectReference },
  { from: kinds.CLUSTER, field: 'spec.infrastructureRef', to: [kinds.PREPROVISIONED_CLUSTER], ...objectReference },

  { from: kinds.KUBEADM_CONTROL_PLANE, field: 'spec.machineTemplate.infrastructureRef', ...machineTemplate },
  { from: kinds.KUBEADM_CONTROL_PLANE, field: 'spec.machineTemplate.spec.infrastructureRef', ...machineTemplate },
  ...kubeadmSecrets(kinds.KUBEADM_CONTROL_PLANE, 'spec.kubeadmConfigSpec'),

  { from: kinds.MACHINE_DEPLOYMENT, field: 'spec.clusterName', to: [kinds.CLUSTER], separable: true },
  { from: kinds.MACHINE_DEPLOYMENT, field: 'spec.template.spec.infrastructureRef', ...machineTemplate },
  {
    from: kinds.MACHINE_DEPLOYMENT,
    field: 'spec.template.spec.bootstrap.configRef',
    to: [kinds.KUBEADM_CONFIG_TEMPLATE],
    ...objectReference,
  },
  ...kubeadmSecrets(kinds.KUBEADM_CONFIG_TEMPLATE, 'spec.template.spec'),
  { from: kinds.MACHINE_HEALTH_CHECK, field: 'spec.clusterName', to: [kinds.CLUSTER], separable: true },
  { from: kinds.CLUSTER_RESOURCE_SET, field: 'spec.resources[]', to: [kinds.CONFIG_MAP, kinds.SECRET] },

  ...machineSource(kinds.PREPROVISIONED_MACHINE, 'spec'),
  ...machineSource(kinds.PREPROVISIONED_MACHINE_TEMPLATE, 'spec.template.spec'),
  {
    from: kinds.PREPROVISIONED_INVENTORY,
    field: 'spec.sshConfig.privateKeyRef',
    to: [kinds.SECRET],
    external: true,
    sameNamespace: true,
    mustSpell: ['name'],
    secretKey: 'ssh-privatekey',
  },
];
