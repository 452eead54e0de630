import { rmSync } from 'node:fs';
import { ApiObject, App, Chart, Duration, JsonPatch, Lazy, Size, Testing } from 'cdk8s';
import { Construct } from 'constructs';
import * as lib from '../../src';
import { NodeFile, PodSecurityLevel, TaintEffect } from '../../src';
import { scratchFile } from '../support/scratch';
import { errorsOf, hosts, newStack, objectsOf } from '../support/stack';

const file = (path: string, text = 'a\n') => NodeFile.fromText(path, text);
const messagesOf = (stack: lib.PreprovisionedClusterStack) => errorsOf(stack).map((f) => `${f.rule}: ${f.message}`);

/** A stack with one pool, and the three constructs that can be configured. */
function cluster(props: any = {}, controlPlane: any = {}, pool: any = {}) {
  const stack = newStack({ ...props, controlPlane: { hosts: hosts(11, 12, 13), ...controlPlane } });
  return { stack, controlPlane: stack.controlPlane, pool: stack.addWorkerPool('gpu', { hosts: hosts(41), ...pool }) };
}

describe('settings moved between props and configure()', () => {
  const ofNodes = (name: string) => [
    { kubeletArgs: { v: `${name.length}` } },
    { kubeletArgs: { 'event-qps': '0', 'feature-gates': `${name}A=true` } },
    { kubeletArgs: { 'feature-gates': `${name}B=false,${name}C=true` } },
    { kubeletConfig: { maxPods: 100 + name.length } },
    { kubeletConfig: { systemReserved: { cpu: `${name.length}` }, shutdownGracePeriod: Duration.minutes(1) } },
    { kubeletConfig: { systemReserved: { memory: '1Gi' }, evictionHard: { 'memory.available': '1Gi' } } },
    { files: [file(`/etc/${name}/a`), NodeFile.fromSecret(`/etc/${name}/b`, 'b', 'b')] },
    { files: [file(`/etc/${name}/c`, '{{ c }}')], preKubeadmCommands: [`echo ${name}`, 'sync'] },
    { preKubeadmCommands: ['sync'] },
    { postKubeadmCommands: [`echo after ${name}`] },
    { postKubeadmCommands: ['sync'] },
  ];
  const ofPools = [
    { nodeLabels: { 'example.com/rack': 'r1' } },
    { nodeLabels: { accelerator: 'a100', 'node-role.kubernetes.io/gpu': '' } },
    { taints: [] },
    { taints: [{ key: 'gpu' }] },
    { taints: [{ key: 'gpu', value: 'a', effect: TaintEffect.NO_EXECUTE }] },
  ];
  const PARTS: Record<string, any[]> = {
    stack: [...ofNodes('stack'), { featureGates: { A: true } }, { featureGates: { B: false } }],
    one: [...ofNodes('one'), ...ofPools],
    other: [...ofNodes('the-other'), ...ofPools],
    controlPlane: [
      ...ofNodes('control-plane'),
      ...ofPools,
      { apiServerArgs: { profiling: 'false', 'enable-admission-plugins': 'NodeRestriction' } },
      { apiServerArgs: { 'enable-admission-plugins': 'AlwaysPullImages', 'runtime-config': 'api/all=true' } },
      { controllerManagerArgs: { profiling: 'false' }, schedulerArgs: { profiling: 'false' } },
      { etcdArgs: { 'log-level': 'warn' } },
      { apiServerVolumes: [{ name: 'a', hostPath: '/a' }], certificateNames: ['a.example.com'] },
      { apiServerVolumes: [{ name: 'b', hostPath: '/b', readOnly: true }], certificateNames: ['b.example.com'] },
      { auditLog: {} },
      { auditLog: { maxSize: Size.gibibytes(1) } },
      { encryptionAtRest: { secretName: 'keys' } },
      { oidc: { issuerUrl: 'https://id.example.com', clientId: 'a' } },
      { podSecurity: { enforce: PodSecurityLevel.BASELINE, exemptNamespaces: ['b'] } },
      { podSecurity: { exemptNamespaces: ['a'] } },
    ],
  };

  /** The parts as a person would write them in one struct. No two of them give the same single value. */
  const written = (parts: any[]): any => parts.reduce(join, {});
  function join(a: any, b: any): any {
    if (a === undefined) return b;
    if (Array.isArray(a)) return [...a, ...b];
    if (typeof a === 'string') return `${a},${b}`;
    return { ...a, ...Object.fromEntries(Object.keys(b).map((key) => [key, join(a[key], b[key])])) };
  }

  const patch = JsonPatch.add('/spec/template/spec/verbosity', 3);
  const SEEDS = Number(process.env.CONFIGURE_SEEDS ?? 15);

  test.each(Object.values(lib.ClusterApiVersion))('give the same bytes in %s', (clusterApiVersion) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      let state = seed * 7919;
      const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
      const some = (all: any[]) =>
        all
          .map((part) => [below(1000), part])
          .sort(([a], [b]) => a - b)
          .map(([, part]) => part)
          .slice(below(all.length));
      const parts = Object.fromEntries(Object.entries(PARTS).map(([name, all]) => [name, some(all)]));
      const newCluster = (propsOf: (name: string) => object) => {
        const controlPlane = { hosts: hosts(11, 12, 13), ...propsOf('controlPlane') };
        const stack = newStack({
          clusterApiVersion,
          kubeProxy: lib.KubeProxyMode.IPVS,
          ...propsOf('stack'),
          controlPlane,
        });
        const add = (name: string, byte: number) => stack.addWorkerPool(name, { hosts: hosts(byte), ...propsOf(name) });
        return { stack, add };
      };

      const expected = newCluster((name) => written(parts[name]));
      expected.add('one', 21).bootstrapTemplate.addJsonPatch(patch);
      expected.add('other', 22);

      const take = (name: string) => written(parts[name].splice(0, below(4)));
      const { stack, add } = newCluster(take);
      const made: Record<string, any> = { stack, controlPlane: stack.controlPlane };
      const steps = [
        () => (made.one = add('one', 21)).bootstrapTemplate.addJsonPatch(patch),
        () => (made.other = add('other', 22)),
      ];
      while (steps.length > 0 || Object.values(parts).some((left) => left.length > 0)) {
        const name = Object.keys(made)[below(Object.keys(made).length)];
        const options = take(name);
        made[name].configure(options);
        if (below(4) === 0) made[name].configure({ ...options, preKubeadmCommands: [], postKubeadmCommands: [] });
        if (below(4) === 0) steps.shift()?.();
        if (below(20) === 0) objectsOf(stack);
      }

      const seen = ({ controlPlane, workerPools }: lib.PreprovisionedClusterStack) =>
        [controlPlane, ...workerPools].map(({ nodeLabels, taints }) => ({ nodeLabels, taints }));
      expect([seed, JSON.stringify(objectsOf(stack))]).toEqual([seed, JSON.stringify(objectsOf(expected.stack))]);
      expect(seen(stack)).toEqual(seen(expected.stack));
      if (seed % 5 === 0) expect(errorsOf(stack)).toEqual(errorsOf(expected.stack));
    }
  });
});

describe('configure()', () => {
  beforeEach(() => void jest.spyOn(process.stderr, 'write').mockReturnValue(true));
  afterEach(() => jest.restoreAllMocks());

  test('after a first synthesis reaches the next, and so does a conflict, which changes no object', () => {
    const { stack, pool } = cluster();
    const before = pool.bootstrapTemplate.name;
    Testing.synth(stack);
    stack.configure({ kubeletArgs: { v: '2' } });
    const { spec } = Testing.synth(stack).find(({ kind }) => kind === 'MachineDeployment');
    expect(spec.template.spec.bootstrap.configRef.name).toBe(pool.bootstrapTemplate.name);
    expect(pool.bootstrapTemplate.name).not.toBe(before);
    stack.configure({ kubeletArgs: { v: '3' } });
    expect(() => Testing.synth(stack)).toThrow('conflicting-values');
  });

  const KUBEADM = { key: 'node-role.kubernetes.io/control-plane' };
  test.each<[string, any, any[], boolean]>([
    ['adds one', undefined, [[{ key: 'etcd' }]], true],
    ['passes on an empty list', undefined, [[]], true],
    ['weakens it', undefined, [[{ ...KUBEADM, effect: TaintEffect.PREFER_NO_SCHEDULE }]], true],
    ['repeats it', undefined, [[KUBEADM, { key: 'etcd' }]], false],
    ['restores it later', undefined, [[], [KUBEADM]], false],
    ['follows props that gave it up', [], [[{ key: 'etcd' }]], false],
    ['gives none', undefined, [undefined], false],
  ])("says whether kubeadm's taint is dropped by a call that %s", (_, taints, calls, isDropped) => {
    const { stack, controlPlane } = cluster({}, { taints });
    for (const each of calls) controlPlane.configure({ taints: each });
    const warning = { severity: 'warning', message: expect.stringContaining('call 1 on prod/control-plane') };
    const findings = lib.Checks.of(stack).run();
    expect(findings.filter(({ rule }) => rule === 'dropped-taint')).toMatchObject(isDropped ? [warning] : []);
  });

  test('of a stack refuses taints, and leaves the control plane its own', () => {
    const { stack } = cluster();
    const before = objectsOf(stack);
    stack.configure({ taints: [{ key: 'a' }] } as any);
    expect([objectsOf(stack), messagesOf(stack)]).toEqual([before, [expect.stringMatching(/^unknown-prop.* taints /)]]);
  });

  test('leaves out an absent label or gate, and waits for a lazy one', () => {
    let rack = '';
    const { stack, pool } = cluster({ featureGates: { A: undefined } }, {}, { nodeLabels: { a: undefined, b: null } });
    stack.configure({ featureGates: { SELinuxMount: Lazy.any({ produce: () => true }) } });
    pool.configure({ nodeLabels: { cards: 8 as any, rack: Lazy.any({ produce: () => rack }) } });
    pool.configure({ kubeletArgs: { 'node-labels': Lazy.any({ produce: () => `row=${rack}` }) } });
    rack = 'r1';
    const { joinConfiguration } = pool.bootstrapTemplate.toJson().spec.template.spec;
    expect(joinConfiguration.nodeRegistration.kubeletExtraArgs).toMatchObject({
      'feature-gates': 'SELinuxMount=true',
      'node-labels': 'cards=8,rack=r1,row=r1',
    });
    expect([Object.keys(pool.nodeLabels), pool.nodeLabels.cards]).toEqual([['cards', 'rack'], '8']);
    expect(messagesOf(stack)).toEqual([]);
  });

  test('keeps a pinned name when a setting moves out of the props, and drops it when one is added', () => {
    const settings = { files: [file('/etc/a')] };
    const specHash = cluster({}, {}, settings).pool.bootstrapTemplate.name.slice(-8);
    const { pool } = cluster({}, {}, { bootstrapTemplateName: { name: 'running', specHash } });
    pool.configure(settings);
    expect(pool.bootstrapTemplate.name).toBe('running');
    pool.configure({ preKubeadmCommands: ['sync'] });
    expect(pool.bootstrapTemplate.name).toMatch(/^prod-gpu-[\da-f]{8}$/);
  });

  test.each<[string, any, any]>([
    ['max-pods in kubeletArgs', { kubeletArgs: { 'max-pods': '100' } }, { kubeletArgs: { max_pods: '200' } }],
    [
      'feature-gates.SELinuxMount in kubeletArgs',
      { kubeletArgs: { 'feature-gates': 'SELinuxMount=false' } },
      { kubeletArgs: { 'feature-gates': 'SELinuxMount=true' } },
    ],
    ['maxPods in kubeletConfig', { kubeletConfig: { maxPods: 100 } }, { kubeletConfig: { maxPods: 200 } }],
    [
      'systemReserved.cpu in kubeletConfig',
      { kubeletConfig: { systemReserved: { cpu: '1' } } },
      { kubeletConfig: { systemReserved: { cpu: '2' } } },
    ],
    ['/etc/a in files', { files: [file('/etc/a')] }, { files: [file('/etc/a', 'b\n')] }],
    ['rack in nodeLabels', { nodeLabels: { rack: 'a' } }, { nodeLabels: { rack: 'b' } }],
    ['gpu:NoSchedule in taints', { taints: [{ key: 'gpu' }] }, { taints: [{ key: 'gpu', value: 'a' }] }],
    [
      'a in apiServerVolumes',
      { apiServerVolumes: [{ name: 'a', hostPath: '/a' }] },
      { apiServerVolumes: [{ name: 'a', hostPath: '/b' }] },
    ],
    ['maxAge in auditLog', { auditLog: { maxAge: Duration.days(1) } }, { auditLog: { maxAge: Duration.days(2) } }],
  ])('names both origins of %s, and keeps the first value', (subject, first, second) => {
    const { stack, controlPlane } = cluster({}, first);
    const before = objectsOf(stack);
    controlPlane.configure(second);
    expect(messagesOf(stack).map((text) => text.replace(/:\d+\)/, ')'))).toEqual([
      `conflicting-values: ${subject} has two values: one from the props of prod/control-plane, and another from ` +
        'configure() call 1 on prod/control-plane (test/cluster/configure.test.ts).',
    ]);
    expect(objectsOf(stack)).toEqual(before);
  });

  test('gives the line of each call, and reports a conflict on the stack once', () => {
    const { stack } = cluster();
    const line = Number(/:(\d+):\d+\)?$/.exec(new Error().stack!.split('\n')[1])![1]);
    stack.configure({ kubeletArgs: { v: '2' } });
    stack.configure({ kubeletArgs: { v: '3' } });
    expect(messagesOf(stack)).toEqual([
      expect.stringMatching(`call 1 on prod \\(\\S+:${line + 1}\\), .* call 2 on prod \\(\\S+:${line + 2}\\)`),
    ]);
  });

  test('takes another spelling of a value for that value', () => {
    const { stack, controlPlane } = cluster();
    controlPlane.configure({
      taints: [{ key: 'a' }],
      apiServerVolumes: [{ name: 'a', hostPath: '/a' }],
      auditLog: { maxAge: Duration.days(1), maxSize: Size.gibibytes(1) },
    });
    const before = objectsOf(stack);
    controlPlane.configure({
      taints: [{ key: 'a', value: '', effect: TaintEffect.NO_SCHEDULE }],
      apiServerVolumes: [{ name: 'a', hostPath: '/a', mountPath: '/a', readOnly: false }],
      auditLog: { maxAge: Duration.hours(24), maxSize: Size.mebibytes(1024) },
    });
    expect([objectsOf(stack), messagesOf(stack)]).toEqual([before, []]);
  });

  test("writes a file of both the stack and a pool once, and names both where the pool's differs", () => {
    const { stack, pool, controlPlane } = cluster();
    controlPlane.configure({ files: [file('/etc/a')] });
    pool.configure({ files: [file('/etc/a', 'b\n')] });
    stack.configure({ files: [file('/etc/a')] });
    expect(messagesOf(stack)).toEqual([expect.stringMatching(/^conflicting.* call 1 on prod \(.* on prod\/gpu \(/)]);
  });

  test.each<[any, any, RegExp]>([
    [{ kubeletArgs: { 'max-pods': '9' } }, { kubeletConfig: { maxPods: 90 } }, /max-pods.*props of prod,.*call 1/],
    [{ kubeletArgs: { 'node-labels': 'a=b' } }, { nodeLabels: { a: 'c' } }, /a in nodeLabels.*call 1.*props of prod\./],
  ])('names both origins where a flag contradicts a prop: %j', (props, options, message) => {
    const { stack, pool } = cluster(props);
    pool.configure(options);
    expect(messagesOf(stack)).toEqual([expect.stringMatching(message)]);
  });

  test('takes back a finding that a later call settles', () => {
    const { stack, pool } = cluster({ kubeletArgs: { 'max-pods': '90' } }, {}, { kubeletConfig: { maxPods: 80 } });
    expect(messagesOf(stack)).toHaveLength(1);
    pool.configure({ kubeletArgs: { 'max-pods': '80' } });
    expect(messagesOf(stack)).toEqual([]);
  });

  test('refuses a prop that it cannot change', () => {
    const { stack, pool } = cluster();
    pool.configure({ replicas: 2 } as any);
    expect(messagesOf(stack)).toEqual([expect.stringMatching(/^unknown-prop: .* replicas in configure\(\) call 1/)]);
  });

  test('adds nothing when it throws, and reads a policy file once', () => {
    const policyFile = scratchFile(
      'policy.yaml',
      'apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: None}]\n',
    );
    const { stack, controlPlane } = cluster();
    const before = objectsOf(stack);
    expect(() => controlPlane.configure({ files: '/a' } as any)).toThrow(
      'prod/control-plane: configure(): files must be a list.',
    );
    expect(() => controlPlane.configure({ nodeLabels: { a: 'b' }, auditLog: { policyFile: 'none' } })).toThrow('none');
    expect([objectsOf(stack), controlPlane.nodeLabels]).toEqual([before, {}]);
    controlPlane.configure({ auditLog: { policyFile } });
    rmSync(policyFile);
    stack.configure({ kubeletArgs: { v: '2' } });
    expect(JSON.stringify(objectsOf(stack))).toContain('{level: None}');
  });
});

describe('reading', () => {
  test('a stack and its pools say what they are', () => {
    const { stack, controlPlane, pool } = cluster({ kubernetesVersion: 'v1.33.2' }, {}, { taints: [{ key: 'gpu' }] });
    expect(stack).toMatchObject({ kubernetesVersion: '1.33.2', endpoint: { host: '192.0.2.10', port: 6443 } });
    expect([stack.podCidrs, stack.serviceCidrs]).toEqual([['192.168.0.0/16'], ['10.96.0.0/12']]);
    expect(stack.workerPools.map(({ name, hosts: all }) => [name, all.addresses])).toEqual([['gpu', ['192.0.2.41']]]);
    expect(pool.taints).toEqual([{ key: 'gpu', effect: 'NoSchedule' }]);
    expect(controlPlane.taints).toEqual([{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }]);
    controlPlane.configure({ taints: [], nodeLabels: { a: 'b' } });
    expect([controlPlane.taints, controlPlane.nodeLabels]).toEqual([[], { a: 'b' }]);
  });

  test('changing what was given or read changes nothing', () => {
    const newSettings = () => ({ nodeLabels: { a: 'b' }, taints: [{ key: 'a' }], kubeletArgs: { v: '2' } });
    const [podCidrs, props, options] = [['172.16.0.0/16'], newSettings(), newSettings()];
    const { stack, controlPlane, pool } = cluster({ podCidrs }, {}, props);
    controlPlane.configure(options);
    const before = objectsOf(stack);
    for (const each of [props, options, pool, controlPlane] as any[]) {
      each.nodeLabels.a = 'c';
      each.taints[0].key = 'c';
    }
    props.kubeletArgs.v = options.kubeletArgs.v = '3';
    for (const list of [podCidrs, stack.podCidrs, stack.serviceCidrs, stack.workerPools, pool.hosts.addresses])
      list.pop();
    (lib.Targets.of(stack.workload) as any).kubernetesVersion = '1.30.0';
    stack.configure({});
    expect(objectsOf(stack)).toEqual(before);
    expect([stack.workerPools.length, lib.Targets.of(stack.workload).kubernetesVersion]).toEqual([1, '1.34.3']);
  });

  test('Targets.of gives the cluster that gets the objects', () => {
    const app = new lib.FleetApp();
    const olm = lib.OlmRelease.openShift('4.18');
    const hub = new lib.ExistingCluster(app, 'hub', { kubernetesVersion: 'v1.31.4', olm });
    const stack = newStack({ management: hub }, app);
    expect(lib.Targets.of(new Chart(stack.workload, 'a'))).toEqual({ name: 'prod', kubernetesVersion: '1.34.3' });
    expect(lib.Targets.of(stack)).toEqual({ name: 'hub', kubernetesVersion: '1.31.4', olm: 'openshift-4.18' });
    expect(lib.Targets.of(new Chart(app, 'a'))).toEqual({ name: 'management' });
    expect(() => lib.Targets.of(new lib.AddonChart('cni'))).toThrow('cni: an AddonChart can serve any number');
  });

  test('instanceof and of() take no other chart, object or app for ours', () => {
    class Site extends lib.PreprovisionedClusterStack {}
    const app = new lib.FleetApp();
    const stack = newStack({}, app);
    const existing = new lib.ExistingCluster(app, 'hub');
    const addon = new lib.AddonChart('cni');
    const charts = [stack, existing, addon, stack.workload];
    [lib.PreprovisionedClusterStack, lib.ExistingCluster, lib.AddonChart].forEach((type, index) => {
      expect(charts.flatMap((chart, at) => (chart instanceof type ? [at] : []))).toEqual([index]);
      expect(type.of(new Construct(new Chart(charts[index], 'inner'), 'a')) === charts[index]).toBe(true);
      expect(() => type.of(new Chart(new App(), 'plain'))).toThrow(`plain is in no ${type.name}.`);
    });
    expect([stack instanceof Site, stack instanceof Chart, stack.cluster instanceof ApiObject]).toEqual([
      false,
      true,
      true,
    ]);
    const { Cluster, MachineDeployment } = lib.cluster_v1beta1;
    expect([stack.cluster instanceof Cluster, stack.cluster instanceof MachineDeployment]).toEqual([true, false]);
    expect(lib.PreprovisionedClusterStack.of(stack.workload) === stack && lib.FleetApp.of(stack) === app).toBe(true);
    expect(() => lib.FleetApp.of(newStack())).toThrow('prod is in no FleetApp.');
  });
});
