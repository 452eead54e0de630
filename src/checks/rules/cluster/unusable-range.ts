import { clusters, type ClusterView } from '../../../views/clusters';
import { nodePrefixFlag, type ReadRange, readRanges, USUAL_NODE_PREFIX } from '../../../views/clusters/ranges';
import { type IRule, Severity, type Violation } from '../../rule';

const BITS = { 4: 32, 6: 128 } as const;

/** kubeadm's limits, in bits: a range's least size, a service range's greatest, and the count of node blocks. */
const LEAST_SIZE = 4;
const MOST_SERVICES = 20;
const MOST_NODES = 16;

export const unusableRange: IRule = {
  id: 'unusable-range',
  severity: Severity.ERROR,
  summary: 'Pod and service ranges have sizes that kubeadm takes, and there is one of each per address family.',
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) =>
      readRanges(cluster).flatMap((range, _, all) => {
        const twin = all.find(({ use, family }) => use === range.use && family === range.family);
        const problem = twin === range ? wrongSize(cluster, range) : secondOfFamily(range);
        return problem ? { object: range.object, field: range.field, ...problem } : [];
      }),
    ),
};

type Problem = Pick<Violation, 'message' | 'fix'>;

function secondOfFamily({ cidr, use, family }: ReadRange): Problem {
  return {
    message: `${cidr} is a second IPv${family} ${use} range, which kubeadm refuses.`,
    fix: 'Use one larger range.',
  };
}

function wrongSize(cluster: ClusterView, { cidr, use, family, prefix }: ReadRange): Problem | undefined {
  const node = Number(nodePrefixFlag(cluster, family, false)?.value ?? USUAL_NODE_PREFIX[family]);
  const smallest = BITS[family] - LEAST_SIZE;
  const least = use === 'pod' ? node - MOST_NODES : BITS[family] - MOST_SERVICES;
  const most = use === 'pod' ? Math.min(node, smallest) : smallest;
  if (prefix >= least && prefix <= most) return undefined;
  const given = use === 'pod' ? `, given that each node takes a /${node}` : '';
  return {
    message: `kubeadm refuses ${cidr} as too ${prefix < least ? 'large' : 'small'} for a ${use} range${given}.`,
    fix: `Use a prefix from /${Math.max(least, 0)} to /${most}.`,
  };
}
