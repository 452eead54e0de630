import { Checks, ControlPlaneEndpoint, Hosts, Inventory, PreprovisionedClusterStack } from 'cdk8s-preprovisioned';
import type { Construct } from 'constructs';
import { dirname, join } from 'node:path';
import { readSiteFile } from './site-file';

/**
 * Props of `Site`.
 */
export interface SiteProps {
  /**
   * The site's YAML file.
   */
  readonly path: string;
}

/**
 * The cluster of one of our sites, as its YAML file describes it.
 */
export class Site extends PreprovisionedClusterStack {
  /**
   * All of the site's hosts, for pools that the file does not list.
   */
  public readonly inventory: Inventory;

  constructor(scope: Construct, id: string, props: SiteProps) {
    const file = readSiteFile(props.path);
    const beside = (name: string): string => join(dirname(props.path), name);
    const inventory = Inventory.fromFile(beside(file.inventory));
    super(scope, id, {
      kubernetesVersion: file.kubernetesVersion,
      endpoint: ControlPlaneEndpoint.virtualIp(file.virtualIp, { networkInterface: file.networkInterface }),
      controlPlane: { hosts: inventory.group('control_plane') },
      dynamicResourceAllocation: true,
    });
    this.inventory = inventory;

    for (const [name, groups] of Object.entries(file.pools)) {
      const hosts = groups.reduce((all, group) => all.plus(inventory.group(group)), Hosts.of([]));
      this.addWorkerPool(name, { hosts, spares: 1 });
    }
    this.addAddon('cni', { manifests: [beside(file.cni)] });
    Checks.of(this.workload).provide(beside(file.installed));
  }
}
