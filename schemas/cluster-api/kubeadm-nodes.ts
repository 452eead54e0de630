import { choice, type Fields, flag, list, map, required, type Schema, struct, text } from '../schema';
import type { Edition } from './edition';
import { documentType, flags } from './kubeadm-components';
import { instant, int32, seconds, upTo } from './values';

const taint = struct('Taint', 'Keeps pods off a node unless they tolerate it.', {
  effect: required(text('NoSchedule, PreferNoSchedule or NoExecute.')),
  key: required(text('The name that tolerations match.')),
  timeAdded: instant('When the taint was set.'),
  value: text('The value that tolerations match.'),
});

function localEndpoint(e: Edition): Schema {
  return e.settings('LocalApiEndpoint', "Where this machine's own API server listens.", {
    advertiseAddress: upTo(39, 'The IP address that it announces.'),
    bindPort: int32('The port.', e.tightened({ minimum: 1 })),
  });
}

/** What `kubeadm init` and `kubeadm join` both take. */
function nodeFields(e: Edition): Fields {
  const timeouts = e.settings('Timeouts', 'How long kubeadm waits.', {
    controlPlaneComponentHealthCheckSeconds: seconds('For the control plane to be healthy.'),
    discoverySeconds: seconds("For the proof of the API server's identity."),
    etcdAPICallSeconds: seconds('For a call to etcd.'),
    kubeletHealthCheckSeconds: seconds('For the kubelet to be healthy.'),
    kubernetesAPICallSeconds: seconds('For a call to the API server.'),
    tlsBootstrapSeconds: seconds("For the kubelet's certificate."),
  });
  return {
    ...documentType(e),
    nodeRegistration: e.settings('NodeRegistration', 'How the machine becomes a Node.', {
      criSocket: upTo(512, 'The socket of the container runtime.'),
      ignorePreflightErrors: e.items('Preflight checks whose failure only warns.', upTo(512), 50),
      imagePullPolicy: choice('ImagePullPolicy', 'When kubeadm pulls images.', ['Always', 'IfNotPresent', 'Never']),
      imagePullSerial: flag('Whether images are pulled one at a time.'),
      kubeletExtraArgs: flags(e, 'Flags for the kubelet.'),
      name: upTo(253, 'The name of the Node, instead of the host name.'),
      taints: list("The Node's first taints. An empty list removes the control plane's usual one.", taint, {
        maxItems: 100,
      }),
    }),
    patches: e.settings('Patches', 'Patches for what kubeadm writes.', {
      directory: upTo(512, 'The folder on the host that holds them.'),
    }),
    skipPhases: e.items('Phases of kubeadm to leave out, such as `addon/kube-proxy`.', upTo(256), 50),
    ...e.pick<Fields>({}, { timeouts }),
  };
}

export function initConfiguration(e: Edition): Schema {
  const token = struct('BootstrapToken', 'A token that nodes can join with.', {
    description: upTo(512, 'What the token is for.'),
    expires: instant('When it stops working.'),
    groups: e.items('The groups that its bearer is in.', upTo(256), 100),
    token: required(text('The token itself.', e.tightened({ minLength: 1, maxLength: 23 }))),
    ...e.pick<Fields>(
      { ttl: text('How long it works, such as `24h`.') },
      { ttlSeconds: seconds('How long it works.') },
    ),
    usages: e.items('What it can be used for.', upTo(256), 100),
  });
  return e.settings('InitConfiguration', 'Settings for the first control plane machine.', {
    ...nodeFields(e),
    bootstrapTokens: e.items('Tokens to create.', token, 100),
    localAPIEndpoint: localEndpoint(e),
  });
}

function kubeConfig(e: Edition): Schema {
  const variable = struct('ExecEnvVar', 'One environment variable.', {
    name: required(upTo(512, 'The name of the variable.')),
    value: required(upTo(512, 'The value.')),
  });
  return struct('KubeConfig', 'Has Cluster API write the file.', {
    cluster: e.settings('KubeConfigCluster', 'The server. Taken from the Cluster when not set.', {
      certificateAuthorityData: upTo(51200, 'The CA certificates, in base64.', { format: 'byte' }),
      insecureSkipTLSVerify: flag("Whether to trust the server's certificate unchecked."),
      proxyURL: upTo(512, 'A proxy for every request.'),
      server: upTo(512, 'The URL of the API server.'),
      tlsServerName: upTo(512, 'The name to expect in the certificate.'),
    }),
    user: required(
      e.settings('KubeConfigUser', 'How the node logs in.', {
        authProvider: struct('AuthProvider', 'A login plugin that is built into the client.', {
          config: map('Its settings.', text()),
          name: required(upTo(256, 'Its name.')),
        }),
        exec: struct('ExecCredential', 'A command that prints credentials.', {
          apiVersion: upTo(512, 'The version of the format that it prints.'),
          args: e.items('Its arguments.', upTo(512), 100),
          command: required(upTo(1024, 'The program.')),
          env: e.items('Variables to add to its environment.', variable, 100),
          provideClusterInfo: flag('Whether it is told about the cluster.'),
        }),
      }),
    ),
  });
}

export function joinConfiguration(e: Edition): Schema {
  return e.settings('JoinConfiguration', 'Settings for every machine but the first.', {
    ...nodeFields(e),
    caCertPath: upTo(512, "The path of the cluster's CA certificate."),
    controlPlane: struct('JoinControlPlane', 'Makes the machine part of the control plane.', {
      localAPIEndpoint: localEndpoint(e),
    }),
    discovery: e.settings('Discovery', 'How the node finds and trusts the cluster. Cluster API fills it in.', {
      bootstrapToken: e.settings('TokenDiscovery', 'By a token.', {
        apiServerEndpoint: upTo(512, 'The host and port of the API.'),
        caCertHashes: e.items("Hashes of the CA's public key, one of which must match.", upTo(512), 100),
        token: upTo(512, 'The token.'),
        unsafeSkipCAVerification: flag('Whether to join without checking the CA.'),
      }),
      file: struct('FileDiscovery', 'By a kubeconfig file.', {
        kubeConfig: kubeConfig(e),
        kubeConfigPath: required(upTo(512, 'The path or URL of the file.')),
      }),
      ...e.pick<Fields>({ timeout: text('How long to try, such as `5m`.') }, {}),
      tlsBootstrapToken: upTo(512, 'The token that the kubelet asks for its certificate with.'),
    }),
  });
}
