import type { Duration, Size } from 'cdk8s';
import type { VolumeModel } from '../model';
import { localText } from './local-text';
import { NodeFile } from './node-file';
import type { NodeSetup } from './setup';

/**
 * The API server's audit log, in `/var/log/kubernetes/audit` on each control plane host.
 */
export interface AuditLog {
  /**
   * A local file with the audit `Policy`.
   *
   * @default - who did what to which object, without request bodies or health probes
   */
  readonly policyFile?: string;

  /**
   * How long to keep old log files, in whole days.
   *
   * @default Duration.days(30)
   */
  readonly maxAge?: Duration;

  /**
   * How many old log files to keep.
   *
   * @default 10
   */
  readonly maxFiles?: number;

  /**
   * The size at which a log file is rotated, in whole mebibytes.
   *
   * @default Size.mebibytes(100)
   */
  readonly maxSize?: Size;
}

/**
 * Encryption of what the API server stores in etcd.
 */
export interface EncryptionAtRest {
  /**
   * The Secret, in the cluster's namespace, that holds the `EncryptionConfiguration` with its keys.
   */
  readonly secretName: string;

  /**
   * The key of the Secret that holds it.
   *
   * @default "value"
   */
  readonly key?: string;
}

/**
 * A file or folder of the host that the API server can see.
 */
export interface ApiServerVolume {
  /**
   * A name for the volume, unique among the API server's.
   */
  readonly name: string;

  /**
   * The path on the host.
   */
  readonly hostPath: string;

  /**
   * The path that the API server sees.
   *
   * @default - the same as `hostPath`
   */
  readonly mountPath?: string;

  /**
   * Whether the API server is kept from writing to it.
   *
   * @default false
   */
  readonly readOnly?: boolean;
}

/** What one feature adds to the API server: each flag needs its file, and the file its mount. */
export interface ApiServerSetup extends NodeSetup {
  readonly args: Readonly<Record<string, string>>;
  readonly volumes?: readonly VolumeModel[];
  /** The prop's name, for a message about a raw flag that contradicts it. */
  readonly prop?: string;
  /** The admission plugin that does the work. */
  readonly admissionPlugin?: string;
}

const POLICY_FOLDER = '/etc/kubernetes/audit-policy/';
const DEFAULT_POLICY = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - level: None
    nonResourceURLs: ["/healthz*", "/livez*", "/readyz*", "/version"]
  - level: None
    verbs: [get, update]
    resources: [{group: coordination.k8s.io, resources: [leases]}]
  - level: Metadata
`;

export function auditSetup({ policyFile, maxAge, maxFiles = 10, maxSize }: AuditLog): ApiServerSetup {
  const policyPath = `${POLICY_FOLDER}apiserver-audit-policy.yaml`;
  const policy = policyFile === undefined ? DEFAULT_POLICY : localText(policyFile);
  return {
    files: [NodeFile.fromText(policyPath, policy, { permissions: '0600' })],
    args: {
      'audit-log-maxage': String(maxAge?.toDays() ?? 30),
      'audit-log-maxbackup': String(maxFiles),
      'audit-log-maxsize': String(maxSize?.toMebibytes() ?? 100),
      'audit-log-path': '/var/log/audit/kube-apiserver-audit.log',
      'audit-policy-file': policyPath,
    },
    volumes: [
      { name: 'audit-policy', hostPath: POLICY_FOLDER, mountPath: POLICY_FOLDER },
      { name: 'audit-logs', hostPath: '/var/log/kubernetes/audit', mountPath: '/var/log/audit/' },
    ],
  };
}

export function encryptionSetup({ secretName, key = 'value' }: EncryptionAtRest): ApiServerSetup {
  // kubeadm already mounts this folder.
  const path = '/etc/kubernetes/pki/encryption-config.yaml';
  return {
    files: [NodeFile.fromSecret(path, secretName, key, { owner: 'root:root', permissions: '0640' })],
    args: { 'encryption-provider-config': path },
  };
}
