import { ApiObject, type ResolutionContext } from 'cdk8s';
import * as plus from 'cdk8s-plus-33';
import {
  AddonChart,
  type AttachOptions,
  Checks,
  DeviceClass,
  ExistingCluster,
  FleetApp,
  NodeFile,
  ResourceClaim,
  ResourceClaimTemplate,
  TaintEffect,
  type WorkerPoolOptions,
} from '../../src';
import { valueAt } from '../../src/support/fields';
import { newPod, oneGpu, podSpec } from '../support/devices';
import { ML_WORKLOADS, mlWorkload } from '../support/ml-workloads';
import { edited, verdicts } from '../support/plan';
import { hosts, newStack } from '../support/stack';

const GPU_POOL = { nodeLabels: { accelerator: 'a100' }, taints: [{ key: 'example.com/gpu', value: 'yes' }] };
const TOLERATION = { key: 'example.com/gpu', operator: 'Equal', value: 'yes', effect: 'NoSchedule' };
const OTHER_RULES = ['no-cni', 'no-spare-host'];

function site(gpu: Partial<WorkerPoolOptions> = GPU_POOL, app = new FleetApp()) {
  const stack = newStack({}, app);
  const general = stack.addWorkerPool('general', { hosts: hosts(21), nodeLabels: { tier: 'general' } });
  const pool = stack.addWorkerPool('gpu', { hosts: hosts(41), ...gpu });
  const template = new ResourceClaimTemplate(stack.workload, 'gpu', oneGpu);
  const add = (props: any) => new ApiObject(stack.workload, `w${stack.workload.node.children.length}`, props);
  const found = () =>
    Checks.of(stack)
      .run()
      .filter(({ rule }) => !OTHER_RULES.includes(rule))
      .map(({ rule, field, message }) => `${rule} ${field ?? ''}: ${message}`);
  return { stack, general, pool, template, add, found };
}

function attached(props: any, options?: AttachOptions) {
  const { template, add, found } = site();
  const workload = add(props);
  template.attachTo(workload, options);
  return { json: workload.toJson(), found: found() };
}

const only = (pattern: RegExp) => [expect.stringMatching(pattern)];
const custom = (spec: object, metadata = {}) => ({ apiVersion: 'example.com/v1', kind: 'Run', metadata, spec });

describe('attachTo', () => {
  test('and attract reach every pod spec of every kind, with no finding', () => {
    const { pool, template, add, found } = site();
    for (const [index, { props, pods }] of ML_WORKLOADS.entries()) {
      const workload = add({ ...props, metadata: { name: `w${index}` } });
      template.attachTo(workload);
      pool.attract(workload);
      const json = workload.toJson();
      expect(JSON.stringify(json).match(/"resourceClaims"/g)).toHaveLength(pods.length);
      for (const { field, container } of pods) {
        expect(valueAt(json, `${field}.${container}.resources.claims`)).toEqual([{ name: 'gpu' }]);
        expect(valueAt(json, field)).toMatchObject({
          resourceClaims: [{ name: 'gpu', resourceClaimTemplateName: template.name }],
          nodeSelector: GPU_POOL.nodeLabels,
          tolerations: [TOLERATION],
        });
      }
    }
    expect(found()).toEqual([]);
  });

  test('reaches only the role that is named', () => {
    const { template, add } = site();
    for (const { props, pods } of ML_WORKLOADS.filter((each) => each.pods.length > 1)) {
      const workload = add(props);
      template.attachTo(workload, { roles: [pods[1].role!] });
      const json = workload.toJson();
      expect(pods.filter(({ field }) => valueAt(json, `${field}.resourceClaims`))).toEqual([pods[1]]);
    }
  });

  test('gives no claim to a Pod without the container, and knows the names that controllers give', () => {
    const ray = attached(mlWorkload('RayCluster'), { containers: ['worker'] }).json.spec;
    expect(ray.headGroupSpec.template.spec.resourceClaims).toBeUndefined();
    for (const name of ['model', 'kserve-container']) {
      const { spec } = attached(mlWorkload('InferenceService'), { containers: [name] }).json;
      expect([spec.predictor.model.resources.claims.length, spec.transformer.resourceClaims]).toEqual([1, undefined]);
    }
  });

  test('with no containers gives the claim to the Pod alone, which is no warning', () => {
    const { json, found } = attached({ apiVersion: 'v1', kind: 'Pod', spec: podSpec('main') }, { containers: [] });
    expect([json.spec.resourceClaims.length, json.spec.containers, found]).toEqual([1, podSpec('main').containers, []]);
  });

  test('takes podSpecPaths through lists and maps', () => {
    const spec = { stages: [{ name: 'fit', pod: podSpec('a') }], sides: { 'a.b': podSpec('b'), c: podSpec('c') } };
    const podSpecPaths = ['spec.stages[].pod', 'spec.sides.*'];
    const { json, found } = attached(custom(spec), { podSpecPaths, roles: ['fit', 'a.b'] });
    const pods = [json.spec.stages[0].pod, json.spec.sides['a.b'], json.spec.sides.c];
    expect([pods.map((each) => each.resourceClaims?.length), found]).toEqual([[1, 1, undefined], []]);
  });

  test("keeps what an Argo template inherits, since its own settings replace the workflow's", () => {
    const { stack, pool, template, add, found } = site();
    new ResourceClaim(stack.workload, 'net', oneGpu);
    const props = mlWorkload('Workflow');
    Object.assign(props.spec, {
      resourceClaims: [{ name: 'net', resourceClaimName: 'net' }],
      nodeSelector: { 'kubernetes.io/os': 'linux' },
    });
    for (const each of [props.spec.templates[1].container, props.spec.templates[2].script]) {
      each.resources = { claims: [{ name: 'net' }] };
      each.envFrom = [{ secretRef: { name: '{{inputs.parameters.secret}}' } }];
    }
    const workload = add(props);
    template.attachTo(workload, { roles: ['train'] });
    pool.attract(workload, { roles: ['train'] });
    expect(workload.toJson().spec.templates[1]).toMatchObject({
      resourceClaims: [{ name: 'net' }, { name: 'gpu' }],
      nodeSelector: { 'kubernetes.io/os': 'linux', accelerator: 'a100' },
    });
    expect(found()).toEqual([]);
  });

  const usual = { template: { spec: podSpec('main') } };
  const kind = (name: string, spec: object) => ({ ...mlWorkload(name), spec });
  const trainJob = { ...kind('TrainingRuntime', { runtimeRef: { name: 'torch' } }), kind: 'TrainJob' };
  test.each<[RegExp, object, AttachOptions?]>([
    [/spec.runtimeRef: .* described by the TrainingRuntime or ClusterTrainingRuntime/, trainJob],
    [/described by the Deployment/, kind('Rollout', { workloadRef: { name: 'a' } })],
    [/has no role worker/, mlWorkload('PyTorchJob'), { roles: ['worker'] }],
    [/no container head in those roles/, mlWorkload('RayCluster'), { roles: ['gpu'], containers: ['head'] }],
    [
      /one template/,
      kind('LeaderWorkerSet', { leaderWorkerTemplate: { workerTemplate: usual.template } }),
      { roles: ['worker'] },
    ],
    [
      /no containers at spec.predictor.workerSpec/,
      kind('InferenceService', { predictor: { model: {}, workerSpec: {} } }),
    ],
    [/no containers at spec.template\./, custom(usual), { podSpecPaths: ['spec.template.spec', 'spec.template'] }],
    [/has no request card/, custom(usual), { requests: ['card'] }],
    [/not in the namespace other/, custom(usual, { namespace: 'other' })],
  ])('reports %s', (pattern, props, options = {}) => {
    expect(attached(props, options).found).toEqual(only(pattern));
  });
});

describe('the claim rules', () => {
  test('reach the Pods of a map of roles, and count those of each role', () => {
    const { stack, add, found } = site();
    const props = mlWorkload('PyTorchJob');
    const { Master, Worker } = props.spec.pytorchReplicaSpecs;
    Master.template.spec.containers[0].resources = { claims: [{ name: 'absent' }] };
    Worker.replicas = 300;
    new ResourceClaim(stack.workload, 'shared', oneGpu).attachTo(add(props), { roles: ['Worker'] });
    expect(found()).toEqual([
      expect.stringMatching(/^invalid-pod-claim spec.pytorchReplicaSpecs.Master.template.spec.containers\[0\]/),
      expect.stringMatching(/^overshared-claim spec.pytorchReplicaSpecs.Worker.* of these 300 Pods/),
    ]);
  });

  test('say when Ray is not told of claimed GPUs, and not for other devices', () => {
    const uncounted = (className: string, group: object = {}) => {
      const { stack, add, found } = site();
      const props = mlWorkload('RayService');
      Object.assign(props.spec.rayClusterConfig.workerGroupSpecs[0], { rayStartParams: {} }, group);
      const requests = [{ name: 'a', deviceClass: DeviceClass.fromName(className) }];
      new ResourceClaimTemplate(stack.workload, 'device', { requests }).attachTo(add(props));
      return found();
    };
    expect(uncounted('mig.nvidia.com')).toEqual(only(/^uncounted-gpus .*workerGroupSpecs\[0\].rayStartParams: /));
    expect(uncounted('gpu.nvidia.com', { resources: { GPU: '1' } })).toEqual([]);
    expect(uncounted('nic.example.com')).toEqual([]);
  });

  test.each(['TrainingRuntime', 'ClusterTrainingRuntime'])('judge a TrainJob by its %s', (kind) => {
    const { template, add, found } = site();
    const runtime = mlWorkload(kind);
    runtime.spec.mlPolicy = { torch: {} };
    template.attachTo(add(runtime), { roles: ['node'] });
    [{}, { numProcPerNode: 2 }, { resourcesPerNode: { limits: { cpu: 1 } } }].forEach((trainer, index) => {
      const spec = { runtimeRef: { kind, name: 'train' }, trainer };
      add({ ...runtime, kind: 'TrainJob', metadata: { name: `job-${index}` }, spec });
    });
    expect(found().map((each) => each.split(':')[0])).toEqual([
      'uncounted-gpus spec.trainer.numProcPerNode',
      'unused-pod-claim spec.trainer.resourcesPerNode',
    ]);
  });
});

test('plan reads the containers of the table, and knows which kinds refuse a new template', () => {
  const planned = (kind: string, field: string, change: object) => {
    const before = [mlWorkload(kind)];
    return verdicts(
      before,
      edited(before, kind, (json) => Object.assign(valueAt(json, field) as object, change)),
    );
  };
  const image = { image: 'registry.example.com/trainer:2' };
  expect(planned('Workflow', 'spec.templates[1].container', image)).toEqual(['safe Workflow']);
  expect(planned('Job', 'spec.tasks[0].template.spec.containers[0]', image)).toEqual(['rejected Job']);
  expect(planned('InferenceService', 'spec.predictor.model', { securityContext: { privileged: true } })).toEqual(
    only(/host-access/),
  );
});

describe('attract', () => {
  const required = (...nodeSelectorTerms: object[]) => ({
    affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
  });
  const term = (key: string, operator: string, ...values: string[]) => ({
    matchExpressions: [{ key, operator, values }],
  });

  test('gives a cdk8s-plus workload the labels and taints that the pool has at synthesis, once', () => {
    const { stack, pool, found } = site({});
    const server = new plus.Deployment(stack.workload, 'server', { containers: [{ image: 'server' }] });
    pool.attract(server);
    pool.attract(server);
    pool.configure({ ...GPU_POOL, taints: [...GPU_POOL.taints, { key: 'costly', effect: TaintEffect.NO_EXECUTE }] });
    expect(ApiObject.of(server).toJson().spec.template.spec).toMatchObject({
      nodeSelector: GPU_POOL.nodeLabels,
      tolerations: [TOLERATION, { key: 'costly', operator: 'Exists', effect: 'NoExecute' }],
    });
    expect(found()).toEqual([]);
  });

  test("and attachTo write what the app's resolvers make of each value, as do files in base64", () => {
    const resolve = (context: ResolutionContext) => {
      if (typeof context.value === 'string' && context.value.includes('{{site}}'))
        context.replaceValue(context.value.replace('{{site}}', 'north'));
    };
    const files = [NodeFile.fromText('/etc/site', '{{site}} {{ other }}')];
    const { stack, pool, add, found } = site(
      { nodeLabels: { site: '{{site}}' }, taints: [{ key: 'site', value: '{{site}}' }] },
      new FleetApp({ resolvers: [{ resolve }] }),
    );
    stack.configure({ files });
    const containers = [{ name: '{{site}}', image: 'a' }];
    const pod = add({ apiVersion: 'v1', kind: 'Pod', spec: { nodeSelector: { site: 'north' }, containers } });
    pool.attract(pod);
    new ResourceClaim(stack.workload, 'claim', {
      metadata: { name: 'at-{{site}}' },
      requests: [{ ...oneGpu.requests[0], name: '{{site}}' }],
    }).attachTo(pod, { containers: ['{{site}}'], requests: ['{{site}}'] });
    expect(pod.toJson().spec).toMatchObject({
      nodeSelector: { site: 'north' },
      tolerations: [{ key: 'site', value: 'north' }],
      resourceClaims: [{ name: 'at-north', resourceClaimName: 'at-north' }],
      containers: [{ resources: { claims: [{ name: 'at-north', request: 'north' }] } }],
    });
    for (const object of [pool.bootstrapTemplate, stack.controlPlane.kubeadmControlPlane])
      expect(JSON.stringify(object.toJson())).toContain(btoa('north {{ other }}'));
    expect(found()).toEqual([]);
  });

  test('lets only a DaemonSet start before its node is ready', () => {
    const taints = [...GPU_POOL.taints, { key: 'node.cilium.io/agent-not-ready', effect: TaintEffect.NO_EXECUTE }];
    const { pool, add } = site({ ...GPU_POOL, taints });
    const tolerated = ['Deployment', 'DaemonSet'].map((kind) => {
      const workload = add({ apiVersion: 'apps/v1', kind, spec: { template: { spec: { containers: [{}] } } } });
      pool.attract(workload);
      return workload.toJson().spec.template.spec.tolerations.map(({ key }: any) => key);
    });
    expect(tolerated).toEqual([['example.com/gpu'], taints.map(({ key }) => key)]);
  });

  test("is not needed for a label that a vendor's program sets", () => {
    const { add, found } = site();
    for (const key of ['directpv.min.io/node', 'konvoy.mesosphere.com/gpu-provider', 'kwasm.sh/kwasm-provisioned'])
      add({
        apiVersion: 'v1',
        kind: 'Pod',
        spec: { nodeSelector: { [key]: 'a' }, containers: [{ name: 'a', image: 'a' }] },
      });
    expect(found()).toEqual([]);
  });

  test('sends the roles of one workload to two pools, but not one role', () => {
    const { general, pool, add, found } = site();
    const ray = add(mlWorkload('RayCluster'));
    general.attract(ray, { roles: ['head'] });
    pool.attract(ray, { roles: ['gpu'] });
    expect(found()).toEqual([]);
    pool.attract(ray);
    expect(found()).toEqual(only(/^invalid-prop spec.headGroupSpec.* so does general/));
  });

  test.each<[RegExp, object, object]>([
    [/no label to select it by/, {}, {}],
    [/spec.nodeSelector.accelerator: .* rules out/, GPU_POOL, { nodeSelector: { accelerator: 'h100' } }],
    [/nodeSelectorTerms.* rules out/, GPU_POOL, required(term('accelerator', 'DoesNotExist'))],
  ])('reports %s', (pattern, options, spec) => {
    const { stack, pool, found } = site(options);
    pool.attract(newPod(stack.workload, 'pod', { ...podSpec('main'), ...spec }));
    expect(found().filter((each) => each.startsWith('invalid-prop'))).toEqual(only(pattern));
  });

  test('reports a workload of another cluster, on which no selector is judged', () => {
    const { stack, pool, found } = site();
    const lab = new ExistingCluster(stack.node.root as FleetApp, 'lab');
    pool.attract(newPod(lab, 'pod', { ...podSpec('main'), nodeSelector: { unknown: 'yes' } }));
    expect(found()).toEqual(only(/goes to the cluster prod, and the workload to lab/));
  });

  test("refuses a workload in an addon, where a claim's wrong container stops the synthesis", () => {
    const { stack, pool, found } = site();
    const chart = new AddonChart('driver');
    const pod = newPod(chart, 'pod');
    expect(() => pool.attract(pod)).toThrow('driver/pod: attract cannot reach into an AddonChart');
    new ResourceClaim(chart, 'gpu', oneGpu).attachTo(pod, { containers: ['mian'] });
    expect(() => (stack.addAddon('driver', { charts: [chart] }), found())).toThrow('it has no container mian');
  });

  test('no-pool-fits warns of the workloads that can run nowhere, and of no other', () => {
    const { stack, add } = site({
      nodeLabels: { accelerator: 'a100', cards: '8', 'node-role.kubernetes.io/gpu': '' },
      taints: [...GPU_POOL.taints, { key: 'node.cilium.io/agent-not-ready' }],
      postKubeadmCommands: ['label-node rack=r1'],
    });
    const on = (nodeSelector: object, tolerations: object[] = [TOLERATION]) => ({ nodeSelector, tolerations });
    const master = 'node-role.kubernetes.io/control-plane';
    const pods: Record<string, object> = {
      plain: {},
      role: on({ 'node-role.kubernetes.io/gpu': '' }),
      discovered: on({ 'feature.node.kubernetes.io/pci-10de.present': 'true', 'nvidia.com/gpu.product': 'A' }, []),
      scripted: on({ rack: 'r1' }),
      master: on({ [master]: '' }, [{ key: master, operator: 'Exists' }]),
      more: { ...on({}), ...required(term('tier', 'In', 'none'), term('cards', 'Gt', '4')) },
      sandboxed: { ...on({ accelerator: 'a100' }, []), runtimeClassName: 'kata' },
      'bad-value': on({ accelerator: 'h100' }),
      'bad-key': on({ acelerator: 'a100' }),
      'bad-role': on({ 'node-role.kubernetes.io/worker': '' }),
      'bad-pair': on({ accelerator: 'a100', tier: 'general' }),
      'bad-taint': on({ accelerator: 'a100', 'nvidia.com/gpu.present': 'true' }, []),
      'bad-master': on({ [master]: '' }),
      'bad-fewer': { ...on({}), ...required(term('cards', 'Lt', '4')) },
    };
    for (const [name, spec] of Object.entries(pods)) newPod(stack.workload, name, { ...podSpec('main'), ...spec });
    for (const [name, spec] of Object.entries({ idle: pods['bad-value'], 'bad-daemon': pods['bad-taint'] })) {
      const template = { spec: { ...podSpec('main'), ...spec } };
      add({ apiVersion: 'apps/v1', kind: 'DaemonSet', metadata: { name }, spec: { template } });
    }
    const warned = Checks.of(stack)
      .run()
      .filter(({ rule }) => rule === 'no-pool-fits');
    const bad = [...Object.keys(pods).filter((name) => name.startsWith('bad-')), 'bad-daemon'];
    expect(warned.map(({ object }) => object.name).sort()).toEqual(bad.sort());
    expect(warned.map(({ message }) => message)).toContain(
      'No pool of prod has accelerator=h100, so its Pods stay Pending. prod-gpu has accelerator=a100.',
    );
  });

  test("no-pool-fits reads a kubelet's taint flag, and the workloads of addons", () => {
    const { stack } = site({ ...GPU_POOL, taints: [], kubeletArgs: { 'register-with-taints': 'team=ml:NoSchedule' } });
    const chart = new AddonChart('tools');
    const selecting = { ...podSpec('main'), nodeSelector: GPU_POOL.nodeLabels };
    newPod(stack.workload, 'barred', selecting);
    newPod(stack.workload, 'tolerant', { ...selecting, tolerations: [{ key: 'team', value: 'ml' }] });
    newPod(chart, 'misspelt', { ...podSpec('main'), nodeSelector: { tier: 'generl' } });
    newPod(chart, 'fitting', { ...podSpec('main'), nodeSelector: { tier: 'general' } });
    stack.addAddon('tools', { charts: [chart] });
    const warned = Checks.of(stack)
      .run()
      .flatMap(({ rule, message }) => (rule === 'no-pool-fits' ? message : []));
    expect(warned.sort()).toEqual([
      expect.stringContaining('prod-gpu has team=ml:NoSchedule'),
      expect.stringMatching(/^Pod .*misspelt .* No pool of prod has tier=generl/),
    ]);
  });

  test('no-pool-fits says nothing of a cluster whose pools are elsewhere', () => {
    const stack = newStack({}, new FleetApp());
    newPod(stack.workload, 'pod', { ...podSpec('main'), nodeSelector: { accelerator: 'a100' } });
    expect(Checks.of(stack).run()).not.toContainEqual(expect.objectContaining({ rule: 'no-pool-fits' }));
  });
});
