/**
 * The version of Cluster API's kinds to write. Switching renames no template, and so replaces no machine.
 */
export enum ClusterApiVersion {
  /**
   * Served from Cluster API 1.0 (DKP 2.2), and due to end with 1.16.
   */
  V1BETA1 = 'v1beta1',

  /**
   * Served from Cluster API 1.11 (NKP 2.18).
   */
  V1BETA2 = 'v1beta2',
}
