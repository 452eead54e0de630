// `olm` is a release as `Target.olm` holds it, such as `openshift-4.18+preview`.

const KUBERNETES_VERSIONS: Readonly<Record<string, string>> = {
  '4.17': '1.30',
  '4.18': '1.31',
  '4.19': '1.32',
  '4.20': '1.33',
  '4.21': '1.34',
  '4.22': '1.35',
  '4.23': '1.36',
  '5.0': '1.36',
};

/** The Kubernetes minor of a known OpenShift release. */
export function impliedKubernetesVersion(olm = ''): string | undefined {
  return KUBERNETES_VERSIONS[/^openshift-(\d+\.\d+)/.exec(olm)?.[1] ?? ''];
}

/** What follows `openshift-` in the namespaces that every self-managed cluster has, with the default capabilities. */
const OWN_NAMESPACES = [
  '(apiserver|authentication|cloud-controller-manager|config|console|controller-manager|dns|etcd|ingress)(-operator)?',
  '(kube-(apiserver|controller-manager|scheduler|storage-version-migrator)|service-ca)(-operator)?',
  '(cloud-credential|cluster-(node-tuning|olm|samples|storage)|machine-config|network)-operator',
  '((cloud-platform|kni|nutanix|openstack|ovirt|vsphere)-)?infra',
  'catalogd|cloud-network-config-controller|cluster-(csi-drivers|machine-approver|version)|config-managed',
  'console-user-settings|host-network|image-registry|ingress-canary|insights|machine-api|marketplace|monitoring',
  'multus|network-(console|diagnostics|node-identity)|node|oauth-apiserver|operator-(controller|lifecycle-manager)',
  'operators|ovn-kubernetes|route-controller-manager|user-workload-monitoring',
];

/** An operator's namespace, such as `openshift-adp`, has the same prefix and is no part of OpenShift. */
export const OPENSHIFT_NAMESPACE = new RegExp(`^openshift(-(${OWN_NAMESPACES.join('|')}))?$`);

/** Whether a namespace is OpenShift's own. The name decides, unless the cluster is known to be something else. */
export function isOpenShiftNamespace(name: string, olm: string | undefined): boolean {
  return name.startsWith('openshift') && !olm?.startsWith('upstream') && OPENSHIFT_NAMESPACE.test(name);
}
