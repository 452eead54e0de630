import { propProblems } from '../../../core/prop-problems';
import { objectAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { workloads } from '../../../views/workloads';
import { trainJobs } from '../../devices/train-jobs';
import { type IRule, Severity } from '../../rule';

const PER_NODE = 'spec.trainer.resourcesPerNode';

const listOf = (field = ''): string => field.replace(/\[\d+\]$/, '');

export const unusedPodClaim: IRule = {
  id: 'unused-pod-claim',
  severity: Severity.WARNING,
  summary: "Some container uses each of a Pod's claims. Only a network device, say, works without that.",
  check: (manifests) => [
    ...[...groupBy(workloads(manifests), ({ object }) => object)].flatMap(([object, pods]) => {
      const uses = pods.flatMap(({ containers }) => containers.flat());
      // A misspelt name of a claim or a container is an error already.
      if (uses.some(({ entry }) => !entry) || propProblems.on(object._source.construct)?.length) return [];
      // Several pod specs can inherit one entry. One that has no container here gets them from its controller.
      const judged = pods.filter(({ pod }) => pod.containers.length > 0).flatMap(({ entries }) => entries);
      const used = new Set(uses.map(({ entry, name }) => `${listOf(entry?.field)} ${name}`));
      return [...new Map(judged.map(({ field, name }) => [field, name]))]
        .filter(([field, name]) => name !== undefined && !used.has(`${listOf(field)} ${name}`))
        .map(([field, name]) => ({
          object,
          field,
          message: `The devices of ${name} are allocated, but no container gets them.`,
          fix: "List it in a container's resources.claims.",
        }));
    }),
    ...trainJobs(manifests)
      .filter(({ object }) => objectAt(object.json, PER_NODE) && !objectAt(object.json, PER_NODE)?.claims)
      .map(({ object, runtime }) => ({
        object,
        field: PER_NODE,
        message: `It replaces the resources of the runtime ${runtime.name}, so the container loses its claims.`,
        fix: "Set the limits and requests in the runtime's container.",
      })),
  ],
};
