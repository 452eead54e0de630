import { ApiObject, App, Chart, JsonPatch, Testing } from 'cdk8s';
import { ControlPlaneEndpoint, Hosts, PreprovisionedClusterStack } from '../../src';
import { errorsOf, hosts, newStack, objectsOf } from '../support/stack';

describe('the object graph', () => {
  test('a cluster with one pool is nine objects whose references all resolve', () => {
    const stack = newStack();
    stack.addWorkerPool('general', { hosts: hosts(21) });

    const names = objectsOf(stack).map(({ kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name}`);
    expect(names.map((name) => name.replace(/-[\da-f]{8}$/, '-HASH')).sort()).toEqual([
      'Cluster default/prod',
      'KubeadmConfigTemplate default/prod-general-HASH',
      'KubeadmControlPlane default/prod-control-plane',
      'MachineDeployment default/prod-general',
      'PreprovisionedCluster default/prod',
      'PreprovisionedInventory default/prod-control-plane',
      'PreprovisionedInventory default/prod-general',
      'PreprovisionedMachineTemplate default/prod-control-plane-HASH',
      'PreprovisionedMachineTemplate default/prod-general-HASH',
    ]);
    expect(errorsOf(stack)).toEqual([]);
  });

  test('paused is written only when true', () => {
    expect(newStack({ paused: false }).cluster.toJson().spec).not.toHaveProperty('paused');
    expect(newStack({ paused: true }).cluster.toJson().spec.paused).toBe(true);
  });

  test('stacks in one namespace write it once, and none is written on request or for a built-in one', () => {
    const app = new App();
    const first = newStack({ namespace: 'clusters' }, app);
    const second = new PreprovisionedClusterStack(app, 'test', {
      namespace: 'clusters',
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.loadBalancer('test.example.com'),
      controlPlane: { hosts: hosts(31) },
    });
    expect(second.namespaceObject).toBe(first.namespaceObject);
    expect(objectsOf(first).filter(({ kind }) => kind === 'Namespace')).toEqual([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'clusters' } },
    ]);
    expect(newStack({ namespace: 'clusters', createNamespace: false }).namespaceObject).toBeUndefined();
    expect(newStack({ namespace: 'kube-system' }).namespaceObject).toBeUndefined();
  });

  test("the workload inherits neither the stack's namespace nor its labels", () => {
    const stack = newStack({ namespace: 'clusters', labels: { team: 'platform' } });
    const object = new ApiObject(stack.workload, 'x', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'x' } });
    expect(object.toJson().metadata).toEqual({ name: 'x' });
    expect(stack.cluster.toJson().metadata.labels.team).toBe('platform');
  });

  test('a second Testing.synth judges the app afresh', () => {
    const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    const stack = newStack();
    stack.addWorkerPool('general', { hosts: hosts(11) });
    expect(() => Testing.synth(stack)).toThrow('host-in-two-pools');
    stack.node.tryRemoveChild('general');
    expect(Testing.synth(stack)).toHaveLength(5);
    new ApiObject(new Chart(stack.node.root, 'other'), 'x', {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'X' },
    });
    expect(() => Testing.synth(stack)).toThrow('invalid-name');
    quiet.mockRestore();
  });

  test('a plain App renders an object as often beside many stacks as beside one', () => {
    const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    const renderings = (others: number) => {
      const stack = newStack();
      for (let index = 0; index < others; index++) {
        new PreprovisionedClusterStack(stack.node.root, `other${index}`, {
          kubernetesVersion: '1.34.3',
          endpoint: ControlPlaneEndpoint.loadBalancer(`api${index}.example.com`),
          ssh: { user: 'konvoy' },
          controlPlane: { hosts: hosts(21 + index) },
        });
      }
      const spy = jest.spyOn(stack.cluster, 'toJson');
      App.of(stack).synthYaml();
      return spy.mock.calls.length;
    };
    expect(renderings(3)).toBe(renderings(1));
    quiet.mockRestore();
  });

  test('a mistyped address is no endpoint', () => {
    const errors = errorsOf(newStack({ endpoint: ControlPlaneEndpoint.loadBalancer('192.0.2.1o') }));
    expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('192.0.2.1o is a mistyped IP')]);
  });

  test('another chart can depend on a stack', () => {
    const stack = newStack();
    const later = new Chart(stack.node.root, 'later');
    new ApiObject(later, 'x', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'x' } });
    later.addDependency(stack);
    expect(Testing.synth(later)).toHaveLength(1);
  });
});

describe('replicas and rollouts', () => {
  test.each([
    { count: 1, replicas: 1, maxSurge: 1, renewal: undefined },
    { count: 2, replicas: 1, maxSurge: 1, renewal: 180 },
    { count: 3, replicas: 3, maxSurge: 0, renewal: 180 },
    { count: 5, replicas: 3, maxSurge: 1, renewal: 180 },
  ])('$count control plane hosts run $replicas machines with a surge of $maxSurge', ({ count, ...expected }) => {
    const stack = newStack({ controlPlane: { hosts: hosts(...[11, 12, 13, 14, 15].slice(0, count)) } });
    const { spec } = stack.controlPlane.kubeadmControlPlane.toJson();
    expect({
      replicas: spec.replicas,
      maxSurge: spec.rolloutStrategy.rollingUpdate.maxSurge,
      renewal: spec.rolloutBefore?.certificatesExpiryDays,
    }).toEqual(expected);
    expect(errorsOf(stack)).toEqual([]);
  });

  test.each([
    ['no spare removes a machine first', {}, 3, { maxSurge: 0, maxUnavailable: 1 }],
    ['a spare adds a machine first', { spares: 1 }, 2, { maxSurge: 1, maxUnavailable: 0 }],
    ['fewer replicas than hosts leave spares', { replicas: 1, spares: 0 }, 1, { maxSurge: 1, maxUnavailable: 0 }],
    ['no surge by choice still rolls', { spares: 1, maxSurge: 0 }, 2, { maxSurge: 0, maxUnavailable: 1 }],
  ])('a pool with %s', (_, options, replicas, rollingUpdate) => {
    const { spec } = newStack()
      .addWorkerPool('general', { hosts: hosts(21, 22, 23), ...options })
      .machineDeployment.toJson();
    expect([spec.replicas, spec.strategy.rollingUpdate]).toEqual([replicas, rollingUpdate]);
  });

  test('more spares than hosts is a wrong prop, and as many empties the pool', () => {
    const withSpares = (spares: number) => {
      const stack = newStack();
      stack.addWorkerPool('general', { hosts: hosts(21, 22), spares });
      return errorsOf(stack).map(({ rule }) => rule);
    };
    expect(withSpares(3)).toEqual(['invalid-prop']);
    expect(withSpares(2)).toEqual(['empty-pool']);
    expect(withSpares(1)).toEqual([]);
  });
});

describe('template names', () => {
  const namesOf = (stackProps: object = {}, poolOptions: object = {}) => {
    const pool = newStack(stackProps).addWorkerPool('general', { hosts: hosts(21, 22), ...poolOptions });
    return { machine: pool.machineTemplate.name, bootstrap: pool.bootstrapTemplate.name };
  };
  const usual = namesOf();

  test.each([
    ['adding a host', {}, { hosts: hosts(21, 22, 23) }],
    ['changing replicas', {}, { replicas: 1 }],
    ['rotating the SSH key', { ssh: { user: 'konvoy', privateKeySecretName: 'next-key' } }, {}],
    ['moving to v1beta2', { clusterApiVersion: 'v1beta2' }, {}],
    ['a role label', {}, { nodeLabels: { 'node-role.kubernetes.io/worker': '' } }],
  ])('%s renames nothing', (_, stackProps, poolOptions) => {
    expect(namesOf(stackProps, poolOptions)).toEqual(usual);
  });

  test('adding a host behind a proxy renames nothing', () => {
    const proxy = { url: 'http://proxy.example.com:3128' };
    expect(namesOf({ proxy }, { hosts: hosts(21, 22, 23) })).toEqual(namesOf({ proxy }));
  });

  test('a kubelet flag renames the bootstrap template alone, and an overrides revision the machine template', () => {
    const flagged = namesOf({}, { kubeletArgs: { 'max-pods': '200' } });
    expect(flagged.machine).toBe(usual.machine);
    expect(flagged.bootstrap).not.toBe(usual.bootstrap);

    const [first, second] = ['1', '2'].map((revision) => namesOf({ overrides: { secretName: 'vars', revision } }));
    expect(first.machine).not.toBe(second.machine);
    expect(first.bootstrap).toBe(usual.bootstrap);
  });

  test('a patch renames the template, and the pool follows', () => {
    const pool = newStack().addWorkerPool('general', { hosts: hosts(21, 22) });
    pool.bootstrapTemplate.addJsonPatch(JsonPatch.add('/spec/template/spec/verbosity', 4));
    expect(pool.bootstrapTemplate.name).not.toBe(usual.bootstrap);
    expect(pool.machineDeployment.toJson().spec.template.spec.bootstrap.configRef.name).toBe(
      pool.bootstrapTemplate.name,
    );
  });

  test('a pinned name holds until the spec changes', () => {
    const bootstrapTemplateName = { name: 'legacy', specHash: usual.bootstrap.slice(-8) };
    expect(namesOf({}, { bootstrapTemplateName }).bootstrap).toBe('legacy');
    const edit = { kubeletArgs: { 'max-pods': '200' } };
    expect(namesOf({}, { bootstrapTemplateName, ...edit }).bootstrap).toBe(namesOf({}, edit).bootstrap);
  });

  test("the order of a map's keys changes nothing", () => {
    const forward = { kubeletArgs: { v: '2', 'max-pods': '9' }, nodeLabels: { a: '1', b: '2' } };
    const backward = { kubeletArgs: { 'max-pods': '9', v: '2' }, nodeLabels: { b: '2', a: '1' } };
    expect(namesOf({}, forward)).toEqual(namesOf({}, backward));
  });
});

describe('calls that cannot mean anything', () => {
  test('name the stack', () => {
    expect(() => newStack({ kubernetesVersion: 1.3 as never })).toThrow('prod: kubernetesVersion must be a string');
    expect(() => newStack({ selfManaged: true, management: { clusterName: 'hub' } })).toThrow(/^prod: A self-managed/);
    expect(() => newStack().addWorkerPool('a', { hosts: ['192.0.2.1'] as never })).toThrow(
      'prod: pool a: hosts must be Hosts',
    );
    expect(() => newStack().addWorkerPool('control-plane', { hosts: Hosts.of([]) })).toThrow('is taken');
  });
});
