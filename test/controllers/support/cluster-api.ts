import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { accepted, type ObjectAddress, objectsIn, type Reply } from '../../support/control-plane';
import { PROJECT } from '../../support/examples';
import { upstream } from '../../support/upstream';
import { goProgram } from './go-programs';
import { startProvider } from './provider';
import type { Server } from './server';
import { conditionOf, isRefusal } from './stand-in';

const MANAGERS = ['core', 'bootstrap', 'controlplane'] as const;
const CORE = 'cluster.x-k8s.io/v1beta2';

export interface ClusterName {
  readonly name: string;
  readonly namespace: string;
}

let portsGiven = 0;

/**
 * A manager listens seconds after its port is chosen, and by then another server could have been given a free one.
 * So each jest worker has ports of its own, below those that the kernel hands out. Other runs have other networks.
 */
function nextPort(): number {
  return 2000 + 200 * Number(process.env.JEST_WORKER_ID) + (portsGiven++ % 200);
}

/** The CRDs of the release that we build. */
export function clusterApiCrds(): any[] {
  return ['v1.14.0', 'v1.14.0-managers/crds'].flatMap((folder) => objectsIn(upstream('capi', folder)));
}

/** Starts Cluster API's three managers with their webhooks, and the stand-in provider on the CRDs that we ship. */
export async function startClusterApi(server: Server): Promise<ClusterApi> {
  const ports = Array.from({ length: 2 * MANAGERS.length }, nextPort);
  const caBundle = readFileSync(join(server.folder, 'apiserver.crt'), 'base64');
  const clientConfig = (index: number, path: string) => ({ url: `https://127.0.0.1:${ports[index]}${path}`, caBundle });

  const crds = clusterApiCrds().map(({ metadata, spec, apiVersion, kind }) => {
    const manager = Math.max(0, MANAGERS.indexOf(spec.group.split('.')[0]));
    const webhook = { conversionReviewVersions: ['v1'], clientConfig: clientConfig(manager, '/convert') };
    const labels = { 'cluster.x-k8s.io/v1beta1': 'v1beta1', 'cluster.x-k8s.io/v1beta2': 'v1beta2' };
    const conversion = { strategy: 'Webhook', webhook };
    return { apiVersion, kind, metadata: { name: metadata.name, labels }, spec: { ...spec, conversion } };
  });
  await Promise.all(crds.map(async (crd) => accepted(await server.create(crd))));
  await server.installCrds([join(PROJECT, 'crds')]);
  for (const { spec } of crds) {
    const kind = { apiVersion: `${spec.group}/v1beta2`, kind: spec.names.kind };
    await server.waitFor(kind.kind, async () => (await server.list(kind)).ok);
  }

  const start = async (manager: (typeof MANAGERS)[number], index: number) => {
    const health = `127.0.0.1:${ports[MANAGERS.length + index]}`;
    server.startProgram(goProgram(`cluster-api-${manager}`), [
      `--webhook-port=${ports[index]}`,
      `--webhook-cert-dir=${server.folder}`,
      '--webhook-cert-name=apiserver.crt',
      '--webhook-key-name=apiserver.key',
      `--health-addr=${health}`,
      '--diagnostics-address=0',
      '--skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields',
      // No etcd member answers, and each reconcile of a stacked control plane waits for them.
      ...(manager === 'controlplane' ? ['--etcd-dial-timeout-duration=200ms'] : []),
    ]);
    for (const configuration of objectsIn(upstream('capi', 'v1.14.0-managers', 'webhooks', `${manager}.yaml`))) {
      const webhooks = configuration.webhooks.map((webhook: any) => ({
        ...webhook,
        clientConfig: clientConfig(index, webhook.clientConfig.service.path),
        timeoutSeconds: 30,
      }));
      accepted(await server.create({ ...configuration, metadata: { name: manager }, webhooks }));
    }
    const isReady = () =>
      fetch(`http://${health}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      );
    await server.waitFor(`Cluster API's ${manager} manager`, isReady);
  };
  await Promise.all(MANAGERS.map(start));
  await startProvider(server);
  return new ClusterApi(server);
}

export class ClusterApi {
  constructor(private readonly server: Server) {}

  /** Applies objects server-side, in order, and returns the refusals. A busy webhook's timeout is tried again. */
  async apply(objects: readonly ObjectAddress[]): Promise<{ object: ObjectAddress; message: string }[]> {
    const refusals = [];
    for (const object of objects) {
      const reply = await this.verdict(object, () => this.server.apply(object));
      if (!reply.ok) refusals.push({ object, message: reply.body.message });
    }
    return refusals;
  }

  /** The cluster's Machines, as v1beta2. */
  machines(cluster: ClusterName): Promise<any[]> {
    return this.partsOf(cluster, CORE, 'Machine');
  }

  /** The cluster's KubeadmControlPlane and MachineDeployments, as v1beta2. */
  async pools(cluster: ClusterName): Promise<any[]> {
    const { name, namespace } = cluster;
    const { spec } = accepted(
      await this.server.get({ apiVersion: CORE, kind: 'Cluster', metadata: { name, namespace } }),
    );
    const metadata = { name: spec.controlPlaneRef.name, namespace };
    const controlPlane = await this.server.get({
      apiVersion: `controlplane.${CORE}`,
      kind: 'KubeadmControlPlane',
      metadata,
    });
    return [accepted(controlPlane), ...(await this.partsOf(cluster, CORE, 'MachineDeployment'))];
  }

  /**
   * Waits until the controllers have seen the newest spec of every pool, and returns the Machines that they mean to
   * replace. Those that are gone already are in `server.deletions()`.
   */
  outdated(cluster: ClusterName, patienceMs?: number): Promise<any[]> {
    return this.whenObserved(cluster, 'be observed', () => this.outdatedNow(cluster), patienceMs);
  }

  /**
   * Waits until every pool has just its replicas, all ready and up to date, and returns the Machines.
   * It needs `externalEtcd`. No etcd member answers here, so a stacked control plane stays at its first machine.
   */
  ready(cluster: ClusterName, patienceMs?: number): Promise<any[]> {
    const isFull = ({ spec, status }: any) =>
      [status.replicas, status.readyReplicas, status.upToDateReplicas].every((count) => count === spec.replicas);
    const ask = async (pools: any[]) => {
      if (!pools.every(isFull) || (await this.outdatedNow(cluster)).length > 0) return false;
      const machines = await this.machines(cluster);
      const wanted = pools.reduce((sum, { spec }) => sum + spec.replicas, 0);
      const areUp = machines.every(({ metadata, status }) => status?.nodeRef && !metadata.deletionTimestamp);
      return areUp && machines.length === wanted && machines;
    };
    return this.whenObserved(cluster, 'be ready', ask, patienceMs);
  }

  /** Stops the work on a cluster that a test is done with, which would otherwise slow the next ones. */
  async pause({ name, namespace }: ClusterName): Promise<void> {
    const cluster = { apiVersion: CORE, kind: 'Cluster', metadata: { name, namespace } };
    accepted(await this.verdict(cluster, () => this.server.patch(cluster, { spec: { paused: true } })));
  }

  private verdict({ kind, metadata }: ObjectAddress, call: () => Promise<Reply>): Promise<Reply> {
    return this.server.waitFor(`a verdict on ${kind} ${metadata?.name}`, async () => {
      const reply = await call();
      if (reply.status === 404) accepted(reply);
      return (reply.ok || isRefusal(reply)) && reply;
    });
  }

  private async partsOf({ name, namespace }: ClusterName, apiVersion: string, kind: string): Promise<any[]> {
    const { items } = accepted(await this.server.list({ apiVersion, kind, metadata: { namespace } }));
    return items.filter(({ spec }: any) => spec.clusterName === name);
  }

  /** A worker is judged by its MachineSet. Its own condition and its pool's counts lag behind the pool's generation. */
  private async outdatedNow(cluster: ClusterName): Promise<any[]> {
    const revisionOf = (object: any) => object?.metadata.annotations?.['machinedeployment.clusters.x-k8s.io/revision'];
    const ownerIn = (owners: any[], { metadata }: any) =>
      owners.find((owner) => metadata.ownerReferences?.some(({ uid }: any) => uid === owner.metadata.uid));
    const machines = await this.machines(cluster);
    const sets = await this.partsOf(cluster, CORE, 'MachineSet');
    const deployments = await this.partsOf(cluster, CORE, 'MachineDeployment');
    return machines.filter((machine) => {
      const set = ownerIn(sets, machine);
      if (!set) return conditionOf(machine, 'UpToDate')?.status === 'False';
      return revisionOf(set) !== revisionOf(ownerIn(deployments, set));
    });
  }

  private async whenObserved<T>(
    cluster: ClusterName,
    what: string,
    then: (pools: any[]) => Promise<T | false>,
    patienceMs?: number,
  ): Promise<T> {
    let pools: any[] = [];
    const ask = async () => {
      pools = await this.pools(cluster);
      // The pause leaves the processor to the controllers.
      return (pools.every(isObserved) && (await then(pools))) || sleep(400, false as const);
    };
    return this.server.waitFor(`the pools of ${cluster.name} to ${what}`, ask, patienceMs).catch((error) => {
      const reasons = pools.flatMap(({ metadata, status }) =>
        (status?.conditions ?? []).flatMap(({ type, message }: any) =>
          message ? [`${metadata.name} ${type}: ${message}`] : [],
        ),
      );
      throw new Error([error.message, ...reasons].join('\n'));
    });
  }
}

function isObserved(pool: any): boolean {
  const seen = [conditionOf(pool, 'RollingOut')?.observedGeneration, pool.status?.observedGeneration];
  return seen.every((generation) => generation === pool.metadata.generation);
}
