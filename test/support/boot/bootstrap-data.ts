import { gunzipSync } from 'node:zlib';
import { canonicalJson } from '../../../src/manifests/canonical';
import { kubeadmConfigs } from '../kubeadm';

/** The address that `kubeadmConfigs` advertises. A scratch host has it on its loopback interface. */
export const NODE_ADDRESS = '192.0.2.250';
/** Cluster API writes kubeadm's v1beta4 from this minor, and v1beta3 before. */
const FIRST_WITH_V1BETA4 = 31;

/** What Cluster API and the provider would put on one host. */
export interface BootstrapData {
  readonly init: any;
  readonly cluster: any;
  readonly files: readonly { path: string; content: string | Buffer; mode: number; append: boolean }[];
  readonly commands: readonly string[];
}

export interface BootstrapOptions {
  /** The content of a file that comes from a Secret. By default the encryption flag's file has a key, and others are empty. */
  readonly secret?: (path: string) => string | undefined;
  /** The index of a KubeadmConfigTemplate among the objects, for a worker's files and kubelet. */
  readonly pool?: number;
}

const ENCRYPTION = JSON.stringify({
  apiVersion: 'apiserver.config.k8s.io/v1',
  kind: 'EncryptionConfiguration',
  resources: [
    {
      resources: ['secrets'],
      providers: [{ aescbc: { keys: [{ name: 'test', secret: Buffer.alloc(32, 1).toString('base64') }] } }],
    },
  ],
});

/** For the first cluster among the objects. A worker's settings take the control plane's place, since `kubeadm join` needs a live cluster. */
export function bootstrapData(objects: any[], release: string, { secret, pool }: BootstrapOptions): BootstrapData {
  const all: any[] = objects.map(canonicalJson);
  const configs: any[][] = kubeadmConfigs(objects);
  const [[first, cluster]] = configs;
  const { name } = all.find(({ kind }) => kind === 'Cluster').spec.controlPlaneRef;
  const controlPlane = all.find(({ kind, metadata }) => kind === 'KubeadmControlPlane' && metadata.name === name);
  const templates = all.filter(({ kind }) => kind === 'KubeadmConfigTemplate');
  const spec = pool === undefined ? controlPlane.spec.kubeadmConfigSpec : templates[pool].spec.template.spec;
  const { nodeRegistration, patches } =
    pool === undefined ? first : configs[configs.length - templates.length + pool][0];
  const init = { ...first, patches, nodeRegistration: { ...nodeRegistration, name: 'node' } };
  const keyFile =
    controlPlane.spec.kubeadmConfigSpec.clusterConfiguration?.apiServer?.extraArgs?.['encryption-provider-config'];
  const contentOf = ({ path, content = '', contentFrom, encoding = '' }: any) => {
    if (contentFrom) return secret?.(path) ?? (path === keyFile ? ENCRYPTION : '');
    if (!encoding.includes('base64')) return expanded(content);
    const bytes = Buffer.from(content, 'base64');
    return encoding.includes('gzip') ? gunzipSync(bytes) : bytes;
  };
  const isOld = Number(release.split('.')[1]) < FIRST_WITH_V1BETA4;
  const written = (document: object) => JSON.parse(expanded(JSON.stringify(document, isOld ? asV1beta3 : undefined)));
  return {
    init: written(init),
    // RSA keys take seconds to make.
    cluster: written({ encryptionAlgorithm: 'ECDSA-P256', ...cluster, kubernetesVersion: `v${release}` }),
    files: (spec.files ?? []).map((file: any) => ({
      path: file.path,
      content: contentOf(file),
      mode: parseInt(file.permissions ?? '0644', 8),
      append: Boolean(file.append),
    })),
    commands: spec.preKubeadmCommands ?? [],
  };
}

function expanded(text: string): string {
  return text.replaceAll('{{ .ProviderID }}', `preprovisioned:////${NODE_ADDRESS}`);
}

function asV1beta3(key: string, value: any): unknown {
  if (key === 'apiVersion') return 'kubeadm.k8s.io/v1beta3';
  if (key === 'encryptionAlgorithm' || key === 'certificateValidityPeriod') return undefined;
  if (!/^(kubeletE|e)xtraArgs$/.test(key)) return value;
  return Object.fromEntries(value.map((flag: any) => [flag.name, flag.value]));
}
