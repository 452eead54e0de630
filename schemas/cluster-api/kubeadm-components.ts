import { choice, type Fields, flag, intOrString, map, required, type Schema, struct, text } from '../schema';
import type { Edition } from './edition';
import { celRule, int32, keyedBy, upTo } from './values';

const NUMBER = '(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))';
const QUANTITY = `^${NUMBER}(([KMGTPE]i)|[numkMGTPE]|([eE]${NUMBER}))?$`;

/** Command line flags: a map in v1beta1, a list in v1beta2. */
export function flags(e: Edition, description: string): Schema {
  const arg = struct('Arg', 'One command line flag.', {
    name: required(upTo(256, 'The name, without dashes in front.')),
    value: required(upTo(1024, 'The value.', { minLength: 0 })),
  });
  return e.pick(
    map(description, text()),
    e.items(description, arg, 100, {
      ...keyedBy('name', 'value'),
      ...celRule('self.all(x, self.exists_one(y, x.name == y.name))', 'a flag may be given only once'),
    }),
  );
}

/** What each of kubeadm's documents opened with in v1beta1. */
export function documentType(e: Edition): Fields {
  const ignored = 'Ignored: Cluster API chooses it.';
  return e.pick<Fields>({ apiVersion: text(ignored), kind: text(ignored) }, {});
}

function variableSource(e: Edition): Schema {
  const keySelector = struct('KeySelector', 'A key of a ConfigMap or a Secret.', {
    key: required(text('The key.')),
    name: text('The name of the object.', { default: '' }),
    optional: flag('Whether the object or the key may be missing.'),
  });
  const fileKeyRef = struct('FileKeySelector', 'A key of an environment file in a volume.', {
    key: required(text('The key.')),
    optional: flag('Whether the file or the key may be missing.', { default: false }),
    path: required(text('The path of the file within the volume.')),
    volumeName: required(text('The name of the volume.')),
  });
  return struct('EnvVarSource', 'Where the value comes from, instead of `value`.', {
    configMapKeyRef: keySelector,
    fieldRef: struct('FieldSelector', 'A field of the pod.', {
      apiVersion: text('The API version that the path is written for.'),
      fieldPath: required(text('The path of the field, such as `status.podIP`.')),
    }),
    ...e.pick<Fields>({}, { fileKeyRef }),
    resourceFieldRef: struct('ResourceSelector', 'A request or limit of a container.', {
      containerName: text('The container.'),
      divisor: intOrString('The unit of the result.', { pattern: QUANTITY }),
      resource: required(text('The request or limit, such as `limits.memory`.')),
    }),
    secretKeyRef: keySelector,
  });
}

function processFields(e: Edition): Fields {
  const variable = struct('EnvVar', 'One environment variable.', {
    name: required(text('The name of the variable.')),
    value: text('The value.'),
    valueFrom: variableSource(e),
  });
  return {
    extraArgs: flags(e, "Flags to add to kubeadm's own, or to replace them with."),
    extraEnvs: e.items('Environment variables to add.', variable, 100),
  };
}

function componentFields(e: Edition): Fields {
  const mount = struct('HostPathMount', 'A file or folder of the host, mounted into a static pod.', {
    hostPath: required(upTo(512, 'The path on the host.')),
    mountPath: required(upTo(512, 'The path in the container.')),
    name: required(upTo(512, 'The name of the volume.')),
    pathType: text('What must be at the path, such as File or DirectoryOrCreate.'),
    readOnly: flag('Whether the container may only read.'),
  });
  return { ...processFields(e), extraVolumes: e.items('Host paths to mount.', mount, 100) };
}

const image = {
  imageRepository: upTo(512, "The registry and path to pull from, instead of the cluster's."),
  imageTag: upTo(256, 'A fixed tag, which upgrades then leave alone.'),
};

function etcd(e: Edition): Schema {
  return e.settings('Etcd', 'Where the cluster keeps its state. Set one of the two.', {
    external: struct('ExternalEtcd', 'An etcd cluster that is run apart.', {
      caFile: required(upTo(512, "The path of etcd's CA certificate.")),
      certFile: required(upTo(512, 'The path of the client certificate.')),
      endpoints: required(e.items('The URLs of the members.', upTo(512), 50)),
      keyFile: required(upTo(512, 'The path of the client key.')),
    }),
    local: e.settings('LocalEtcd', 'One etcd member on each control plane machine.', {
      dataDir: upTo(512, 'The folder for the data.'),
      ...processFields(e),
      ...image,
      peerCertSANs: e.items('More names for the certificate that members show each other.', upTo(253), 100),
      serverCertSANs: e.items('More names for the certificate that clients see.', upTo(253), 100),
    }),
  });
}

const v1beta1Only = {
  clusterName: upTo(63, 'Taken from the Cluster when not set.'),
  kubernetesVersion: upTo(256, 'Taken from the machine when not set.'),
  networking: struct('Networking', 'Taken from the Cluster when not set.', {
    dnsDomain: upTo(253, 'The domain of services.'),
    podSubnet: upTo(1024, 'The pod ranges, with commas between.'),
    serviceSubnet: upTo(1024, 'The service ranges, with commas between.'),
  }),
};

const v1beta2Only = {
  caCertificateValidityPeriodDays: int32('How long new CA certificates last.', { minimum: 1, maximum: 36500 }),
  certificateValidityPeriodDays: int32('How long other new certificates last.', { minimum: 1, maximum: 1095 }),
  encryptionAlgorithm: choice('EncryptionAlgorithm', 'The type and size of new keys.', [
    'ECDSA-P256',
    'ECDSA-P384',
    'RSA-2048',
    'RSA-3072',
    'RSA-4096',
  ]),
};

export function clusterConfiguration(e: Edition): Schema {
  const component = e.settings('ControlPlaneComponent', 'Additions to the static pod.', componentFields(e));
  return e.settings('ClusterConfiguration', 'What all control plane machines share.', {
    ...documentType(e),
    apiServer: e.settings('ApiServer', "Additions to the API server's static pod.", {
      certSANs: e.items('More names and addresses for the serving certificate.', upTo(253), 100),
      ...componentFields(e),
      ...e.pick<Fields>({ timeoutForControlPlane: text('How long kubeadm waits for the API server.') }, {}),
    }),
    certificatesDir: upTo(512, 'The folder for certificates and keys.'),
    controlPlaneEndpoint: upTo(512, 'The host and port of the API. Taken from the Cluster when not set.'),
    controllerManager: component,
    dns: e.settings('Dns', 'The CoreDNS image.', image),
    etcd: etcd(e),
    featureGates: map("kubeadm's own feature gates.", flag()),
    imageRepository: upTo(512, 'The registry and path that control plane images come from.'),
    scheduler: component,
    ...e.pick<Fields>(v1beta1Only, v1beta2Only),
  });
}
