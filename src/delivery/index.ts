export { Delivery } from './delivery';
export { ExistingCluster, type ExistingClusterProps } from './existing-cluster';
export { FleetApp, type FleetAppProps } from './fleet-app';
