import type { Api } from '../api';
import { flag, integer, list, required, type Schema, struct, text, use } from '../schema';

const condition = struct('Condition', 'One thing that the provider has observed.', {
  lastTransitionTime: required(text('When the status last changed.', { format: 'date-time' })),
  message: text('The details, for people.'),
  reason: text('Why the status last changed, as one CamelCase word.'),
  severity: text('How bad a False status is: Error, Warning or Info.'),
  status: required(text('True, False or Unknown.')),
  type: required(text('What was observed.')),
});

function readiness(title: string): Schema {
  return struct(title, 'What the provider reports.', {
    conditions: list('The observations behind `ready`.', condition),
    ready: required(flag('Whether the provider has finished its part.')),
  });
}

const machineSpec = struct('PreprovisionedMachineSpec', 'Where a machine gets its host.', {
  address: text('The host that the provider took for this machine, as SSH reaches it.'),
  bootstrapped: flag('Whether kubeadm has run on the host.'),
  inventoryRef: required(
    struct('PreprovisionedInventoryReference', 'The inventory to take a host from.', {
      name: text('The name of the inventory.'),
      namespace: text('The namespace of the inventory.'),
    }),
  ),
  overrideRef: struct('OverrideReference', 'A Secret with image builder variables under `overrides.yaml`.', {
    name: text('The name of the Secret, in the same namespace.'),
  }),
  providerID: text('What ties the Node to this machine: `preprovisioned:////` and the address.'),
});

const clusterSpec = struct('PreprovisionedClusterSpec', 'How the control plane is reached.', {
  controlPlaneEndpoint: required(
    struct('ApiEndpoint', 'Where nodes and clients reach the API server.', {
      host: required(text('An IP address or DNS name.')),
      port: required(integer('The port of the endpoint, and of the API server on every host.', { format: 'int32' })),
    }),
  ),
  virtualIP: struct('VirtualIp', 'Makes the control plane hosts hold the endpoint address themselves.', {
    interface: required(text('The network interface that takes the address. Every control plane host needs it.')),
  }),
});

const inventorySpec = struct('PreprovisionedInventorySpec', 'The hosts, and how to log in to them.', {
  hosts: required(
    list(
      'The hosts that machines can take, one each.',
      struct('InventoryHost', 'One host.', { address: text('The IP address or DNS name that SSH connects to.') }),
    ),
  ),
  sshConfig: required(
    struct('SshConfig', 'The login, which is the same on every host.', {
      port: required(integer('The SSH port.')),
      privateKeyRef: required(
        struct('SecretReference', 'The Secret that holds an unencrypted key under `ssh-privatekey`.', {
          name: text('The name of the Secret.'),
          namespace: text('The namespace of the Secret.'),
        }),
      ),
      user: required(text('Root, or a user who can sudo without a password.')),
    }),
  ),
});

export const preprovisionedV1alpha1: Api = {
  group: 'infrastructure.cluster.konvoy.d2iq.io',
  version: 'v1alpha1',
  module: 'preprovisioned',
  shipsCrds: true,
  kinds: [
    {
      kind: 'PreprovisionedCluster',
      plural: 'preprovisionedclusters',
      namespaced: true,
      list: true,
      schema: struct('PreprovisionedCluster', 'The infrastructure of a cluster on hosts that already exist.', {
        spec: clusterSpec,
        status: readiness('PreprovisionedClusterStatus'),
      }),
    },
    {
      kind: 'PreprovisionedInventory',
      plural: 'preprovisionedinventories',
      namespaced: true,
      list: true,
      schema: struct('PreprovisionedInventory', 'The hosts that one pool draws its machines from.', {
        spec: inventorySpec,
        status: struct('PreprovisionedInventoryStatus', 'The provider reports nothing here.', {}),
      }),
    },
    {
      kind: 'PreprovisionedMachine',
      plural: 'preprovisionedmachines',
      namespaced: true,
      list: true,
      schema: struct('PreprovisionedMachine', 'The claim of one Cluster API Machine on one host.', {
        spec: machineSpec,
        status: readiness('PreprovisionedMachineStatus'),
      }),
    },
    {
      kind: 'PreprovisionedMachineTemplate',
      plural: 'preprovisionedmachinetemplates',
      namespaced: true,
      list: true,
      schema: struct('PreprovisionedMachineTemplate', 'What Cluster API copies to make each machine of a pool.', {
        spec: struct('PreprovisionedMachineTemplateSpec', 'The template.', {
          template: required(
            struct('PreprovisionedMachineTemplateResource', 'The machine to make.', {
              spec: required(use('The spec of each machine.', machineSpec)),
            }),
          ),
        }),
      }),
    },
  ],
};
