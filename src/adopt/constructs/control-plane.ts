import { defaultRenewalDays } from '../../cluster/certificate-renewal';
import { auditSetup, encryptionSetup } from '../../cluster/node/api-server';
import { canonicalOf } from '../../manifests/canonical';
import { objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { call, cdk8s, type Code } from '../program/code';
import type { Program } from '../program/program';
import { type Features, fileOfFlag, oidcFeature, podSecurityFeature } from './node-features';
import { storeHostFile } from './node-files';
import { type HostSetup, lessFeature, registrationProps } from './nodes';
import type { Pool } from './pool';
import { duration, filled, textMapAt, unless, wholeAt } from './values';

const DAY = 86400;

/** Finds the props that write the API server's flags, mounts and files. */
export function apiServerFeatures(program: Program, setup: HostSetup, minor: number): Features {
  const auditLog = auditLogOf(program, setup);
  const audited = auditLog && lessFeature(setup, auditSetup(program.valueOf(auditLog)));
  const secret = objectAt(fileOfFlag(setup, 'encryption-provider-config'), 'contentFrom.secret');
  const encryption = { secretName: textAt(secret, 'name') ?? '', key: unless(textAt(secret, 'key'), 'value') };
  const encrypted = lessFeature(audited ?? setup, encryptionSetup(encryption));
  const oidc = oidcFeature(encrypted ?? audited ?? setup);
  const { props: podSecurity, rest } = podSecurityFeature(oidc.rest, minor);
  const props = {
    auditLog: audited && auditLog,
    encryptionAtRest: encrypted && encryption,
    ...oidc.props,
    ...podSecurity,
    apiServerArgs: filled(rest.args),
    apiServerVolumes: filled(rest.volumes.map(volumeOf)),
  };
  return { props, rest };
}

function auditLogOf({ files }: Program, setup: HostSetup): JsonObject | undefined {
  const policy = textAt(fileOfFlag(setup, 'audit-policy-file'), 'content');
  const limits = ['maxage', 'maxbackup', 'maxsize'].map((name) => setup.args[`audit-log-${name}`]);
  if (policy === undefined || !limits.every((limit) => /^\d{1,9}$/.test(limit))) return undefined;
  const [days, maxFiles, mebibytes] = limits.map(Number);
  const isUsual = policy === auditSetup({}).files?.[0]._model.content;
  return {
    policyFile: isUsual ? undefined : storeHostFile(files, setup.args['audit-policy-file'], policy),
    maxAge: duration(unless(days * DAY, 30 * DAY)),
    maxFiles: unless(maxFiles, 10),
    maxSize: mebibytes === 100 ? undefined : call(cdk8s('Size.mebibytes'), mebibytes),
  };
}

function volumeOf(volume: unknown): JsonObject {
  const [name, hostPath, mountPath] = ['name', 'hostPath', 'mountPath'].map((key) => textAt(volume, key) ?? '');
  const readOnly = valueAt(volume, 'readOnly') === true || undefined;
  return { name, hostPath, mountPath: unless(mountPath, hostPath), readOnly };
}

/** Returns the props for the replica count and the rollout, where the number of hosts does not imply them. */
export function sizeProps({ root, addresses }: Pool, endpointHost: string): JsonObject {
  const hosts = addresses.length;
  const { spec } = canonicalOf(root);
  const replicas = wholeAt(spec, 'replicas') ?? 1;
  const maxSurge = wholeAt(spec, 'rolloutStrategy.rollingUpdate.maxSurge') ?? 1;
  const renewal = wholeAt(spec, 'rolloutBefore.certificatesExpiryDays');
  const validityDays = wholeAt(spec, 'kubeadmConfigSpec.clusterConfiguration.certificateValidityPeriodDays');
  const usualRenewal = defaultRenewalDays({ endpointHost, addresses, replicas, maxSurge, validityDays });
  return {
    replicas: unless(replicas, hosts < 3 ? 1 : 3),
    maxSurge: unless(maxSurge, hosts > replicas || replicas < 3 ? 1 : 0),
    renewCertificatesBefore: days(unless(renewal, usualRenewal)),
  };
}

/** The settings of the nodes, and of the components other than the API server. */
export function componentProps({ root }: Pool): JsonObject {
  const { spec } = canonicalOf(root);
  const cluster = objectAt(spec, 'kubeadmConfigSpec.clusterConfiguration');
  const etcd = objectAt(cluster, 'etcd.external');
  return {
    ...registrationProps(objectAt(spec, 'kubeadmConfigSpec'), textMapAt(spec, 'machineTemplate.metadata.labels')),
    controllerManagerArgs: filled(textMapAt(cluster, 'controllerManager.extraArgs', { 'cloud-provider': '' })),
    schedulerArgs: filled(textMapAt(cluster, 'scheduler.extraArgs')),
    etcdArgs: filled(textMapAt(cluster, 'etcd.local.extraArgs')),
    externalEtcd: etcd && {
      endpoints: textsAt(etcd, 'endpoints[]'),
      caPath: textAt(etcd, 'caFile'),
      certificatePath: textAt(etcd, 'certFile'),
      keyPath: textAt(etcd, 'keyFile'),
    },
    certificateNames: filled(textsAt(cluster, 'apiServer.certSANs[]')),
    certificateValidity: days(wholeAt(cluster, 'certificateValidityPeriodDays')),
  };
}

function days(count: number | undefined): Code {
  return duration(count && count * DAY);
}
