import { derived } from '../support/on-first-use';
import type { ClusterContext } from './cluster-context';
import { DEFAULT_API_PORT } from './control-plane-endpoint';
import type { ControlPlaneSettings } from './control-plane-options';
import type { ComponentSettingsModel, ComponentsModel } from './model';
import { type ApiServerSetup, auditSetup, encryptionSetup } from './node/api-server';
import { type Flags, flagValue, mergeFlags } from './node/flags';
import { unlessEmpty } from './node/node-model';
import { oidcSetup } from './node/oidc';
import { podSecuritySetup } from './node/pod-security';
import type { Clash } from './node/setup';

const PKI = '/etc/kubernetes/pki';

/** The policy's file is read once, and not again with each call of `configure()`. */
const auditSetupOf = derived(auditSetup);

/** What the API server writes, and how. */
export function storageSetups({ auditLog, encryptionAtRest }: ControlPlaneSettings): ApiServerSetup[] {
  return [
    ...(auditLog ? [auditSetupOf(auditLog)] : []),
    ...(encryptionAtRest ? [encryptionSetup(encryptionAtRest)] : []),
  ];
}

/** Whom and what the API server lets in. */
export function accessSetups({ oidc, podSecurity }: ControlPlaneSettings, minor: number): ApiServerSetup[] {
  return [...(oidc ? [oidcSetup(oidc)] : []), ...(podSecurity ? [podSecuritySetup(podSecurity, minor)] : [])];
}

/** The raw flags and volumes that would undo a prop. Of two volumes with one name, kubeadm keeps the last. */
export function clashesWith(setups: readonly ApiServerSetup[], options: ControlPlaneSettings): Clash[] {
  const { apiServerArgs: raw = {}, apiServerVolumes = [] } = options;
  const disabled = String(flagValue(raw, 'disable-admission-plugins') ?? '').split(',');
  return setups.flatMap(({ prop = '', args, volumes = [], admissionPlugin }) => {
    const flags = Object.keys(args).filter((name) => (flagValue(raw, name) ?? args[name]) !== args[name]);
    if (admissionPlugin && disabled.includes(admissionPlugin)) flags.push('disable-admission-plugins');
    const taken = volumes.filter(({ name }) => apiServerVolumes.some((own) => own.name === name));
    return [
      ...flags.map((flag) => ({
        message: `The flag ${flag} in apiServerArgs would override ${prop}.`,
        fix: `Remove the flag, or leave ${prop} out and write all of its flags and files yourself.`,
        between: [`apiServerArgs.${flag}`, prop],
      })),
      ...taken.map(({ name }) => ({
        message: `The volume ${name} in apiServerVolumes would replace the one that ${prop} mounts.`,
        fix: 'Give your volume another name.',
        between: [`apiServerVolumes.${name}`, prop],
      })),
    ].map((clash): Clash => ({ rule: 'invalid-prop', field: '', ...clash }));
  });
}

/** The settings of the API server, the controller manager, the scheduler and etcd. */
export function componentsOf(
  options: ControlPlaneSettings,
  { everyComponent, apiServer }: Record<'apiServer' | 'everyComponent', Flags>,
  setups: readonly ApiServerSetup[],
): ComponentSettingsModel {
  const { apiServerVolumes = [] } = options;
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
  };
}

/** What only the props say about those components. */
export function fixedComponents({ props }: ClusterContext): Omit<ComponentsModel, keyof ComponentSettingsModel> {
  const { controlPlane: options, endpoint, imageRepository } = props;
  const etcd = options.externalEtcd;
  return {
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
