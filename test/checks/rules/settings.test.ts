import { findingsOf, set, setFlags, soundBundle } from '../../support/bundle';

const FIELDS: Record<string, string> = {
  api: 'clusterConfiguration.apiServer.extraArgs',
  manager: 'clusterConfiguration.controllerManager.extraArgs',
  scheduler: 'clusterConfiguration.scheduler.extraArgs',
  etcd: 'clusterConfiguration.etcd.local.extraArgs',
  kubelet: 'joinConfiguration.nodeRegistration.kubeletExtraArgs',
};

/** The findings on flags written as `api a=1 b=2`. */
function judged(line: string, minor = 34, spec: Record<string, unknown> = {}): string[] {
  const [program, ...words] = line.split(' ');
  const flags = Object.fromEntries(words.map((word) => word.split(/=(.*)/, 2)));
  if (program === 'kubelet') flags['provider-id'] = '{{ .ProviderID }}';
  const bundle = soundBundle();
  bundle.controlPlane.spec.version = bundle.pool.spec.template.spec.version = `v1.${minor}.0`;
  const kubeadm = program === 'kubelet' ? bundle.poolKubeadm : bundle.kubeadm;
  setFlags(bundle, kubeadm, FIELDS[program], flags);
  for (const [field, value] of Object.entries(spec)) set(kubeadm, field, value);
  return findingsOf(bundle).map(({ severity, message, fix }) => `${severity}: ${message} ${fix}`);
}

test.each([
  ['manager cluster-signing-duration=1y', 'no unit above h'],
  ['etcd snapshot-count=-1', 'from 0 up'],
  ['kubelet max-pods=089', 'whole number'],
  ['api profiling=no', 'true or false'],
  ['api goaway-chance=0.5', 'from 0 to 0.02'],
  ['api tls-min-version=TLS13', 'VersionTLS13'],
  ['api enable-admission-plugins=NodeRestrictions', 'Did you mean NodeRestriction?'],
  ['api disable-admission-plugins=NodeRestriction', 'both have NodeRestriction'],
  ['api oidc-issuer-url=https://example.com', 'without --oidc-client-id'],
  ['api tls-private-key-file=', 'without --tls-private-key-file'],
  ['api runtime-config=batch/v3', 'no API version batch/v3'],
  ['api runtime-config=resource.k8s.io/v1alpha2', '1.30 was the last'],
  ['manager controllers=*,-nodeipan', 'Did you mean nodeipam?'],
  ['scheduler leader-elect-lease-duration=5s', '--leader-elect-renew-deadline=10s (which no flag sets)'],
  ['etcd heartbeat-interval=201', 'at least 5 times'],
  ['etcd feature-gates=NodeSwap=true', 'etcd 3.6 has no feature gate'],
  ['kubelet cpu-manager-policy=static kube-reserved=memory=1Gi', '--reserved-cpus, --kube-reserved=cpu or'],
  ['kubelet eviction-hard=memory.free<1Gi', 'memory.available<500Mi'],
])('%s is an error', (line, words) => {
  expect(judged(line)).toEqual([expect.stringMatching(/^error/)]);
  expect(judged(line)[0]).toContain(words);
});

test.each([
  'kubelet max_pods=0x80 cpu-manager-policy=static system-reserved=memory=1Gi,cpu=1',
  'etcd heartbeat-interval=200 listen-metrics-urls=http://[::]:2381',
  'api audit-log-mode=unused apiserver-count=3 feature-gates=kube:NodeSwap=true runtime-config=api/all=true,apps/v1beta1',
  'api max-requests-inflight=$(LIMIT)',
  'manager controllers=*,-ttl,bootstrapsigner',
])('%s starts', (line) => expect(judged(line)).toEqual([]));

test('the limits on a lease do not hold without an election', () => {
  expect(judged('manager leader-elect=false leader-elect-lease-duration=5s')).toEqual([
    expect.stringMatching(/^warning: With this --leader-elect,/),
  ]);
});

test("a kubelet's patch can give what its flags lack", () => {
  const patched = (file: object) =>
    judged('kubelet image-gc-high-threshold=70', 34, {
      'joinConfiguration.patches.directory': '/patches',
      files: [{ path: '/patches/kubeletconfiguration.yaml', ...file }],
    });
  expect(patched({ content: 'imageGCLowThresholdPercent: 60\n' })).toEqual([]);
  expect(patched({ contentFrom: { secret: { name: 'patch', key: 'value' } } })).toEqual([]);
  expect(patched({ content: 'maxPods: 60\n' })).toEqual([expect.stringContaining('--image-gc-low-threshold=80')]);
  expect(patched({ content: 'imageGCLowThresholdPercent: 60\nfeatureGates: {TTLAfterFinished: true}\n' })).toEqual([
    expect.stringMatching(/^error: \/patches.*no feature gate TTLAfterFinished/),
  ]);
});

test('a limit holds only in the minors that check it', () => {
  expect([30, 31].map((minor) => judged('api goaway-chance=0.5', minor).length)).toEqual([0, 1]);
});

test('etcd is judged by its image tag, or else by the minor', () => {
  const tagged = (tag: string) =>
    judged('etcd enable-v2=false', 34, { 'clusterConfiguration.etcd.local.imageTag': tag });
  expect(judged('etcd enable-v2=false', 33)).toEqual([]);
  expect(judged('etcd enable-v2=false', 34)).toEqual([expect.stringContaining('3.5 was the last')]);
  expect(tagged('3.5.21-0')).toEqual([]);
  expect(tagged('3.4.13-0')).toEqual([expect.stringMatching(/^warning.*etcd 3\.4/)]);
});

test('on a minor that was read, a name that we never saw is only a warning', () => {
  expect(judged('kubelet brand-new=1', 36)).toEqual([expect.stringMatching(/^warning/)]);
  expect(judged('kubelet pod-infra-container-image=a', 36)).toEqual([expect.stringMatching(/^error/)]);
  expect(judged('api feature-gates=GracefulNodeShutdown=false', 35)).toContainEqual(
    expect.stringMatching(/^error.*GracefulNodeShutdownBasedOnPodPriority is on/),
  );
});

test('on a minor that we do not know, only a flag that is known to be gone is an error', () => {
  const errors = (line: string, minor: number) => judged(line, minor).filter((each) => each.startsWith('error'));
  expect(errors('kubelet container-runtime=remote cloud-provider=aws', 26)).toEqual([]);
  expect(errors('kubelet container-runtime=remote', 27)).toHaveLength(1);
  expect(errors('kubelet cloud-config=/a brand-new=1', 60)).toHaveLength(1);
});

test("kubeadm has gates of its own, which are not the components'", () => {
  const gated = (gate: string, minor = 34) =>
    judged('api', minor, { 'clusterConfiguration.featureGates': { [gate]: true } });
  expect(gated('EtcdLearnerMode', 31)).toEqual([]);
  expect(gated('EtcdLearnerMode')).toEqual([expect.stringContaining('was the last')]);
  expect(gated('NodeSwap')).toEqual([expect.stringContaining('a gate of the components')]);
});

test('a value that may hold a password is not repeated', () => {
  expect(judged('api oidc-client-id=a oidc-issuer-url=https://user:hunter2@example.com').join()).not.toContain(
    'hunter2',
  );
});
