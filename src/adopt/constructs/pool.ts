import { REVISION_ANNOTATION } from '../../cluster/pool-parts';
import * as kinds from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { childField, listAt, textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { Adoption } from '../adoption';
import { call, type Code, library, member, present } from '../program/code';
import { duration, pinOf, unless, wholeAt } from './values';

/** The objects that the control plane and a worker pool both consist of. */
export interface Pool {
  /** The KubeadmControlPlane or MachineDeployment. */
  readonly root: Manifest;
  readonly machineTemplate: Manifest;
  readonly inventory: Manifest;
  readonly healthCheck?: Manifest;
  readonly addresses: readonly string[];
}

export function poolOf(adoption: Adoption, root: Manifest | undefined, cluster: Manifest): Pool | undefined {
  const machineTemplate = adoption.partOf(root, kinds.PREPROVISIONED_MACHINE_TEMPLATE);
  const inventory = adoption.partOf(machineTemplate, kinds.PREPROVISIONED_INVENTORY);
  if (!root || !machineTemplate || !inventory) return undefined;
  const check = adoption.wanted.find(root.target, kinds.MACHINE_HEALTH_CHECK, root.name, root.namespace);
  const isOwn =
    adoption.isFree(check) &&
    check.apiVersion === cluster.apiVersion &&
    check.valueAt('spec.clusterName') === cluster.name;
  const addresses = listAt(inventory.json, 'spec.hosts').flatMap((host) => textAt(host, 'address') ?? []);
  return { root, machineTemplate, inventory, healthCheck: isOwn ? check : undefined, addresses };
}

export function hostsOf({ addresses }: Pool): Code {
  return call(library('Hosts.of'), addresses);
}

/** The last props of a pool. `machine` is the field of the root that holds its machines' timeouts. */
export function upkeepProps(pool: Pool, machine: string, usualName: string): JsonObject {
  const { root, machineTemplate, inventory, healthCheck } = pool;
  const timeout = (name: string): Code => duration(wholeAt(canonicalOf(root), `${machine}.${name}`));
  const secretName = textAt(machineTemplate.json, 'spec.template.spec.overrideRef.name');
  const revision = secretName && textAt(machineTemplate.json, childField('metadata.annotations', REVISION_ANNOTATION));
  return {
    overrides: secretName ? { secretName, revision } : undefined,
    rolloutAfter: textAt(canonicalOf(root), 'spec.rolloutAfter'),
    drainTimeout: timeout('nodeDrainTimeout'),
    volumeDetachTimeout: timeout('nodeVolumeDetachTimeout'),
    nodeDeletionTimeout: timeout('nodeDeletionTimeout'),
    healthCheck: healthCheck && healthCheckOf(canonicalOf(healthCheck)),
    objectName: unless(root.name, usualName),
    inventoryName: unless(inventory.name, root.name),
    machineTemplateName: pinOf(machineTemplate, root.name, secretName ? revision : undefined),
  };
}

function healthCheckOf(canonical: JsonObject): JsonObject {
  return {
    unhealthyTimeout: duration(unless(wholeAt(canonical, 'spec.unhealthyConditions[0].timeout'), 30 * 60)),
    startupTimeout: duration(unless(wholeAt(canonical, 'spec.nodeStartupTimeout') ?? 10 * 60, 60 * 60)),
    maxUnhealthy: unless(wholeAt(canonical, 'spec.maxUnhealthy'), 1),
  };
}

/** Claims a pool's parts. The caller claims the root afterwards, because the root names the templates. */
export function claimParts(adoption: Adoption, handle: Code, pool: Pool): void {
  adoption.claim(member(handle, 'inventory'), pool.inventory);
  adoption.claim(member(handle, 'machineTemplate'), pool.machineTemplate);
  if (pool.healthCheck) adoption.claim(present(handle, 'healthCheck'), pool.healthCheck);
}
