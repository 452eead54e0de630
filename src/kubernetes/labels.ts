// The labels that Cluster API and its tools act on.

export const CLUSTER_NAME_LABEL = 'cluster.x-k8s.io/cluster-name';
export const DEPLOYMENT_NAME_LABEL = 'cluster.x-k8s.io/deployment-name';
export const CONTROL_PLANE_LABEL = 'cluster.x-k8s.io/control-plane';

/** Makes `clusterctl move` take an object that no Cluster owns. */
export const MOVE_LABEL = 'clusterctl.cluster.x-k8s.io/move';

/** Our annotation on a Cluster that names the address space of its hosts and endpoint. */
export const NETWORK_ANNOTATION = 'cdk8s-preprovisioned/network';

/** Our annotation on a Cluster that names the release of NKP that manages it. */
export const NKP_ANNOTATION = 'cdk8s-preprovisioned/nkp-release';

/** The label by which NKP, and an addon, finds a Cluster. */
export const VENDOR_NAME_LABEL = 'konvoy.d2iq.io/cluster-name';

/** Cluster API copies a Machine's labels under these domains to its Node. The kubelet may not set the first two. */
export const COPIED_TO_NODE =
  /^(node-role\.kubernetes\.io|([^/]+\.)?(node-restriction\.kubernetes\.io|node\.cluster\.x-k8s\.io))\//;

/** The domains of programs that label nodes: the kubelet, node feature discovery, and operators of devices and storage. */
const LABELLERS = `kubernetes.io k8s.io x-k8s.io k8s-sigs.io nvidia.com amd.com intel.com habana.ai mellanox.com xilinx.com
  huawei.com run.ai volcano.sh kubevirt.io katacontainers.io openshift.io d2iq.io nutanix.com cilium.io projectcalico.org
  longhorn.io openebs.io rook.io linbit.com portworx.io min.io mesosphere.com cattle.io kwasm.sh`;

/** The node labels that a program sets, where no pool does. Roles and restricted labels come only from their owner. */
export const SET_BY_OTHERS = new RegExp(
  `^(?!node-role\\.|([^/]*\\.)?node-restriction\\.)(([^/]*\\.)?(${LABELLERS.replaceAll('.', '\\.').replace(/\s+/g, '|')})/|topology\\.[^/]*/|([^/]*\\.)?csi\\.[^/]*/)`,
);

/** The taints that are known to hold Pods back until a node's network, storage or provider is ready. */
export const STARTUP_TAINT =
  /\/agent-not-ready$|^cni\.istio\.io\/not-ready$|^readiness\.k8s\.io\/|^node\.cloudprovider\.kubernetes\.io\/uninitialized$/;

/** The taints that, going by their names, a node starts with, and that a program takes off once it is ready. */
export const PASSING_TAINT = /not-?ready|uninitialized|unavailable|startup|readiness/i;

/** The annotation by which Argo CD orders the objects of one Application. */
export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
