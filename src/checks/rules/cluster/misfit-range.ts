import { parseCidr, parseIp, rangeHolds } from '../../../kubernetes/address';
import type { Fault } from '../../../manifests/fault';
import { counted } from '../../../support/wording';
import { clusters, type ClusterView, type MachineGroup, programOf, programsOf } from '../../../views/clusters';
import { nodePrefixFlag, readRanges, USUAL_NODE_PREFIX } from '../../../views/clusters/ranges';
import { type IRule, Severity, type Violation } from '../../rule';
import { violationIn } from './kubeadm-faults';

/** Where a node-local DNS cache listens. */
const LOCAL_RANGES = ['169.254.0.0/16', '127.0.0.0/8', 'fe80::/10', 'fd00::/8'];
const BITS = { 4: 32, 6: 128 } as const;

export const misfitRange: IRule = {
  id: 'misfit-range',
  severity: Severity.ERROR,
  summary:
    "Each node's block fits in the pod range. It is a warning when the blocks run out, or when a flag's range or DNS address is not the cluster's.",
  check: (manifests) =>
    clusters(manifests).flatMap((cluster) => [
      ...nodeBlocks(cluster),
      ...cluster.groups.flatMap((group) => inGroup(group, strayFlags(cluster, group))),
    ]),
};

function inGroup({ kubeadm }: MachineGroup, faults: Fault[]): Violation[] {
  return kubeadm ? faults.map((fault) => violationIn(kubeadm, fault)) : [];
}

function nodeBlocks(cluster: ClusterView): Violation[] {
  const { controlPlane, groups } = cluster;
  const flags = controlPlane?.kubeadm && programOf(controlPlane.kubeadm.shared, 'kube-controller-manager')?.flags;
  if (!flags) return [];
  if (/^(0|f|false)$/i.test(flags.get('allocate-node-cidrs')?.value ?? '') || flags.get('cluster-cidr')?.field)
    return [];
  const ranges = readRanges(cluster).filter(({ use }) => use === 'pod');
  const refuse = (field: string, message: string, fix: string): Violation[] =>
    inGroup(controlPlane, [{ field, message, fix }]);
  const families = new Set(ranges.map(({ family }) => family));
  for (const [name, fits] of [
    ['node-cidr-mask-size', families.size < 2],
    ['node-cidr-mask-size-ipv4', families.has(4)],
    ['node-cidr-mask-size-ipv6', families.has(6)],
  ] as const) {
    const { field, value } = flags.get(name) ?? {};
    if (!field || fits || value === '0' || families.size === 0) continue;
    const message = `kube-controller-manager exits on --${name} when the pod ranges are ${ranges.map(({ cidr }) => cidr).join(' and ')}.`;
    return refuse(
      field,
      message,
      `Use ${[...families].map((family) => `node-cidr-mask-size-ipv${family}`).join(' and ')}.`,
    );
  }
  const nodes = groups.reduce((sum, { replicas = 0 }) => sum + replicas, 0);
  return ranges.flatMap(({ object, field, cidr, family, prefix }): Violation[] => {
    const flag = nodePrefixFlag(cluster, family, true);
    const size = Number(flag?.value ?? USUAL_NODE_PREFIX[family]);
    const most = family === 6 ? Math.min(prefix + 16, BITS[6]) : BITS[4];
    // unusable-range has the sizes that kubeadm refuses.
    if (size < prefix || size > most) {
      if (!flag?.field || (flag.name !== 'node-cidr-mask-size' && size <= BITS[family])) return [];
      const message = `kube-controller-manager cannot cut blocks of /${size} from the pod range ${cidr}.`;
      const fix = `Use a ${flag.name} from ${prefix} to ${most}.`;
      // It starts with a size that is longer than an address.
      const severity = family === 4 && size > most ? Severity.WARNING : Severity.ERROR;
      return inGroup(controlPlane, [{ field: flag.field, message, fix, severity }]);
    }
    const blocks = 2 ** (size - prefix);
    if (blocks >= nodes) return [];
    return [
      {
        object,
        field,
        message: `The pod range ${cidr} has ${counted(blocks, 'block')} of /${size} for ${nodes} nodes. The later nodes get none, so they run no Pods unless the CNI has its own pool.`,
        fix: `Use a /${size - Math.ceil(Math.log2(nodes + 1))} or larger, or give each node less with node-cidr-mask-size.`,
        severity: Severity.WARNING,
      },
    ];
  });
}

/** Flags that repeat a range of the cluster, or lie in one. */
function strayFlags(cluster: ClusterView, { kubeadm }: MachineGroup): Fault[] {
  const seen = new Set<string>();
  return (kubeadm ? programsOf(kubeadm.shared) : [])
    .flatMap(({ flags }) =>
      ['cluster-cidr', 'service-cluster-ip-range', 'cluster-dns'].flatMap((name) => flags.get(name) ?? []),
    )
    .flatMap(({ name, value = '', field }) => {
      if (!field) return [];
      const use = name === 'cluster-cidr' ? 'pod' : 'service';
      const ranges = readRanges(cluster).filter((range) => range.use === use);
      const cidrs = ranges.map(({ cidr }) => cidr).join();
      const items = value.split(',').map((item) => item.trim());
      if (ranges.length === 0) return [];
      if (name !== 'cluster-dns') {
        const own = items.map(parseCidr);
        const isSame = (index: number): boolean =>
          own[index]?.first === ranges[index].first && own[index]?.last === ranges[index].last;
        if (own.includes(undefined) || (own.length === ranges.length && ranges.every((_, at) => isSame(at)))) return [];
        const message = `--${name} is ${value}, but kubeadm sets up the rest of the cluster for the ${use} range ${cidrs}.`;
        return {
          field,
          message,
          fix: `Remove the flag, and set the cluster's ${use} range.`,
          severity: Severity.WARNING,
        };
      }
      const ip = parseIp(items[0]);
      const reachable = [...ranges, ...LOCAL_RANGES.flatMap((cidr) => parseCidr(cidr) ?? [])];
      if (!ip || reachable.some((range) => rangeHolds(range, ip)) || seen.has(value)) return [];
      seen.add(value);
      const message = `--cluster-dns is ${items[0]}, outside the service range ${cidrs}. Unless a DNS server of your own is there, no Pod resolves a name.`;
      return {
        field,
        message,
        fix: "Remove the flag, since kubeadm gives the kubelet CoreDNS's address.",
        severity: Severity.WARNING,
      };
    });
}
