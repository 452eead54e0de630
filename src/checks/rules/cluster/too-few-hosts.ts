import { valueAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { counted, listed } from '../../../support/wording';
import { machineGroups } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

export const tooFewHosts: IRule = {
  id: 'too-few-hosts',
  severity: Severity.ERROR,
  summary: 'An inventory has a host for every machine that draws from it.',
  check: (manifests) =>
    [...groupBy(machineGroups(manifests), ({ inventory }) => inventory)].flatMap(([inventory, groups]) => {
      const machines = groups.reduce((sum, { replicas = 0 }) => sum + replicas, 0);
      const { object, hostCount } = groups[groups.length - 1];
      if (!inventory || machines <= hostCount || !Array.isArray(valueAt(inventory.json, 'spec.hosts'))) return [];
      const shared = groups.length > 1 ? ` of ${listed(groups.map((group) => group.object.name))}` : '';
      return {
        object,
        field: 'spec.replicas',
        message: `${inventory.name} has ${counted(hostCount, 'host')} for the ${counted(machines, 'machine')}${shared}. A machine without a host waits for ever.`,
        fix: `Add ${counted(machines - hostCount, 'host')}, or lower the replicas.`,
      };
    }),
};
