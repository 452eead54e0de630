import { JsonPatch } from 'cdk8s';
import { Checks, PodSchedulingContext, type PodSchedulingContextProps } from '../../src';
import { newChart } from '../support/devices';

const uid = '0b5a5a5e-0000-4000-8000-000000000001';
const context = (props: Partial<PodSchedulingContextProps> = {}) =>
  new PodSchedulingContext(newChart(), 'context', {
    kubernetesVersion: '1.30',
    podName: 'trainer',
    podUid: uid,
    ...props,
  });
const found = (construct: PodSchedulingContext) =>
  Checks.of(construct)
    .run()
    .map(({ rule, message }) => `${rule} ${message}`);
const nodes = (count: number) => Array.from({ length: count }, (_, index) => `node-${index}`);

test.each([
  ['1.30', 'v1alpha2'],
  ['1.31', 'v1alpha3'],
])('on %s it is a %s object that its Pod controls', (kubernetesVersion, version) => {
  const written = context({ kubernetesVersion, potentialNodes: nodes(128), selectedNode: 'node-1' });
  expect(written.apiObject.toJson()).toMatchObject({
    apiVersion: `resource.k8s.io/${version}`,
    metadata: { name: 'trainer', ownerReferences: [{ kind: 'Pod', name: 'trainer', uid, controller: true }] },
    spec: { potentialNodes: nodes(128), selectedNode: 'node-1' },
  });
  expect(found(written)).toEqual([]);
});

test.each<[Partial<PodSchedulingContextProps>, string]>([
  [{ potentialNodes: nodes(129) }, 'the limit is 128'],
  [{ potentialNodes: ['a', 'a'] }, 'invalid-scheduling-context The node a is there twice'],
  [{ potentialNodes: ['Node_A'] }, 'not a valid node name'],
  [{ metadata: { name: 'other' } }, "under the Pod's name"],
  [{ kubernetesVersion: undefined }, 'needs Kubernetes 1.27 to 1.31'],
])('a mistake (%#) is one finding', (props, message) => {
  expect(found(context(props))).toEqual([expect.stringContaining(message)]);
});

test('it cannot go without its Pod', () => {
  expect(() => context({ podUid: '' })).toThrow('devices/context: podName and podUid');
  const orphan = context();
  orphan.apiObject.addJsonPatch(JsonPatch.remove('/metadata/ownerReferences'));
  expect(found(orphan)).toEqual([expect.stringContaining('the scheduler will refuse that Pod')]);
});
