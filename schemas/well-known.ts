import type { KindNames } from './api';

function kinds(namespaced: string, clusterScoped = ''): KindNames[] {
  const named = (names: string, inNamespace: boolean): KindNames[] =>
    (names.match(/\S+/g) ?? []).map((kind) => ({ kind, plural: pluralOf(kind), namespaced: inNamespace }));
  return [...named(namespaced, true), ...named(clusterScoped, false)];
}

/** The plural that Kubernetes' conventions give a kind. A CRD can choose another. */
export function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  if (word === 'endpoints') return word;
  if (/(s|x|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

/** Kinds that kube-apiserver serves itself, by group, whether or not they have a schema here. */
export const BUILT_IN_KINDS: Readonly<Record<string, readonly KindNames[]>> = {
  '': kinds(
    `ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota
     Secret Service ServiceAccount`,
    'Namespace Node PersistentVolume',
  ),
  'admissionregistration.k8s.io': kinds(
    '',
    `MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration ValidatingAdmissionPolicy
     ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`,
  ),
  'apiextensions.k8s.io': kinds('', 'CustomResourceDefinition'),
  'apiregistration.k8s.io': kinds('', 'APIService'),
  apps: kinds('ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet'),
  autoscaling: kinds('HorizontalPodAutoscaler'),
  batch: kinds('CronJob Job'),
  'certificates.k8s.io': kinds('', 'CertificateSigningRequest ClusterTrustBundle'),
  'coordination.k8s.io': kinds('Lease'),
  'discovery.k8s.io': kinds('EndpointSlice'),
  'flowcontrol.apiserver.k8s.io': kinds('', 'FlowSchema PriorityLevelConfiguration'),
  'networking.k8s.io': kinds('Ingress NetworkPolicy', 'IngressClass IPAddress ServiceCIDR'),
  'node.k8s.io': kinds('', 'RuntimeClass'),
  policy: kinds('PodDisruptionBudget'),
  'rbac.authorization.k8s.io': kinds('Role RoleBinding', 'ClusterRole ClusterRoleBinding'),
  'scheduling.k8s.io': kinds('', 'PriorityClass'),
  'storage.k8s.io': kinds(
    'CSIStorageCapacity',
    'CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass',
  ),
};

/** Custom kinds that bundles and trees often hold without their CRDs, by group. */
export const COMMON_CUSTOM_KINDS: Readonly<Record<string, readonly KindNames[]>> = {
  'autoscaling.k8s.io': kinds('VerticalPodAutoscaler'),
  'bitnami.com': kinds('SealedSecret'),
  'bootstrap.cluster.x-k8s.io': kinds('KubeadmConfig'),
  'cert-manager.io': kinds('Certificate Issuer', 'ClusterIssuer'),
  'cluster.x-k8s.io': kinds('Machine MachineSet'),
  'console.openshift.io': kinds('', 'ConsoleCLIDownload ConsoleLink ConsolePlugin ConsoleQuickStart ConsoleYAMLSample'),
  'external-secrets.io': kinds('ExternalSecret SecretStore', 'ClusterSecretStore'),
  'monitoring.coreos.com': kinds('PodMonitor PrometheusRule ServiceMonitor'),
};
