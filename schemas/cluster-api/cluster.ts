import { flag, required, type Schema, struct, text, use } from '../schema';
import type { Edition } from './edition';
import { gates, reference } from './machines';
import { topology } from './topology';
import { int32, upTo } from './values';

export function clusterSpec(e: Edition): Schema {
  const port = (description: string): Schema => int32(description, e.tightened({ minimum: 1, maximum: 65535 }));
  const ranges = struct('NetworkRanges', 'Address ranges.', {
    cidrBlocks: required(e.items('The ranges in CIDR notation, one per address family.', upTo(43), 100)),
  });
  return e.settings('ClusterSpec', 'What the cluster is made of.', {
    availabilityGates: gates(e, 'Further conditions that the cluster needs to be available.'),
    clusterNetwork: e.settings('ClusterNetwork', 'The networks inside the cluster.', {
      apiServerPort: port('The port that each API server listens on.'),
      pods: use('Where pods get their addresses.', ranges),
      serviceDomain: upTo(253, 'The DNS domain of services.'),
      services: use('Where services get their addresses.', ranges),
    }),
    controlPlaneEndpoint: e.settings('ApiEndpoint', 'Where nodes and clients reach the API server.', {
      host: e.onceRequired(text('An IP address or DNS name.', { ...e.tightened({ minLength: 1 }), maxLength: 512 })),
      port: e.onceRequired(port('The port.')),
    }),
    controlPlaneRef: reference(e, 'The control plane, such as a KubeadmControlPlane.'),
    infrastructureRef: reference(e, "The provider's cluster, such as a PreprovisionedCluster."),
    paused: flag('Whether controllers leave the cluster and its objects alone.'),
    topology: topology(e),
  });
}
