import type { ManifestSet } from '../../../manifests/manifest-set';
import { cnisOf } from '../../../views/addons/cni';
import { type Installed, installed } from '../../../views/addons/installed';
import { stated } from '../../../views/addons/statements';
import { nodeOf } from '../../../views/clusters';
import { nodePrefixFlag, readRanges, USUAL_NODE_PREFIX } from '../../../views/clusters/ranges';
import { type IRule, Severity } from '../../rule';
import { Reading } from '../../settings/reading';
import { violationIn } from '../cluster/kubeadm-faults';

/** The CNIs that always give Pods addresses from the block that Kubernetes assigns to their node. */
const USES_NODE_BLOCKS = new Set(['antrea', 'canal', 'flannel', 'kube-router']);

/** The IPv4 block of each node, and the setting that sizes it. Absent where the CNI may give a node more blocks. */
function nodeBlock(manifests: ManifestSet, on: Installed): { prefix: number; setting: string } | undefined {
  const [own] = stated(on, 'node-prefix');
  if (own) return { prefix: Number(own.text), setting: `${own.addon}'s mask size` };
  const { cluster } = on;
  const usesBlocks =
    stated(on, 'uses-node-blocks').length > 0 ||
    cnisOf(manifests, cluster).every(({ name = '' }) => USES_NODE_BLOCKS.has(name));
  if (!usesBlocks || !readRanges(cluster).some(({ use, family }) => use === 'pod' && family === 4)) return undefined;
  const flag = nodePrefixFlag(cluster, 4, true);
  return {
    prefix: Number(flag?.value ?? USUAL_NODE_PREFIX[4]),
    setting: `the controller manager's ${flag?.name ?? 'node-cidr-mask-size-ipv4'}`,
  };
}

export const tooManyPods: IRule = {
  id: 'too-many-pods',
  severity: Severity.WARNING,
  summary: "A node's block of the pod range has an address for each Pod that `maxPods` allows.",
  check: (manifests) =>
    installed(manifests).flatMap((on) =>
      on.cluster.groups.flatMap((group) => {
        const node = nodeOf(group);
        // The last program is the kubelet of the hosts that join.
        const kubelet = node?.programs.at(-1);
        if (!group.kubeadm || !node || !kubelet) return [];
        const reading = new Reading(node, kubelet);
        const file = reading.kubeletConfig?.sources.get('maxPods');
        const field = kubelet.flags.get('max-pods')?.field ?? (file && `${file.field}.content`);
        const block = field && nodeBlock(manifests, on);
        if (!field || !block) return [];
        const [pods, addresses] = [Number(reading.valueOf('max-pods')), 2 ** (32 - block.prefix)];
        if (!(pods > addresses && addresses >= 1)) return [];
        return violationIn(group.kubeadm, {
          field,
          message: `A node may run ${pods} Pods, but its block of /${block.prefix} has ${addresses} addresses. The scheduler still sends it more Pods, which never start.`,
          fix: `Allow fewer Pods, or set ${block.setting} to ${32 - Math.ceil(Math.log2(pods + 3))} before the cluster is created.`,
        });
      }),
    ),
};
