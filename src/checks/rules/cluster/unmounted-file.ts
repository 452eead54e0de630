import { posix } from 'node:path';
import type { Fault } from '../../../manifests/fault';
import { objectAt, textAt, valueAt, valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

const API_SERVER = 'clusterConfiguration.apiServer';
const FILE_FLAGS = [
  'admission-control-config-file',
  'audit-policy-file',
  'audit-webhook-config-file',
  'authentication-config',
  'authentication-token-webhook-config-file',
  'authorization-config',
  'authorization-webhook-config-file',
  'egress-selector-config-file',
  'encryption-provider-config',
  'oidc-ca-file',
  'token-auth-file',
  'tracing-config-file',
];

/** What kubeadm mounts unasked, beside its own certificates. */
const TRUST_STORES = [
  '/etc/ssl/certs',
  '/etc/pki',
  '/etc/ca-certificates',
  '/usr/share/ca-certificates',
  '/usr/local/share/ca-certificates',
];

export const unmountedFile: IRule = {
  id: 'unmounted-file',
  severity: Severity.ERROR,
  summary: 'A file that an API server flag names is mounted into its Pod.',
  check: (manifests) => kubeadmFaults(manifests, ({ spec, isControlPlane }) => (isControlPlane ? faultsOf(spec) : [])),
};

function faultsOf(spec: JsonObject): Fault[] {
  const flags = objectAt(spec, `${API_SERVER}.extraArgs`);
  // A kubeadm patch can add any mount.
  if (!flags || valueAt(spec, 'initConfiguration.patches')) return [];
  const mounts = [
    textAt(spec, 'clusterConfiguration.certificatesDir') || '/etc/kubernetes/pki',
    ...TRUST_STORES,
    ...valuesAt(spec, `${API_SERVER}.extraVolumes[].mountPath`).flatMap(({ value }) =>
      typeof value === 'string' ? value : [],
    ),
  ];
  return FILE_FLAGS.flatMap((name) => {
    const file = textAt(flags, name);
    if (
      !file ||
      mounts.some((mount) => !posix.relative(posix.join('/', mount), posix.join('/', file)).startsWith('..'))
    )
      return [];
    return {
      field: `${API_SERVER}.extraArgs.${name}`,
      message: `${file} is not mounted into the API server's Pod, so the API server exits and kubeadm times out.`,
      fix: `Add a volume for ${posix.dirname(file)}, or put the file under /etc/kubernetes/pki.`,
    };
  });
}
