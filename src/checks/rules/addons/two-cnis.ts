import { derived } from '../../../support/on-first-use';
import { cnisOf } from '../../../views/addons/cni';
import { installed } from '../../../views/addons/installed';
import type { Contents } from '../../../views/addons/payloads';
import { stated } from '../../../views/addons/statements';
import { type IRule, Severity } from '../../rule';
import { violationOf } from './complaints';

const holdsMultus = derived(({ objects }: Contents) => objects.some(({ name }) => name.includes('multus')));

export const twoCnis: IRule = {
  id: 'two-cnis',
  severity: Severity.WARNING,
  summary: 'A cluster has one CNI, unless Multus joins several or one is chained to another.',
  check: (manifests) =>
    installed(manifests).flatMap((on) => {
      // kube-router often runs beside a CNI, only for Services or network policies.
      const [first, ...others] = cnisOf(manifests, on.cluster).filter(({ name }) => name && name !== 'kube-router');
      if (others.length === 0 || stated(on, 'shares-nodes').length > 0) return [];
      if (on.payloads.some(({ contents }) => holdsMultus(contents))) return [];
      return others.map(({ name, payload, held }) =>
        violationOf(payload, {
          held,
          message: `The cluster ${on.cluster.object.name} gets two CNIs, ${name} and ${first.name} (${first.held.originOf()}). Each Pod gets the one whose file is first on its node at the time, and may not reach Pods of the other.`,
          fix: 'Remove one. While you move from one to the other, suppress two-cnis.',
        }),
      );
    }),
};
