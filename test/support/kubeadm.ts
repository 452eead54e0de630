import { spawnSync } from 'node:child_process';
import { dump } from 'js-yaml';
import { canonicalJson } from '../../src/manifests/canonical';
import { kubernetesBinary } from './control-plane';
import { scratchFile } from './scratch';

const apiVersion = 'kubeadm.k8s.io/v1beta4';
const TOKEN = { token: 'abcdef.0123456789abcdef', unsafeSkipCAVerification: true };

/** kubeadm's format has flags as a list, where the canonical form has a map. */
function withFlagLists(value: any): any {
  return JSON.parse(JSON.stringify(value ?? {}), (key, flags) =>
    /^(kubeletE|e)xtraArgs$/.test(key) ? Object.entries(flags).map(([name, value]) => ({ name, value })) : flags,
  );
}

/** The files that Cluster API would hand kubeadm for some objects, with what it fills in from the Cluster. */
export function kubeadmConfigs(objects: any[]): object[][] {
  const all: any[] = objects.map(canonicalJson);
  const advertiseAddress = '192.0.2.250';
  const join = ({ joinConfiguration }: any) => {
    const { controlPlane, ...rest } = withFlagLists(joinConfiguration);
    return {
      apiVersion,
      kind: 'JoinConfiguration',
      ...rest,
      ...(controlPlane && {
        controlPlane: { localAPIEndpoint: { advertiseAddress, ...controlPlane.localAPIEndpoint } },
      }),
      discovery: { bootstrapToken: { ...TOKEN, apiServerEndpoint: `${advertiseAddress}:6443` } },
    };
  };
  const controlPlanes = all
    .filter(({ kind }) => kind === 'Cluster')
    .flatMap(({ metadata, spec: { clusterNetwork, controlPlaneEndpoint: endpoint, controlPlaneRef } }) => {
      const { spec } = all.find(
        (each) => each.kind === controlPlaneRef.kind && each.metadata.name === controlPlaneRef.name,
      );
      const { certificateValidityPeriodDays: days, ...cluster } = withFlagLists(
        spec.kubeadmConfigSpec.clusterConfiguration,
      );
      const init = withFlagLists(spec.kubeadmConfigSpec.initConfiguration);
      const first = [
        {
          apiVersion,
          kind: 'InitConfiguration',
          ...init,
          localAPIEndpoint: { advertiseAddress, ...init.localAPIEndpoint },
        },
        {
          apiVersion,
          kind: 'ClusterConfiguration',
          ...cluster,
          ...(days && { certificateValidityPeriod: `${days * 24}h` }),
          clusterName: metadata.name,
          kubernetesVersion: spec.version,
          controlPlaneEndpoint: `${endpoint.host}:${endpoint.port}`,
          networking: {
            dnsDomain: clusterNetwork.serviceDomain ?? 'cluster.local',
            podSubnet: clusterNetwork.pods.cidrBlocks.join(),
            serviceSubnet: clusterNetwork.services.cidrBlocks.join(),
          },
        },
      ];
      return [first, [join(spec.kubeadmConfigSpec)]];
    });
  const workers = all
    .filter(({ kind }) => kind === 'KubeadmConfigTemplate')
    .map(({ spec }) => [join(spec.template.spec)]);
  return [...controlPlanes, ...workers];
}

/** What `kubeadm config validate` has against each config. */
export function kubeadmObjections(configs: object[][]): string[] {
  return configs.flatMap((documents) => {
    const file = scratchFile('kubeadm.yaml', documents.map((each) => dump(each)).join('---\n'));
    const kubeadm = kubernetesBinary('1.34', 'kubeadm');
    const { status, stderr } = spawnSync(kubeadm, ['config', 'validate', '--config', file], { encoding: 'utf8' });
    return status === 0 ? [] : [stderr];
  });
}
