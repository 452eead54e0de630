export { Delivery } from './delivery';
export { ExistingCluster, type ExistingClusterProps } from './existing-cluster';
export { FleetApp, type FleetAppProps } from './fleet-app';
export type { DeliveryPatch } from './patches';
export { RenderedFleet } from './rendered-fleet';
export type { ArgoCdOptions } from './argo-cd/options';
export { type FluxOptions, FluxSourceKind, type FluxSourceRef } from './flux/options';
