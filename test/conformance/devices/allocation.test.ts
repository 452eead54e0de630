import { Cron } from 'cdk8s';
import * as plus from 'cdk8s-plus-33';
import { DeviceClass, PodSchedulingContext, ResourceClaim, ResourceClaimTemplate } from '../../../src';
import { accepted } from '../../support/control-plane';
import { DRIVER, newPod, podSpec, sliceOf } from '../../support/devices';
import { findingsIn } from '../../support/manifests';
import { describeMinors, DeviceCluster } from './device-cluster';

const names = ['a', 'b', 'c', 'd', 'e', 'f'];

describeMinors(
  'one program',
  () => true,
  (minor) => {
    const cluster = new DeviceCluster(minor);

    test('gets each kind of workload a device of its own from the real scheduler, and two Pods a shared one', async () => {
      await cluster.addNode(
        sliceOf(
          'gpu-node',
          names.map((name) => ({ name })),
        ),
      );
      const stack = cluster.newStack();
      const scope = stack.workload;
      const requests = [{ name: 'gpu', deviceClass: new DeviceClass(scope, 'gpu', { driver: DRIVER }) }];
      const [own, shared] = [
        new ResourceClaimTemplate(scope, 'own', { requests }),
        new ResourceClaim(scope, 'shared', { requests }),
      ];
      const named = (name: string) => ({ metadata: { name }, containers: [{ image: 'trainer', portNumber: 80 }] });
      own.attachTo(newPod(scope, 'pod', podSpec('main', 'logs')), { containers: ['main'], requests: ['gpu'] });
      own.attachTo(new plus.Deployment(scope, 'deployment', { ...named('deployment'), replicas: 1 }));
      own.attachTo(new plus.StatefulSet(scope, 'stateful', named('stateful')));
      own.attachTo(new plus.DaemonSet(scope, 'daemon', named('daemon')));
      own.attachTo(new plus.CronJob(scope, 'cron', { ...named('cron'), schedule: Cron.daily() }));
      shared.attachTo(new plus.Job(scope, 'job', named('job')));
      shared.attachTo(newPod(scope, 'partner'));
      await cluster.deploy(stack);
      expect(await cluster.plane.kubectl('create', 'job', 'cron-now', '--from=cronjob/cron')).toMatchObject({
        status: 0,
      });

      const devices: string[][] = [];
      for (const name of ['pod', 'deployment', 'stateful', 'daemon', 'cron', 'job', 'partner']) {
        const pod = await cluster.settled(name);
        expect(pod.spec.nodeName).toBe('gpu-node');
        devices.push(await cluster.devicesOf(pod));
      }
      expect(devices.pop()).toEqual(devices[5]);
      expect(devices.flat().sort()).toEqual(names);
    });
  },
);

describeMinors(
  "a driver's own controller",
  (minor) => minor === 30,
  (minor) => {
    const cluster = new DeviceCluster(minor);
    const { plane } = cluster;
    const gated = { ...podSpec('main'), schedulingGates: [{ name: 'example.com/wait' }] };
    const podNamed = (name: string) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name } });
    const contextOf = (name: string) =>
      plane.waitFor(`a node in the context of ${name}`, async () => {
        const { body } = await plane.get(cluster.kind('PodSchedulingContext', name));
        return body.spec?.selectedNode && body;
      });

    beforeAll(async () => {
      await cluster.addNode(sliceOf('gpu-node', [{ name: 'unused' }]));
      const stack = cluster.newStack();
      const deviceClass = new DeviceClass(stack.workload, 'classic', { driver: DRIVER, structuredParameters: false });
      const template = new ResourceClaimTemplate(stack.workload, 'gpu', { requests: [{ name: 'gpu', deviceClass }] });
      template.attachTo(newPod(stack.workload, 'plain'));
      for (const name of ['ours', 'orphan']) template.attachTo(newPod(stack.workload, name, gated));
      await cluster.deploy(stack);
    });

    async function giveContext(podName: string, podUid: string): Promise<void> {
      const stack = cluster.newStack();
      new PodSchedulingContext(stack.workload, 'context', { podName, podUid, potentialNodes: ['gpu-node'] });
      await cluster.deploy(stack);
      accepted(await plane.patch(podNamed(podName), { spec: { schedulingGates: null } }));
    }

    test('gets a context from the scheduler that passes the checks', async () => {
      const context = await contextOf('plain');
      expect(findingsIn([context], { target: { kubernetesVersion: minor } })).toEqual([]);
    });

    test('gets our context, in which the scheduler goes on to select a node', async () => {
      await giveContext('ours', accepted(await plane.get(podNamed('ours'))).metadata.uid);
      expect((await contextOf('ours')).spec).toEqual({ potentialNodes: ['gpu-node'], selectedNode: 'gpu-node' });
    });

    test("is never asked about a Pod whose context has another Pod's UID", async () => {
      await giveContext('orphan', accepted(await plane.get(podNamed('plain'))).metadata.uid);
      expect((await cluster.settled('orphan', /is not owned by Pod/)).spec.nodeName).toBeUndefined();
    });
  },
);
