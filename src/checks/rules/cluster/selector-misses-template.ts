import { CLUSTER_NAME_LABEL } from '../../../kubernetes/labels';
import { objectAt } from '../../../support/fields';
import { isMet, requirementsOf, workerPools } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';

export const selectorMissesTemplate: IRule = {
  id: 'selector-misses-template',
  severity: Severity.ERROR,
  summary: "A pool's selector matches the labels of its own machines.",
  check: (manifests) =>
    workerPools(manifests).flatMap((pool) => {
      const { object } = pool;
      // The webhook overwrites the cluster's label on both sides, and adds the pool's only to an empty selector.
      const labels = objectAt(object.json, 'spec.template.metadata.labels') ?? {};
      const missed = requirementsOf(objectAt(object.json, 'spec.selector')).find(
        (each) => each.key !== CLUSTER_NAME_LABEL && !isMet(each, labels),
      );
      if (!missed) return [];
      return {
        object,
        field: `spec.selector.${missed.field}`,
        message: `The machines' labels do not meet what the selector demands of ${missed.key}, and Cluster API refuses that.`,
        fix: 'Make the selector and spec.template.metadata.labels agree.',
      };
    }),
};
