import { propProblems } from '../../../core/prop-problems';
import { workloads } from '../../../views/workloads';
import { type IRule, Severity } from '../../rule';

export const unusedPodClaim: IRule = {
  id: 'unused-pod-claim',
  severity: Severity.WARNING,
  summary: "Some container uses each of a Pod's claims. Only a network device, say, works without that.",
  check: (manifests) =>
    workloads(manifests).flatMap(({ object, entries, containers }) => {
      const uses = containers.flat();
      // A misspelt name of a claim or a container is an error already.
      if (uses.some(({ entry }) => !entry) || propProblems.on(object._source.construct)?.length) return [];
      return entries
        .filter(({ name }) => name !== undefined && !uses.some((use) => use.name === name))
        .map(({ field, name }) => ({
          object,
          field,
          message: `The devices of ${name} are allocated, but no container gets them.`,
          fix: "List it in a container's resources.claims.",
        }));
    }),
};
