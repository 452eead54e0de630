import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { PreprovisionedInventory, PreprovisionedMachineTemplate } from '../../imports/preprovisioned_v1alpha1';
import { listedHosts } from '../checks/rules/props/skipped-in-inventory';
import { nameByContent } from '../core/content-name';
import { fieldOrigins } from '../core/notes';
import { noteProblems } from '../core/prop-problems';
import { MOVE_LABEL } from '../kubernetes/labels';
import { valueAt } from '../support/fields';
import { groupBy } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';
import { type ClusterContext, labelled } from './cluster-context';
import { healthCheckModel } from './health-check';
import type { MachinesModel } from './model';
import type { PoolOptions } from './pool-options';
import { loginOf } from './ssh';
import { type KeySecret, keySecret } from './ssh-key-secret';

export const REVISION_ANNOTATION = 'cdk8s-preprovisioned/overrides-revision';

/** The control plane or a worker pool, as the objects that both have see it. */
export interface Pool {
  readonly scope: Construct;
  readonly cluster: ClusterContext;
  readonly objectName: string;
  readonly options: PoolOptions;
}

export function addSshKey({ scope, cluster, objectName, options: { ssh = {} } }: Pool): KeySecret {
  return keySecret(scope, ssh, cluster.namespace, ssh.privateKey ? `${objectName}-ssh-key` : cluster.sshKeyName);
}

export function addInventory({ scope, cluster, objectName, options }: Pool, secretName: string): ApiObject {
  const { hosts, ssh } = options;
  const shared = cluster.props.ssh;
  const given = { user: ssh?.user ?? shared?.user, port: ssh?.port ?? shared?.port };
  const { user, port, problems } = loginOf(hosts, given);
  const inventory = new PreprovisionedInventory(scope, 'Inventory', {
    metadata: { name: options.inventoryName ?? objectName, labels: labelled(cluster, MOVE_LABEL, '') },
    spec: {
      hosts: hosts._entries.map(({ address }) => ({ address })),
      sshConfig: { port, privateKeyRef: { name: secretName, namespace: cluster.namespace }, user },
    },
  });
  noteProblems(inventory, problems);
  listedHosts.attach(inventory, { entries: hosts._entries, givesLogin: !given.user || !given.port });
  const byAddress = onFirstUse(() => groupBy(hosts._entries, ({ address }): unknown => address));
  fieldOrigins.attach(inventory, (field, json) => {
    // Looked up by address, since a patch can move the hosts.
    const host = /^spec\.hosts\[\d+\]/.exec(field)?.[0];
    return (host && byAddress().get(valueAt(json, `${host}.address`))?.[0].origin) || scope.node.path;
  });
  return inventory;
}

export function addMachineTemplate({ scope, cluster, objectName, options }: Pool, inventory: ApiObject): ApiObject {
  const { secretName, revision } = options.overrides ?? cluster.props.overrides ?? {};
  const template = new PreprovisionedMachineTemplate(scope, 'MachineTemplate', {
    metadata: { name: objectName, annotations: revision === undefined ? {} : { [REVISION_ANNOTATION]: revision } },
    spec: {
      template: {
        spec: {
          inventoryRef: { name: inventory.name, namespace: cluster.namespace },
          overrideRef: secretName === undefined ? undefined : { name: secretName },
        },
      },
    },
  });
  nameByContent(template, { pin: options.machineTemplateName, revision });
  return template;
}

export function addHealthCheck(pool: Pool, selector: Readonly<Record<string, string>>): ApiObject | undefined {
  const { scope, cluster, objectName, options } = pool;
  if (!options.healthCheck) return undefined;
  const subject = { metadata: { name: objectName, labels: cluster.label }, clusterName: cluster.name, selector };
  return cluster.renderer.healthCheck(scope, healthCheckModel(options.healthCheck, subject));
}

/** The settings that pass from the options to the machines as they are. */
export function lifecycleOf(
  options: PoolOptions,
  version: string,
): Pick<MachinesModel, 'drainTimeout' | 'nodeDeletionTimeout' | 'rolloutAfter' | 'version' | 'volumeDetachTimeout'> {
  return {
    // The webhooks add the `v`, which GitOps would see as drift.
    version: /^\d/.test(version) ? `v${version}` : version,
    rolloutAfter: options.rolloutAfter,
    drainTimeout: options.drainTimeout?.toSeconds(),
    volumeDetachTimeout: options.volumeDetachTimeout?.toSeconds(),
    nodeDeletionTimeout: options.nodeDeletionTimeout?.toSeconds(),
  };
}
