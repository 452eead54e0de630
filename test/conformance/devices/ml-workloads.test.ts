import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { ApiObject } from 'cdk8s';
import { load } from 'js-yaml';
import { Checks, DeviceClass, ResourceClaimTemplate, TaintEffect } from '../../../src';
import { valueAt } from '../../../src/support/fields';
import { accepted } from '../../support/control-plane';
import { DRIVER, newPod, podSpec, sliceOf } from '../../support/devices';
import { ML_WORKLOADS } from '../../support/ml-workloads';
import { hosts } from '../../support/stack';
import { describeUpstream, upstream } from '../../support/upstream';
import { DeviceCluster } from './device-cluster';

describeUpstream('ML workloads on a real server', () => {
  const cluster = new DeviceCluster('1.34');
  const { plane } = cluster;
  const nodeLabels = { accelerator: 'a100' };
  const taints = [
    { key: 'example.com/gpu', value: 'a100', effect: TaintEffect.NO_SCHEDULE },
    { key: 'example.com/costly', effect: TaintEffect.NO_EXECUTE },
  ];

  function program() {
    const stack = cluster.newStack();
    const pool = stack.addWorkerPool('gpu', { hosts: hosts(41), nodeLabels, taints });
    const requests = [{ name: 'card', deviceClass: new DeviceClass(stack.workload, 'gpus', { driver: DRIVER }) }];
    return { stack, pool, template: new ResourceClaimTemplate(stack.workload, 'gpu', { requests }) };
  }

  beforeAll(async () => {
    const devices = Array.from({ length: 64 }, (_, index) => ({ name: `gpu-${index}` }));
    await cluster.addNode(sliceOf('gpu-node', devices));
    const node = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'gpu-node' } };
    accepted(await plane.patch(node, { metadata: { labels: nodeLabels }, spec: { taints } }));
    await cluster.deploy(program().stack);
  });

  test.each(ML_WORKLOADS)('$crd keeps what we write, and its Pods get the pool and a device', async (sample) => {
    const crd: any = load(gunzipSync(readFileSync(upstream('workloads/crds', `${sample.crd}.yaml.gz`))).toString());
    // Descriptions are most of a CRD, and only slow the server down.
    const bare = JSON.stringify(crd, (key, value) =>
      key === 'description' && typeof value === 'string' ? undefined : value,
    );
    await plane.installCrds([JSON.parse(bare)]);
    const { stack, pool, template } = program();
    const workload = new ApiObject(stack.workload, 'workload', sample.props);
    template.attachTo(workload, { requests: ['card'] });
    pool.attract(workload);
    const written = workload.toJson();
    const stored = accepted(await plane.create(written, { dryRun: true }));
    expect(stored).toMatchObject(written);

    // No operator runs, so each Pod is made here from what the server kept.
    const schedule = async ({ field, container }: (typeof sample.pods)[number], index: number) => {
      const { resourceClaims, nodeSelector, tolerations } = valueAt(stored, field) as any;
      const { resources } = valueAt(stored, `${field}.${container}`) as any;
      expect(resources.claims).toEqual([{ name: 'gpu', request: 'card' }]);
      const containers = [{ ...podSpec('main').containers[0], resources }];
      const name = `${sample.crd.replace('/', '-')}-${index}`;
      const spec = { resourceClaims, nodeSelector, tolerations, containers };
      accepted(await plane.create({ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec }));
      const pod = await cluster.settled(name);
      expect([pod.spec.nodeName, await cluster.devicesOf(pod)]).toEqual(['gpu-node', [expect.any(String)]]);
    };
    await Promise.all(sample.pods.map(schedule));
    // Two projects have a CRD of this name.
    if (crd.spec.names.kind !== 'MPIJob') return;
    accepted(await plane.delete(crd));
    await plane.waitFor('the end of the CRD', async () => !(await plane.get(crd)).ok);
  });

  const all = [{ operator: 'Exists' }];
  const terms = (...lists: object[][]) => ({
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: lists.map((matchExpressions) => ({ matchExpressions })),
      },
    },
  });
  const is = (operator: string, ...values: string[]) => ({ key: 'accelerator', operator, values });
  const costly = { key: 'example.com/costly', operator: 'Exists' };
  test.each<[string, boolean, object]>([
    ['untolerated', false, { nodeSelector: nodeLabels }],
    ['tolerant', true, { nodeSelector: nodeLabels, tolerations: all }],
    ['other-label', false, { nodeSelector: { accelerator: 'h100' }, tolerations: all }],
    ['any-effect', true, { tolerations: [costly, { key: 'example.com/gpu', value: 'a100' }] }],
    ['other-value', false, { tolerations: [costly, { key: 'example.com/gpu', value: 'h100' }] }],
    ['one-effect', false, { nodeSelector: nodeLabels, tolerations: [{ ...all[0], effect: 'NoSchedule' }] }],
    ['either-term', true, { affinity: terms([is('In', 'h100')], [is('Exists')]), tolerations: all }],
    ['both-tests', false, { affinity: terms([is('NotIn', 'a100'), is('Exists')]), tolerations: all }],
  ])('no-pool-fits agrees with the scheduler on the Pod %s', async (name, fits, spec) => {
    const { stack } = program();
    const pod = newPod(stack.workload, name, { ...podSpec('main'), ...spec });
    const rules = Checks.of(stack)
      .run()
      .map(({ rule }) => rule);
    accepted(await plane.create(pod.toJson()));
    const { nodeName } = (await cluster.settled(name, /0\/1 nodes are available/)).spec;
    expect([nodeName !== undefined, !rules.includes('no-pool-fits')]).toEqual([fits, fits]);
  });
});
