import { Checks, Severity } from '../../src';
import { errorsOf, hosts, newStack } from '../support/stack';

test('a bad namespace is one error, not one for each object in it', () => {
  const stack = newStack({ namespace: 'Prod' });
  stack.addWorkerPool('general', { hosts: hosts(21) });
  expect(errorsOf(stack)).toMatchObject([{ rule: 'invalid-name', object: { kind: 'Namespace' } }]);
});

test("a rule that forgets a kind's group does not pass in silence", () => {
  const findingsWith = (kind: string) => {
    const checks = Checks.of(newStack());
    const check = (manifests: any) => manifests.ofKind(kind).map((object: any) => ({ object, message: 'm', fix: 'f' }));
    checks.addRule({ id: 'mine', severity: Severity.WARNING, summary: 's', check });
    return checks.run().filter(({ rule }) => rule === 'mine');
  };
  expect(() => findingsWith('Cluster')).toThrow('Write Cluster as Cluster.cluster.x-k8s.io');
  expect(findingsWith('Cluster.cluster.x-k8s.io')).toHaveLength(1);
  expect(findingsWith('Secret')).toEqual([]);
});

test('calls of the wrong shape say what is wanted', () => {
  const stack = newStack();
  expect(() => Checks.of(undefined as never)).toThrow('needs a construct');
  expect(() => Checks.of(stack).suppress(['a'] as never, 'why')).toThrow('prod: suppress takes one rule id');
  expect(() => stack.cluster.addJsonPatch({ op: 'add', path: '/a' } as never)).toThrow('prod/Cluster: make each patch');
});
