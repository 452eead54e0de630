import { gzipSync } from 'node:zlib';
import { hostFilesOf, pathOnHost, programsOf } from '../../src/views/clusters';

const controlPlane = (clusterConfiguration: object) =>
  programsOf({ isControlPlane: true, spec: { clusterConfiguration } });

test("a spec's flags replace kubeadm's, and only they have a field", () => {
  const extraArgs = { enable_admission_plugins: 'AlwaysPullImages', 'feature-gates': 'A=true, B=false' };
  const [{ flags, gates }] = controlPlane({ certificatesDir: '/pki/', apiServer: { extraArgs } });
  expect(flags.get('enable-admission-plugins')).toMatchObject({
    value: 'AlwaysPullImages',
    field: 'clusterConfiguration.apiServer.extraArgs.enable_admission_plugins',
  });
  expect(flags.get('client-ca-file')).toEqual({ name: 'client-ca-file', value: '/pki/ca.crt' });
  expect(Object.fromEntries(gates)).toEqual({ A: true, B: false });
});

test('a worker runs one kubelet, and a control plane with external etcd runs no etcd', () => {
  expect(programsOf({ isControlPlane: false, spec: {} }).map(({ component }) => component)).toEqual(['kubelet']);
  expect(controlPlane({ etcd: { external: {} } }).map(({ component }) => component)).not.toContain('etcd');
});

test('a path reaches the host through the deepest mount', () => {
  const extraVolumes = [
    { name: 'inner', hostPath: '/srv/a/', mountPath: '/etc/kubernetes/pki/a' },
    { name: 'ca-certs', hostPath: '/srv/b', mountPath: '/b' },
  ];
  const [apiServer] = controlPlane({ apiServer: { extraVolumes } });
  const paths = ['/etc/kubernetes/pki/a/x', '/etc/kubernetes/pki/ab', '/etc/kubernetes/x', '/etc/ssl/certs/x'];
  expect(paths.map((path) => pathOnHost(apiServer, path))).toEqual(['/srv/a/x', paths[1], undefined, undefined]);
});

test('files are decoded, unless their text cannot be known', () => {
  const files = [
    { path: '/a', content: 'a' },
    { path: '//b', content: btoa('b'), encoding: 'base64' },
    { path: '/c', content: gzipSync('c').toString('base64'), encoding: 'gzip+base64' },
    { path: '/d', content: 'not gzip', encoding: 'gzip+base64' },
    { path: '/e', contentFrom: { secret: { name: 'e', key: 'e' } } },
  ];
  const found = [...hostFilesOf({ isControlPlane: false, spec: { files } }).values()];
  expect(found.map(({ path, text }) => `${path} ${text}`)).toEqual([
    '/a a',
    '/b b',
    '/c c',
    '/d undefined',
    '/e undefined',
  ]);
});
