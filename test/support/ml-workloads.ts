const image = 'registry.example.com/trainer:1';
const containers = (name = 'main') => [{ name, image }];
const template = (name?: string) => ({ spec: { containers: containers(name) } });
const jobs = {
  replicatedJobs: ['node', 'data'].map((name) => ({ name, template: { spec: { template: template(name) } } })),
};
const ray = {
  headGroupSpec: { rayStartParams: { 'num-gpus': '1' }, template: template('head') },
  workerGroupSpecs: [{ groupName: 'gpu', rayStartParams: { 'num-gpus': '1' }, template: template('worker') }],
};
const flow = {
  entrypoint: 'all',
  templates: [
    { name: 'all', dag: { tasks: [{ name: 'a', template: 'train' }] } },
    { name: 'train', container: { image } },
    { name: 'score', script: { image, source: 'true' } },
    { name: 'both', containerSet: { containers: containers('a') } },
  ],
};

/** A pod spec of a sample: its role, its field, and the field of its main container below that. */
type Pod = [role: string | undefined, field: string, container?: string];

const jobPods = (spec: string): Pod[] =>
  ['node', 'data'].map((role, index) => [role, `${spec}.replicatedJobs[${index}].template.spec.template.spec`]);
const rayPods = (spec: string): Pod[] => [
  ['head', `${spec}.headGroupSpec.template.spec`],
  ['gpu', `${spec}.workerGroupSpecs[0].template.spec`],
];
const flowPods = (spec: string): Pod[] => [
  ['train', `${spec}.templates[1]`, 'container'],
  ['score', `${spec}.templates[2]`, 'script'],
  ['both', `${spec}.templates[3]`, 'containerSet.containers[0]'],
];
const replicas = (key: string, ...roles: string[]): [object, Pod[]] => [
  { [key]: Object.fromEntries(roles.map((role) => [role, { template: template() }])) },
  roles.map((role) => [role, `spec.${key}.${role}.template.spec`]),
];

/** A small object of each kind, by the file of its CRD. Its pod specs are spelt out here, apart from the table. */
const SAMPLES: Record<string, [type: string, spec: object, pods: Pod[]]> = {
  'jobset/jobsets': ['jobset.x-k8s.io/v1alpha2 JobSet', jobs, jobPods('spec')],
  'lws/leaderworkersets': [
    'leaderworkerset.x-k8s.io/v1 LeaderWorkerSet',
    { leaderWorkerTemplate: { leaderTemplate: template(), workerTemplate: template() } },
    ['leader', 'worker'].map((role) => [role, `spec.leaderWorkerTemplate.${role}Template.spec`]),
  ],
  'kuberay/rayclusters': ['ray.io/v1 RayCluster', ray, rayPods('spec')],
  'kuberay/rayjobs': [
    'ray.io/v1 RayJob',
    { rayClusterSpec: ray, submitterPodTemplate: template() },
    [...rayPods('spec.rayClusterSpec'), ['submitter', 'spec.submitterPodTemplate.spec']],
  ],
  'kuberay/rayservices': ['ray.io/v1 RayService', { rayClusterConfig: ray }, rayPods('spec.rayClusterConfig')],
  'training-operator/pytorchjobs': [
    'kubeflow.org/v1 PyTorchJob',
    ...replicas('pytorchReplicaSpecs', 'Master', 'Worker'),
  ],
  'training-operator/mpijobs': ['kubeflow.org/v1 MPIJob', ...replicas('mpiReplicaSpecs', 'Launcher', 'Worker')],
  'mpi-operator/mpijobs': ['kubeflow.org/v2beta1 MPIJob', ...replicas('mpiReplicaSpecs', 'Launcher', 'Worker')],
  'trainer/trainingruntimes': [
    'trainer.kubeflow.org/v1alpha1 TrainingRuntime',
    { template: { spec: jobs } },
    jobPods('spec.template.spec'),
  ],
  'trainer/clustertrainingruntimes': [
    'trainer.kubeflow.org/v1alpha1 ClusterTrainingRuntime',
    { template: { spec: jobs } },
    jobPods('spec.template.spec'),
  ],
  'kserve/inferenceservices': [
    'serving.kserve.io/v1beta1 InferenceService',
    {
      predictor: { model: { modelFormat: { name: 'huggingface' } }, workerSpec: { containers: containers() } },
      canary: [{ trafficPercent: 10, predictor: { name: 'next', sklearn: { name: 'kserve-container' } } }],
      transformer: { containers: containers() },
      explainer: { art: { type: 'SquareAttack' } },
    },
    [
      ['predictor', 'spec.predictor', 'model'],
      ['workerSpec', 'spec.predictor.workerSpec'],
      ['predictor', 'spec.canary[0].predictor', 'sklearn'],
      ['transformer', 'spec.transformer'],
      ['explainer', 'spec.explainer', 'art'],
    ],
  ],
  'volcano/jobs': [
    'batch.volcano.sh/v1alpha1 Job',
    { tasks: ['ps', 'worker'].map((name) => ({ name, template: template() })) },
    ['ps', 'worker'].map((role, index) => [role, `spec.tasks[${index}].template.spec`]),
  ],
  'argo-rollouts/rollouts': [
    'argoproj.io/v1alpha1 Rollout',
    { template: template() },
    [[undefined, 'spec.template.spec']],
  ],
  'argo-workflows/workflows': ['argoproj.io/v1alpha1 Workflow', flow, flowPods('spec')],
  'argo-workflows/workflowtemplates': ['argoproj.io/v1alpha1 WorkflowTemplate', flow, flowPods('spec')],
  'argo-workflows/clusterworkflowtemplates': ['argoproj.io/v1alpha1 ClusterWorkflowTemplate', flow, flowPods('spec')],
  'argo-workflows/cronworkflows': [
    'argoproj.io/v1alpha1 CronWorkflow',
    { schedules: ['0 3 * * *'], workflowSpec: flow },
    flowPods('spec.workflowSpec'),
  ],
};

export const ML_WORKLOADS = Object.entries(SAMPLES).map(([crd, [type, spec, pods]]) => {
  const [apiVersion, kind] = type.split(' ');
  return {
    crd,
    props: { apiVersion, kind, metadata: { name: 'train' }, spec },
    pods: pods.map(([role, field, container = 'containers[0]']) => ({ role, field, container })),
  };
});

/** A copy of the first sample of a kind. */
export function mlWorkload(kind: string): any {
  return JSON.parse(JSON.stringify(ML_WORKLOADS.find(({ props }) => props.kind === kind)!.props));
}
