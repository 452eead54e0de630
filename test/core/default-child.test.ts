import { ApiObject } from 'cdk8s';
import { OlmRelease, OperatorCatalog } from '../../src';
import { bundleOf, newChart, newExtension } from '../support/operators';
import { scratchFile } from '../support/scratch';
import { hosts, newStack } from '../support/stack';

test('ApiObject.of gives the main object of an L2', () => {
  const stack = newStack();
  const manifests = [scratchFile('a.yaml', 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n')];
  const constructs = [
    stack.controlPlane,
    stack.addWorkerPool('general', { hosts: hosts(21) }),
    stack.addAddon('cni', { manifests }),
    new OperatorCatalog(newChart(), 'own', { image: 'example.com/catalog:v1', olm: OlmRelease.upstream('1.10.0') }),
    newExtension({ bundle: bundleOf() }),
  ];
  expect(constructs.map((each) => ApiObject.of(each).kind)).toEqual([
    'KubeadmControlPlane',
    'MachineDeployment',
    'ClusterResourceSet',
    'ClusterCatalog',
    'ClusterExtension',
  ]);
});
