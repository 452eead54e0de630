import type { Release } from './releases';

/** What a bundle may hold beside its CSV. OLM goes by the kind alone, whatever the group. */
const MOVED: ReadonlySet<string> = new Set([
  'ConfigMap',
  'NetworkPolicy',
  'PodDisruptionBudget',
  'PodMonitor',
  'PrometheusRule',
  'Role',
  'RoleBinding',
  'Secret',
  'Service',
  'ServiceAccount',
  'ServiceMonitor',
]);

const LEFT_AS_WRITTEN: ReadonlySet<string> = new Set([
  'ClusterRole',
  'ClusterRoleBinding',
  'ConsoleCLIDownload',
  'ConsoleLink',
  'ConsolePlugin',
  'ConsoleQuickStart',
  'ConsoleYAMLSample',
  'CustomResourceDefinition',
  'PriorityClass',
  'VerticalPodAutoscaler',
]);

/** Whether OLM puts objects of a kind into the install namespace, whatever they say. */
export function movesIntoNamespace(kind: string): boolean {
  return MOVED.has(kind);
}

export function supportsKind({ minor, distribution }: Release, kind: string): boolean {
  if (kind === 'NetworkPolicy') return minor >= (distribution === 'openshift' ? 0 : 3);
  if (kind === 'ConsolePlugin') return minor >= 3;
  if (kind === 'PodMonitor') return minor >= 6;
  return MOVED.has(kind) || LEFT_AS_WRITTEN.has(kind);
}
