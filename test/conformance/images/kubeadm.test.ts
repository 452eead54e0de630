import { execFileSync } from 'node:child_process';
import { dump } from 'js-yaml';
import { kubernetesBinary, RELEASES } from '../../support/control-plane-binaries';
import { bundleFile } from '../../support/plan';
import { scratchFile } from '../../support/scratch';
import { runCli } from '../../support/shipped-cli';
import { newStack, objectsOf } from '../../support/stack';

const own = (name: string) => ({ imageRepository: `example.com/${name}`, imageTag: 'v9.9.9' });
const external = { endpoints: ['https://192.0.2.5:2379'], caFile: '/ca', certFile: '/cert', keyFile: '/key' };

describe.each(Object.entries(RELEASES))('kubeadm %s', (minor, release) => {
  test.each([
    ['the defaults', '', {}],
    ['another repository', '', { imageRepository: 'example.com:5000/kubernetes' }],
    ['a FIPS build', '+fips.0', { imageRepository: 'docker.io/mesosphere' }],
    ['its own etcd and DNS', '', { dns: own('dns'), etcd: { local: own('etcd') } }],
    [
      "upstream's DNS beside another repository",
      '',
      { imageRepository: 'example.com', dns: { imageRepository: 'registry.k8s.io' } },
    ],
    ['external etcd', '', { etcd: { external } }],
  ])('lists the same images as we do for %s', (_, build, clusterConfiguration) => {
    const kubernetesVersion = `v${release}${build}`;
    const objects = structuredClone(objectsOf(newStack({ kubernetesVersion })));
    const { spec } = objects.find(({ kind }) => kind === 'KubeadmControlPlane');
    Object.assign(spec.kubeadmConfigSpec, { clusterConfiguration });

    const config = { apiVersion: 'kubeadm.k8s.io/v1beta3', kind: 'ClusterConfiguration', kubernetesVersion };
    // Without an address, kubeadm looks for the machine's default route.
    const init = {
      apiVersion: config.apiVersion,
      kind: 'InitConfiguration',
      localAPIEndpoint: { advertiseAddress: '192.0.2.250' },
    };
    const file = scratchFile('kubeadm.yaml', `${dump(init)}---\n${dump({ ...config, ...clusterConfiguration })}`);
    const theirs = execFileSync(kubernetesBinary(minor, 'kubeadm'), ['config', 'images', 'list', '--config', file], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
    expect(runCli(['images', bundleFile(objects)]).stdout).toBe(
      theirs
        .split(/(?<=\n)/)
        .sort()
        .join(''),
    );
  });
});
