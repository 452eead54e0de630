import { spawnSync } from 'node:child_process';
import { findingsOf, set, setEndpoint, soundBundle } from '../../support/bundle';
import { kubernetesBinary } from '../../support/control-plane';
import { scratchFile } from '../../support/scratch';

const MINORS = [30, 34];
const SOUND = {
  pods: '172.16.0.0/16',
  services: '10.96.0.0/12',
  host: 'api.example.com',
  name: 'example.com',
  domain: 'cluster.local',
  flags: {},
};
type Settings = typeof SOUND;

const each = (key: keyof Settings, values: string[], rest = {}) => values.map((value) => ({ ...rest, [key]: value }));
const blocks = (address: string, prefixes: number[]) => prefixes.map((prefix) => `${address}/${prefix}`);
const NAMES = [
  'a',
  '1.example.com',
  'API.example.com',
  'example.com.',
  'a_b.example.com',
  '-a.example.com',
  '*.example.com',
  'https://example.com',
  '192.0.2.9',
  '2001:db8::9',
];
const CHANGES: Partial<Settings>[] = [
  ...each('pods', [
    ...blocks('100.0.0.0', [7, 8, 24, 25]),
    ...blocks('2001:db8::', [47, 48, 64, 65]),
    '172.16.0.0',
    '172.16.0.1/16',
  ]),
  ...each('pods', ['172.16.0.0/16,172.17.0.0/16', '172.16.0.0/16,2001:db8::/56', '2001:db8:1::/56,2001:db8:2::/56']),
  ...each('pods', blocks('100.0.0.0', [9, 10, 26, 27]), { flags: { 'node-cidr-mask-size-ipv4': '26' } }),
  ...each('pods', blocks('100.0.0.0', [28, 29]), { flags: { 'node-cidr-mask-size-ipv4': '29' } }),
  ...each('pods', blocks('100.0.0.0', [8, 24, 26]), { flags: { 'node-cidr-mask-size': '26' } }),
  ...each('services', [...blocks('10.96.0.0', [11, 12, 28, 29]), ...blocks('2001:db8::', [107, 108, 124, 125])]),
  ...(['host', 'name', 'domain'] as const).flatMap((key) => each(key, NAMES)),
];

function kubeadmAccepts(minor: number, { pods, services, host, name, domain, flags }: Settings): boolean {
  const apiVersion = 'kubeadm.k8s.io/v1beta3';
  const documents = [
    // With an address and a socket of its own, kubeadm does not look at this machine.
    {
      apiVersion,
      kind: 'InitConfiguration',
      localAPIEndpoint: { advertiseAddress: '192.0.2.11' },
      nodeRegistration: { name: 'node', criSocket: 'unix:///none.sock' },
    },
    {
      apiVersion,
      kind: 'ClusterConfiguration',
      kubernetesVersion: `v1.${minor}.0`,
      controlPlaneEndpoint: `${host.startsWith('2001:') ? `[${host}]` : host}:6443`,
      networking: { podSubnet: pods, serviceSubnet: services, dnsDomain: domain },
      apiServer: { certSANs: [name] },
      controllerManager: { extraArgs: flags },
    },
  ];
  const config = scratchFile('kubeadm.yaml', documents.map((document) => JSON.stringify(document)).join('\n---\n'));
  return spawnSync(kubernetesBinary(`1.${minor}`, 'kubeadm'), ['config', 'validate', '--config', config]).status === 0;
}

function rulesAccept({ pods, services, host, name, domain, flags }: Settings): boolean {
  const bundle = soundBundle();
  setEndpoint(bundle, host, false);
  bundle.cluster.spec.clusterNetwork = {
    pods: { cidrBlocks: pods.split(',') },
    services: { cidrBlocks: services.split(',') },
    serviceDomain: domain,
  };
  set(bundle.kubeadm, 'clusterConfiguration.apiServer.certSANs', [name]);
  set(bundle.kubeadm, 'clusterConfiguration.controllerManager.extraArgs', flags);
  return findingsOf(bundle).every(({ severity }) => severity !== 'error');
}

describe.each(MINORS)('Kubernetes 1.%d', (minor) => {
  test('the rules refuse just the ranges and names that kubeadm config validate refuses', () => {
    expect(kubeadmAccepts(minor, SOUND)).toBe(true);
    const verdicts = (accepts: (settings: Settings) => boolean) =>
      CHANGES.map((change) => `${JSON.stringify(change)} ${accepts({ ...SOUND, ...change })}`);
    expect(verdicts(rulesAccept)).toEqual(verdicts((settings) => kubeadmAccepts(minor, settings)));
  });
});
