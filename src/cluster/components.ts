import type { ClusterContext, Switches } from './cluster-context';
import { DEFAULT_API_PORT } from './control-plane-endpoint';
import type { ControlPlaneOptions } from './control-plane-options';
import type { ComponentsModel } from './model';
import { type ApiServerSetup, auditSetup, encryptionSetup } from './node/api-server';
import { mergeFlags } from './node/flags';
import { unlessEmpty } from './node/node-model';

const PKI = '/etc/kubernetes/pki';

export function apiServerSetups({ auditLog, encryptionAtRest }: ControlPlaneOptions): ApiServerSetup[] {
  return [
    ...(auditLog ? [auditSetup(auditLog)] : []),
    ...(encryptionAtRest ? [encryptionSetup(encryptionAtRest)] : []),
  ];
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
