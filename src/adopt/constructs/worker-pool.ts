import { DeletionOrder } from '../../cluster';
import * as kinds from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { objectAt, textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { Adoption } from '../adoption';
import { call, type Code, member, present } from '../program/code';
import { allowPruneOf } from './delivery';
import { type HostSetup, hostSetupOf, registrationProps, setupProps } from './nodes';
import { claimParts, hostsOf, type Pool, poolOf, upkeepProps } from './pool';
import { type Login, sshOf } from './ssh';
import { duration, enumMember, pinOf, textMapAt, unless, wholeAt } from './values';

/** What a stack gives the pools and addons that are added to it. */
export interface Stack {
  readonly handle: Code;
  readonly cluster: Manifest;
  readonly version: string;
  readonly login: Login;
  readonly shared: HostSetup;
}

interface Workers extends Pool {
  readonly bootstrapTemplate: Manifest;
  readonly kubeadm: unknown;
}

/** A MachineDeployment's parts, if `addWorkerPool` can write them. */
export function workersOf(adoption: Adoption, root: Manifest, cluster: Manifest): Workers | undefined {
  const pool = poolOf(adoption, root, cluster);
  const bootstrapTemplate = adoption.partOf(root, kinds.KUBEADM_CONFIG_TEMPLATE);
  if (!pool || !bootstrapTemplate || !adoption.mayTry(root, 'L2')) return undefined;
  return { ...pool, bootstrapTemplate, kubeadm: objectAt(canonicalOf(bootstrapTemplate), 'spec.template.spec') };
}

/** A version as people write it in a program. */
export function versionOf(object: Manifest, field: string): string | undefined {
  return textAt(canonicalOf(object), field)?.replace(/^v(?=\d)/, '');
}

export function addWorkerPool(adoption: Adoption, stack: Stack, root: Manifest): void {
  const { cluster } = stack;
  const pool = workersOf(adoption, root, cluster);
  if (!pool) return;
  const prefix = `${cluster.name}-`;
  const name = adoption.freeId(
    stack.handle,
    (root.name.startsWith(prefix) && root.name.slice(prefix.length)) || root.name,
  );
  const ssh = sshOf(adoption, pool.inventory, stack.login, false);
  const options = {
    hosts: hostsOf(pool),
    ...rolloutProps(pool),
    kubernetesVersion: unless(versionOf(root, 'spec.template.spec.version'), stack.version),
    ssh: ssh.code,
    ...registrationProps(pool.kubeadm, textMapAt(root.json, 'spec.template.metadata.labels')),
    ...setupProps(adoption.program.files, hostSetupOf(pool.kubeadm), stack.shared),
    allowPrune: allowPruneOf(adoption.input, root),
    ...upkeepProps(pool, 'spec.template.spec', prefix + name),
    bootstrapTemplateName: pinOf(pool.bootstrapTemplate, root.name),
  };
  const handle = adoption.add(call(member(stack.handle, 'addWorkerPool'), name, options), `${name} pool`);
  if (ssh.keyObject) adoption.claim(present(handle, 'sshKeyObject'), ssh.keyObject);
  claimParts(adoption, handle, pool);
  adoption.claim(member(handle, 'bootstrapTemplate'), pool.bootstrapTemplate);
  adoption.claim(member(handle, 'machineDeployment'), root);
}

function rolloutProps({ root, addresses: { length: hosts } }: Pool): JsonObject {
  const { spec } = canonicalOf(root);
  const rolling = objectAt(spec, 'strategy.rollingUpdate');
  const replicas = wholeAt(spec, 'replicas') ?? 1;
  const maxSurge = wholeAt(rolling, 'maxSurge') ?? 1;
  return {
    ...(replicas > 0 && replicas <= hosts ? { spares: unless(hosts - replicas, 0) } : { replicas }),
    maxSurge: unless(maxSurge, hosts > replicas ? 1 : 0),
    maxUnavailable: unless(wholeAt(rolling, 'maxUnavailable') ?? 0, maxSurge > 0 ? 0 : 1),
    minReady: duration(wholeAt(spec, 'minReadySeconds')),
    deletionOrder: enumMember('DeletionOrder', DeletionOrder, rolling?.deletePolicy),
  };
}
