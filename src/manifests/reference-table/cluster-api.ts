import * as kinds from '../kinds';
import type { GroupKind } from '../kinds';
import type { ReferenceRow } from './row';

function kubeadmSecrets(from: GroupKind, spec: string): ReferenceRow[] {
  return ['files[].contentFrom.secret', 'users[].passwdFrom.secret'].map((field) => ({
    from,
    field: `${spec}.${field}`,
    to: [kinds.SECRET],
    external: true,
  }));
}

function machineSource(from: GroupKind, spec: string): ReferenceRow[] {
  return [
    { from, field: `${spec}.inventoryRef`, to: [kinds.PREPROVISIONED_INVENTORY] },
    { from, field: `${spec}.overrideRef`, to: [kinds.SECRET], external: true },
  ];
}

const machineTemplate = { to: [kinds.PREPROVISIONED_MACHINE_TEMPLATE], anyKind: true };

export const CLUSTER_API_REFERENCES: readonly ReferenceRow[] = [
  { from: kinds.CLUSTER, field: 'spec.controlPlaneRef', to: [kinds.KUBEADM_CONTROL_PLANE], anyKind: true },
  { from: kinds.CLUSTER, field: 'spec.infrastructureRef', to: [kinds.PREPROVISIONED_CLUSTER], anyKind: true },

  { from: kinds.KUBEADM_CONTROL_PLANE, field: 'spec.machineTemplate.infrastructureRef', ...machineTemplate },
  { from: kinds.KUBEADM_CONTROL_PLANE, field: 'spec.machineTemplate.spec.infrastructureRef', ...machineTemplate },
  ...kubeadmSecrets(kinds.KUBEADM_CONTROL_PLANE, 'spec.kubeadmConfigSpec'),

  { from: kinds.MACHINE_DEPLOYMENT, field: 'spec.clusterName', to: [kinds.CLUSTER] },
  { from: kinds.MACHINE_DEPLOYMENT, field: 'spec.template.spec.infrastructureRef', ...machineTemplate },
  {
    from: kinds.MACHINE_DEPLOYMENT,
    field: 'spec.template.spec.bootstrap.configRef',
    to: [kinds.KUBEADM_CONFIG_TEMPLATE],
    anyKind: true,
  },
  ...kubeadmSecrets(kinds.KUBEADM_CONFIG_TEMPLATE, 'spec.template.spec'),
  { from: kinds.MACHINE_HEALTH_CHECK, field: 'spec.clusterName', to: [kinds.CLUSTER] },
  { from: kinds.CLUSTER_RESOURCE_SET, field: 'spec.resources[]', to: [kinds.CONFIG_MAP, kinds.SECRET] },

  ...machineSource(kinds.PREPROVISIONED_MACHINE, 'spec'),
  ...machineSource(kinds.PREPROVISIONED_MACHINE_TEMPLATE, 'spec.template.spec'),
  { from: kinds.PREPROVISIONED_INVENTORY, field: 'spec.sshConfig.privateKeyRef', to: [kinds.SECRET], external: true },
];
