import { ApiObject, Cron, JsonPatch, Testing } from 'cdk8s';
import * as plus from 'cdk8s-plus-33';
import { Construct } from 'constructs';
import { Checks, core_v1, FleetApp, ResourceClaim, ResourceClaimTemplate } from '../../src';
import { gpus, newChart, newPod, oneGpu, podSpec } from '../support/devices';
import { newStack } from '../support/stack';

const written = (chart: ReturnType<typeof newChart>, kind: string) =>
  Testing.synth(chart).find((each) => each.kind === kind);
beforeAll(() => jest.spyOn(process.stderr, 'write').mockReturnValue(true));
afterAll(() => jest.restoreAllMocks());

const containers = [{ name: 'main', image: 'registry.example.com/trainer:1' }];
const inTemplate = (json: any) => json.spec.template.spec;

describe.each([
  ['1.30', (name: string) => ({ name: 'gpu', source: { resourceClaimTemplateName: name } })],
  ['1.34', (name: string) => ({ name: 'gpu', resourceClaimTemplateName: name })],
])('on %s', (kubernetesVersion, entry) => {
  test.each<[string, (scope: Construct) => Construct, (json: any) => any]>([
    ['Pod', (scope) => new plus.Pod(scope, 'w', { containers }), (json) => json.spec],
    ['Deployment', (scope) => new plus.Deployment(scope, 'w', { containers }), inTemplate],
    [
      'StatefulSet',
      (scope) => new plus.StatefulSet(scope, 'w', { containers: [{ ...containers[0], portNumber: 80 }] }),
      inTemplate,
    ],
    ['DaemonSet', (scope) => new plus.DaemonSet(scope, 'w', { containers }), inTemplate],
    ['Job', (scope) => new plus.Job(scope, 'w', { containers }), inTemplate],
    [
      'CronJob',
      (scope) => new plus.CronJob(scope, 'w', { containers, schedule: Cron.daily() }),
      (json) => inTemplate(json.spec.jobTemplate),
    ],
    ['Pod', (scope) => new plus.k8s.KubePod(scope, 'w', { spec: { containers } }), (json) => json.spec],
    [
      'Rollout',
      (scope) =>
        new ApiObject(scope, 'w', {
          apiVersion: 'example.com/v1',
          kind: 'Rollout',
          spec: { template: { spec: { containers } } },
        }),
      inTemplate,
    ],
  ])('a template reaches a %s (%#), under the name that a later patch gives it', (kind, create, podOf) => {
    const chart = newChart();
    const template = new ResourceClaimTemplate(chart, 'gpu', { ...oneGpu, kubernetesVersion });
    template.attachTo(create(chart));
    const before = template.name;
    template.apiObject.addJsonPatch(JsonPatch.add('/spec/metadata', { labels: { a: 'b' } }));
    const pod = podOf(written(chart, kind));
    expect(template.name).not.toBe(before);
    expect(pod.resourceClaims).toEqual([entry(template.name)]);
    expect(pod.containers[0].resources.claims).toEqual([{ name: 'gpu' }]);
  });
});

test('chosen containers get chosen requests of one entry, and keep their limits', () => {
  const chart = newChart();
  const requests = ['a', 'b'].map((name) => ({ name, deviceClass: gpus }));
  const claim = new ResourceClaim(chart, 'two.gpus', { requests });
  const pod = new plus.Pod(chart, 'pod', { containers, initContainers: [{ name: 'warm', image: 'warm' }] });
  claim.attachTo(pod, { containers: ['main'], requests: ['a'] });
  claim.attachTo(pod, { containers: ['warm'], requests: ['b'] });
  pod.addContainer({ name: 'logs', image: 'logs' });
  const { spec } = written(chart, 'Pod');
  expect(spec.resourceClaims).toEqual([{ name: 'two-gpus', resourceClaimName: 'two.gpus' }]);
  expect(spec.containers[0].resources).toMatchObject({ claims: [{ name: 'two-gpus', request: 'a' }], limits: {} });
  expect(spec.containers[1].resources.claims).toBeUndefined();
  expect(spec.initContainers[0].resources.claims).toEqual([{ name: 'two-gpus', request: 'b' }]);
});

test("on 1.30 a claim's one request is the whole claim", () => {
  const chart = newChart();
  new ResourceClaim(chart, 'c', { ...oneGpu, kubernetesVersion: '1.30' }).attachTo(newPod(chart, 'pod'), {
    requests: ['gpu'],
  });
  expect(written(chart, 'Pod').spec.containers[0].resources.claims).toEqual([{ name: 'c' }]);
});

test('one template under two names gives two containers a device each', () => {
  const chart = newChart();
  const [template, pod] = [new ResourceClaimTemplate(chart, 'gpu', oneGpu), newPod(chart, 'pod', podSpec('a', 'b'))];
  for (const name of ['a', 'b']) template.attachTo(pod, { name, containers: [name] });
  const { spec } = written(chart, 'Pod');
  expect(spec.resourceClaims.map(({ name }: any) => name)).toEqual(['a', 'b']);
  expect(spec.containers.map(({ resources }: any) => resources.claims)).toEqual([[{ name: 'a' }], [{ name: 'b' }]]);
});

test('a wrong container, request, namespace or kind is one finding each, however often it is rendered', () => {
  const chart = newChart();
  const claim = new ResourceClaim(chart, 'c', oneGpu);
  claim.attachTo(newPod(chart, 'container'), { containers: ['mian'] });
  claim.attachTo(newPod(chart, 'request'), { requests: ['gpus'] });
  new ResourceClaim(chart, 'far', { ...oneGpu, metadata: { namespace: 'other' } }).attachTo(newPod(chart, 'namespace'));
  claim.attachTo(new core_v1.ConfigMap(chart, 'kind'));
  Checks.of(chart).run();
  expect(
    Checks.of(chart)
      .run()
      .map(({ object }) => object.name),
  ).toEqual(['container', 'request', 'namespace', 'kind']);
});

test('a call that cannot mean anything throws with the path', () => {
  const chart = newChart();
  const claim = new ResourceClaim(chart, 'c', oneGpu);
  expect(() => claim.attachTo(new Construct(chart, 'group'))).toThrow('devices/group: attachTo takes');
  expect(() => claim.attachTo(newPod(chart, 'pod'), { roles: [] })).toThrow('devices/pod: attachTo with no');
  expect(() => claim.attachTo(newPod(chart, 'idle'), { requests: [] })).toThrow('devices/c: attachTo needs a request');
});

test.each([ResourceClaim, ResourceClaimTemplate])(
  "a claim under the stack misses its workload's cluster (%#)",
  (Claim) => {
    const stack = newStack({}, new FleetApp());
    new Claim(stack, 'gpu', oneGpu).attachTo(newPod(stack.workload, 'pod'));
    const errors = Checks.of(stack)
      .run()
      .filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([
      { rule: 'invalid-prop', message: expect.stringContaining('goes to the cluster management') },
    ]);
  },
);
