import type { Component } from './settings';

export const CERTIFICATES_FOLDER = '/etc/kubernetes/pki';
export const ETCD_DATA_FOLDER = '/var/lib/etcd';

/** A flag's value, or nothing where that depends on the host or on the cluster's ranges. */
type Flags = Readonly<Record<string, string | undefined>>;

/** What kubeadm gives a program unasked. */
export interface KubeadmDefaults {
  readonly flags: Flags;
  /** Host paths by the name of their volume. Each has the same path in the Pod. */
  readonly mounts: Readonly<Record<string, string>>;
}

/** kubeadm mounts all but the first only where the host has them. */
const TRUST_STORES = {
  'ca-certs': '/etc/ssl/certs',
  'etc-ca-certificates': '/etc/ca-certificates',
  'etc-pki': '/etc/pki',
  'usr-local-share-ca-certificates': '/usr/local/share/ca-certificates',
  'usr-share-ca-certificates': '/usr/share/ca-certificates',
};

function client(kubeconfig: string): Flags {
  return {
    'authentication-kubeconfig': kubeconfig,
    'authorization-kubeconfig': kubeconfig,
    'bind-address': '127.0.0.1',
    kubeconfig,
    'leader-elect': 'true',
  };
}

export function kubeadmDefaults(pki: string, etcdData: string): Readonly<Record<Component, KubeadmDefaults>> {
  return {
    'kube-apiserver': {
      flags: {
        'advertise-address': undefined,
        'allow-privileged': 'true',
        'authorization-mode': 'Node,RBAC',
        'client-ca-file': `${pki}/ca.crt`,
        'enable-admission-plugins': 'NodeRestriction',
        'enable-bootstrap-token-auth': 'true',
        'etcd-cafile': `${pki}/etcd/ca.crt`,
        'etcd-certfile': `${pki}/apiserver-etcd-client.crt`,
        'etcd-keyfile': `${pki}/apiserver-etcd-client.key`,
        'etcd-servers': undefined,
        'kubelet-client-certificate': `${pki}/apiserver-kubelet-client.crt`,
        'kubelet-client-key': `${pki}/apiserver-kubelet-client.key`,
        'kubelet-preferred-address-types': 'InternalIP,ExternalIP,Hostname',
        'proxy-client-cert-file': `${pki}/front-proxy-client.crt`,
        'proxy-client-key-file': `${pki}/front-proxy-client.key`,
        'requestheader-allowed-names': 'front-proxy-client',
        'requestheader-client-ca-file': `${pki}/front-proxy-ca.crt`,
        'requestheader-extra-headers-prefix': 'X-Remote-Extra-',
        'requestheader-group-headers': 'X-Remote-Group',
        'requestheader-username-headers': 'X-Remote-User',
        'secure-port': undefined,
        'service-account-issuer': undefined,
        'service-account-key-file': `${pki}/sa.pub`,
        'service-account-signing-key-file': `${pki}/sa.key`,
        'service-cluster-ip-range': undefined,
        'tls-cert-file': `${pki}/apiserver.crt`,
        'tls-private-key-file': `${pki}/apiserver.key`,
      },
      mounts: { ...TRUST_STORES, 'k8s-certs': pki },
    },
    'kube-controller-manager': {
      flags: {
        ...client('/etc/kubernetes/controller-manager.conf'),
        'allocate-node-cidrs': undefined,
        'client-ca-file': `${pki}/ca.crt`,
        'cluster-cidr': undefined,
        'cluster-name': undefined,
        'cluster-signing-cert-file': `${pki}/ca.crt`,
        'cluster-signing-key-file': `${pki}/ca.key`,
        controllers: '*,bootstrapsigner,tokencleaner',
        'requestheader-client-ca-file': `${pki}/front-proxy-ca.crt`,
        'root-ca-file': `${pki}/ca.crt`,
        'service-account-private-key-file': `${pki}/sa.key`,
        'service-cluster-ip-range': undefined,
        'use-service-account-credentials': 'true',
      },
      mounts: {
        ...TRUST_STORES,
        'flexvolume-dir': '/usr/libexec/kubernetes/kubelet-plugins/volume/exec',
        'k8s-certs': pki,
        kubeconfig: '/etc/kubernetes/controller-manager.conf',
      },
    },
    'kube-scheduler': {
      flags: client('/etc/kubernetes/scheduler.conf'),
      mounts: { kubeconfig: '/etc/kubernetes/scheduler.conf' },
    },
    etcd: {
      flags: {
        'advertise-client-urls': undefined,
        'cert-file': `${pki}/etcd/server.crt`,
        'client-cert-auth': 'true',
        'data-dir': etcdData,
        'initial-advertise-peer-urls': undefined,
        'initial-cluster': undefined,
        'key-file': `${pki}/etcd/server.key`,
        'listen-client-urls': undefined,
        'listen-metrics-urls': 'http://127.0.0.1:2381',
        'listen-peer-urls': undefined,
        name: undefined,
        'peer-cert-file': `${pki}/etcd/peer.crt`,
        'peer-client-cert-auth': 'true',
        'peer-key-file': `${pki}/etcd/peer.key`,
        'peer-trusted-ca-file': `${pki}/etcd/ca.crt`,
        'snapshot-count': '10000',
        'trusted-ca-file': `${pki}/etcd/ca.crt`,
      },
      mounts: { 'etcd-certs': `${pki}/etcd`, 'etcd-data': etcdData },
    },
    kubelet: {
      flags: {
        'bootstrap-kubeconfig': '/etc/kubernetes/bootstrap-kubelet.conf',
        config: '/var/lib/kubelet/config.yaml',
        kubeconfig: '/etc/kubernetes/kubelet.conf',
      },
      mounts: {},
    },
  };
}
