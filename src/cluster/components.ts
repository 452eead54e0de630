import type { PropProblem } from '../core/prop-problems';
import type { ClusterContext, Switches } from './cluster-context';
import { DEFAULT_API_PORT } from './control-plane-endpoint';
import type { ControlPlaneOptions } from './control-plane-options';
import type { ComponentsModel } from './model';
import { type ApiServerSetup, auditSetup, encryptionSetup } from './node/api-server';
import { flagValue, mergeFlags } from './node/flags';
import { unlessEmpty } from './node/node-model';
import { oidcSetup } from './node/oidc';
import { podSecuritySetup } from './node/pod-security';

const PKI = '/etc/kubernetes/pki';

/** What the API server writes, and how. */
export function storageSetups({ auditLog, encryptionAtRest }: ControlPlaneOptions): ApiServerSetup[] {
  return [
    ...(auditLog ? [auditSetup(auditLog)] : []),
    ...(encryptionAtRest ? [encryptionSetup(encryptionAtRest)] : []),
  ];
}

/** Whom and what the API server lets in. */
export function accessSetups({ oidc, podSecurity }: ControlPlaneOptions, minor: number): ApiServerSetup[] {
  return [...(oidc ? [oidcSetup(oidc)] : []), ...(podSecurity ? [podSecuritySetup(podSecurity, minor)] : [])];
}

/** The raw flags and volumes that would undo a prop. Of two volumes with one name, kubeadm keeps the last. */
export function clashesWith(setups: readonly ApiServerSetup[], options: ControlPlaneOptions): PropProblem[] {
  const { apiServerArgs: raw = {}, apiServerVolumes = [] } = options;
  const disabled = String(flagValue(raw, 'disable-admission-plugins') ?? '').split(',');
  return setups.flatMap(({ prop, args, volumes = [], admissionPlugin }) => {
    const flags = Object.keys(args).filter((name) => (flagValue(raw, name) ?? args[name]) !== args[name]);
    if (admissionPlugin && disabled.includes(admissionPlugin)) flags.push('disable-admission-plugins');
    const taken = volumes.filter(({ name }) => apiServerVolumes.some((own) => own.name === name));
    return [
      ...flags.map((flag) => ({
        message: `The flag ${flag} in apiServerArgs would override ${prop}.`,
        fix: `Remove the flag, or leave ${prop} out and write all of its flags and files yourself.`,
      })),
      ...taken.map(({ name }) => ({
        message: `The volume ${name} in apiServerVolumes would replace the one that ${prop} mounts.`,
        fix: 'Give your volume another name.',
      })),
    ].map((clash): PropProblem => ({ rule: 'invalid-prop', field: '', ...clash }));
  });
}

/** The settings of the API server, the controller manager, the scheduler and etcd. */
export function componentsOf(
  cluster: ClusterContext,
  switches: Switches,
  setups: readonly ApiServerSetup[],
): ComponentsModel {
  const { controlPlane: options, endpoint, imageRepository } = cluster.props;
  const { externalEtcd: etcd, apiServerVolumes = [] } = options;
  const { everyComponent, apiServer } = switches;
  return {
    apiServerArgs: mergeFlags(everyComponent, apiServer, ...setups.map(({ args }) => args), options.apiServerArgs),
    apiServerVolumes: unlessEmpty([
      ...setups.flatMap(({ volumes = [] }) => volumes),
      ...apiServerVolumes.map(({ name, hostPath, mountPath = hostPath, readOnly }) => ({
        name,
        hostPath,
        mountPath,
        readOnly: readOnly || undefined,
      })),
    ]),
    certificateNames: unlessEmpty(options.certificateNames ?? []),
    // The API server gets no such flag: from 1.33 it exits on it, even when empty.
    controllerManagerArgs: mergeFlags({ 'cloud-provider': '' }, everyComponent, options.controllerManagerArgs),
    schedulerArgs: mergeFlags(everyComponent, options.schedulerArgs),
    etcdArgs: mergeFlags(options.etcdArgs),
    externalEtcd: etcd && {
      endpoints: etcd.endpoints,
      caFile: etcd.caPath ?? `${PKI}/etcd/ca.crt`,
      certFile: etcd.certificatePath ?? `${PKI}/apiserver-etcd-client.crt`,
      keyFile: etcd.keyPath ?? `${PKI}/apiserver-etcd-client.key`,
    },
    imageRepository,
    bindPort: endpoint.port === DEFAULT_API_PORT ? undefined : endpoint.port,
    certificateValidityDays: options.certificateValidity?.toDays(),
  };
}
