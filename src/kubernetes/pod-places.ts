// Where each workload kind keeps its pod specs. `podsOf` reads an object by this table.
import type { GroupKind } from './kinds';

/** One place in a kind that describes Pods. In a field, `[]` is each item of a list and `.*` each value of a map. */
export interface PodPlace {
  /** The field of the pod spec. */
  readonly field: string;
  /** What users call these Pods. By default the name or key of the last item on the way. */
  readonly role?: string;
  /** The role whose Pods are made from this spec too, when it has none of its own. */
  readonly standsInFor?: string;
  /** The fields that hold containers besides `containers[]`, each with the name that the controller gives one. */
  readonly containers?: Readonly<Record<string, string>>;
  /** Whether the place describes no Pod unless it has a container. */
  readonly needsContainer?: true;
  /** The objects whose settings apply where the pod spec has none of that name. The nearest is first. */
  readonly inherits?: readonly string[];
  /** The fields whose product is the number of Pods. They start at the last item on the way, or else at the object. */
  readonly count?: readonly string[];
  /** Whether the controller completes the spec from elsewhere, so that it may lack an image, a volume or a container. */
  readonly isPartial?: true;
  /** Whether the webhook of a custom kind refuses an edit to the pod spec. */
  readonly isFixed?: true;
}

/** Where most workloads, custom ones included, keep the spec of their Pods. */
export const USUAL_POD_SPEC = 'spec.template.spec';

const REPLICATED: readonly PodPlace[] = [{ field: USUAL_POD_SPEC, count: ['spec.replicas'] }];

const jobSet = (spec: string): PodPlace => ({
  field: `${spec}.replicatedJobs[].template.spec.template.spec`,
  count: ['replicas', 'template.spec.parallelism'],
});

const ray = (spec: string): PodPlace[] => [
  { field: `${spec}.headGroupSpec.template.spec`, role: 'head' },
  { field: `${spec}.workerGroupSpecs[].template.spec`, count: ['replicas', 'numOfHosts'] },
];

const kubeflow = (framework: string): PodPlace[] => [
  { field: `spec.${framework}ReplicaSpecs.*.template.spec`, count: ['replicas'] },
];

const MODEL_SERVERS = 'model huggingface lightgbm onnx paddle pmml pytorch sklearn tensorflow triton xgboost';

function kserve(field: string, role: string, servers = ''): PodPlace {
  const containers = Object.fromEntries((servers.match(/\S+/g) ?? []).map((each) => [each, 'kserve-container']));
  return { field, role, containers, isPartial: true };
}

const argo = (spec: string): PodPlace[] =>
  ['', '.steps[][].inline', '.dag.tasks[].inline'].map((inline) => ({
    field: `${spec}.templates[]${inline}`,
    containers: { container: 'main', script: 'main', 'containerSet.containers[]': '', 'sidecars[]': '' },
    needsContainer: true,
    inherits: [`${spec}.templateDefaults`, spec],
    isPartial: true,
  }));

const TRAINING_RUNTIME: readonly PodPlace[] = [{ ...jobSet(USUAL_POD_SPEC), isPartial: true }];

export const POD_PLACES: ReadonlyMap<GroupKind, readonly PodPlace[]> = new Map(
  Object.entries<readonly PodPlace[]>({
    'CronJob.batch': [{ field: `spec.jobTemplate.${USUAL_POD_SPEC}`, count: ['spec.jobTemplate.spec.parallelism'] }],
    'DaemonSet.apps': [{ field: USUAL_POD_SPEC }],
    'Deployment.apps': REPLICATED,
    'Job.batch': [{ field: USUAL_POD_SPEC, count: ['spec.parallelism'] }],
    Pod: [{ field: 'spec' }],
    PodTemplate: [{ field: 'template.spec' }],
    'ReplicaSet.apps': REPLICATED,
    ReplicationController: REPLICATED,
    'StatefulSet.apps': REPLICATED,

    'JobSet.jobset.x-k8s.io': [{ ...jobSet('spec'), isFixed: true }],
    'Job.batch.volcano.sh': [{ field: 'spec.tasks[].template.spec', count: ['replicas'], isFixed: true }],
    'LeaderWorkerSet.leaderworkerset.x-k8s.io': [
      { field: 'spec.leaderWorkerTemplate.leaderTemplate.spec', role: 'leader', count: ['spec.replicas'] },
      {
        field: 'spec.leaderWorkerTemplate.workerTemplate.spec',
        role: 'worker',
        standsInFor: 'leader',
        count: ['spec.replicas'],
      },
    ],

    'RayCluster.ray.io': ray('spec'),
    'RayJob.ray.io': [...ray('spec.rayClusterSpec'), { field: 'spec.submitterPodTemplate.spec', role: 'submitter' }],
    'RayService.ray.io': ray('spec.rayClusterConfig'),

    'JAXJob.kubeflow.org': kubeflow('jax'),
    'MPIJob.kubeflow.org': kubeflow('mpi'),
    'PaddleJob.kubeflow.org': kubeflow('paddle'),
    'PyTorchJob.kubeflow.org': kubeflow('pytorch'),
    'TFJob.kubeflow.org': kubeflow('tf'),
    'XGBoostJob.kubeflow.org': kubeflow('xgb'),
    'ClusterTrainingRuntime.trainer.kubeflow.org': TRAINING_RUNTIME,
    'TrainingRuntime.trainer.kubeflow.org': TRAINING_RUNTIME,

    'InferenceService.serving.kserve.io': [
      kserve('spec.predictor', 'predictor', MODEL_SERVERS),
      kserve('spec.predictor.workerSpec', 'workerSpec'),
      kserve('spec.canary[].predictor', 'predictor', MODEL_SERVERS),
      kserve('spec.canary[].predictor.workerSpec', 'workerSpec'),
      kserve('spec.transformer', 'transformer'),
      kserve('spec.explainer', 'explainer', 'art'),
    ],

    'Rollout.argoproj.io': [{ ...REPLICATED[0], needsContainer: true }],
    'ClusterWorkflowTemplate.argoproj.io': argo('spec'),
    'CronWorkflow.argoproj.io': argo('spec.workflowSpec'),
    'Workflow.argoproj.io': argo('spec'),
    'WorkflowTemplate.argoproj.io': argo('spec'),
  }),
);

/** The kinds that can take their pod specs from another object, with the field that names it. */
export const PODS_FROM: ReadonlyMap<GroupKind, { readonly field: string; readonly kind: string }> = new Map([
  ['TrainJob.trainer.kubeflow.org', { field: 'spec.runtimeRef', kind: 'TrainingRuntime or ClusterTrainingRuntime' }],
  ['RayJob.ray.io', { field: 'spec.clusterSelector', kind: 'RayCluster' }],
  ['Rollout.argoproj.io', { field: 'spec.workloadRef', kind: 'Deployment' }],
  ['Workflow.argoproj.io', { field: 'spec.workflowTemplateRef', kind: 'WorkflowTemplate' }],
  ['CronWorkflow.argoproj.io', { field: 'spec.workflowSpec.workflowTemplateRef', kind: 'WorkflowTemplate' }],
]);

/** The cluster-scoped kinds of the table. Their Pods run in the namespace of whatever uses them. */
export const WITHOUT_NAMESPACE: ReadonlySet<GroupKind> = new Set([
  'ClusterTrainingRuntime.trainer.kubeflow.org',
  'ClusterWorkflowTemplate.argoproj.io',
]);

/** The fields of a place that hold containers, init containers first. */
export function containerFields({ containers = {} }: PodPlace): string[] {
  return ['initContainers[]', 'containers[]', ...Object.keys(containers)];
}
