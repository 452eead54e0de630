import { valuesAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

export const duplicateFile: IRule = {
  id: 'duplicate-file',
  severity: Severity.ERROR,
  summary: 'Each file of a kubeadm spec has its own path.',
  check: (manifests) =>
    kubeadmFaults(manifests, ({ spec }) =>
      [...groupBy(valuesAt(spec, 'files[].path'), ({ value }) => value)].flatMap(([path, [first, ...others]]) =>
        others.map(({ field }) => ({
          field,
          message: `${path} is also ${first.field}, and Cluster API refuses a path twice, even to append.`,
          fix: 'Merge the two, or give one another path.',
        })),
      ),
    ),
};
