import { wireField } from '../../../manifests/canonical';
import { ManifestSet } from '../../../manifests/manifest-set';
import { groupBy } from '../../../support/maps';
import { CONTROL_PLANE_SURGE, type MachineGroup, machineGroups, POOL_SURGE } from '../../../views/clusters';
import { clusterOf } from '../../../views/clusters/cluster';
import { keyOfHost, readHosts } from '../../../views/clusters/hosts';
import { type IRule, Severity } from '../../rule';

export const noSpareHost: IRule = {
  id: 'no-spare-host',
  severity: Severity.WARNING,
  summary: 'A rollout that adds a machine before it removes one has a spare host for it.',
  check: (manifests) =>
    [...groupBy(machineGroups(manifests), ({ inventory }) => inventory)].flatMap(([inventory, groups]) => {
      const machines = groups.reduce((sum, { replicas = NaN }) => sum + replicas, 0);
      if (!inventory || machines !== groups[0].hostCount) return [];
      return groups
        .filter(({ replicas, rollout }) => replicas !== 0 && rollout?.maxUnavailable === 0)
        .map((group) => ({
          object: group.object,
          field: wireField(group.object, group.isControlPlane ? CONTROL_PLANE_SURGE : POOL_SURGE),
          message: `A rollout adds a machine first, but every host of ${inventory.name} is taken. The next upgrade would wait for ever.`,
          fix: fixFor(manifests, group),
        }));
    }),
};

function fixFor(manifests: ManifestSet, group: MachineGroup): string {
  const { isControlPlane, replicas = 1 } = group;
  if (!isControlPlane) return 'Add a spare host, or set maxSurge to 0 and maxUnavailable to 1.';
  if (holdsEndpoint(manifests, group)) {
    return 'Its host is the endpoint, so a spare would not help. To upgrade, build a new cluster behind a virtual IP or a load balancer.';
  }
  return replicas < 3 ? 'Add a spare host before the next upgrade.' : 'Add a spare host, or set maxSurge to 0.';
}

function holdsEndpoint(manifests: ManifestSet, { object, inventory }: MachineGroup): boolean {
  const endpoint = clusterOf(manifests, object)?.endpoint;
  return Boolean(endpoint && inventory && readHosts(inventory).some(({ key }) => key === keyOfHost(endpoint.host)));
}
