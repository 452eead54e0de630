// The manual's procedures for removing and upgrading, step by step on one fleet.
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chart } from 'cdk8s';
import { ClusterApiVersion, Delivery, type PreprovisionedClusterStackProps, type WorkerPoolOptions } from '../../src';
import { accepted } from '../support/control-plane';
import {
  addCluster,
  addObject,
  addOperator,
  flux as fluxDelivery,
  hostsNamed,
  newFleet,
  synth,
  WIDGET,
} from '../support/fleet';
import { describeUpstream } from '../support/upstream';
import { type ClusterApi, startClusterApi } from './support/cluster-api';
import { type Flux, startFlux } from './support/flux';
import { playOlm, schemalessCrd } from './support/readiness';
import { type Server, startServer } from './support/server';

const PROD = { name: 'prod', namespace: 'prod' };
const PATIENCE_MS = 600_000;

/** What the tests edit. Whatever is undefined has left the program. */
const program: {
  stack?: Partial<PreprovisionedClusterStackProps>;
  gpu?: Partial<WorkerPoolOptions>;
  operator?: { allowPrune?: boolean };
  widget?: { isFreed?: boolean };
} = { stack: { kubernetesVersion: '1.33.5' }, gpu: {}, operator: {}, widget: {} };

function repository(): string {
  const app = newFleet(fluxDelivery());
  const tools = new Chart(app, 'tools');
  addObject(tools, 'v1 ConfigMap', 'notes', 'default');
  if (program.operator) addOperator(tools, 'widgets', program.operator);
  const widget = program.widget && addObject(tools, WIDGET, 'one', 'default');
  if (widget && program.widget?.isFreed) Delivery.allowPrune(widget);
  if (program.stack) {
    const externalEtcd = { endpoints: ['https://192.0.2.5:2379'] };
    const prod = addCluster(app, 'prod', {
      clusterApiVersion: ClusterApiVersion.V1BETA2,
      controlPlane: { hosts: hostsNamed('master', 2), replicas: 1, externalEtcd },
      ...program.stack,
    });
    prod.addWorkerPool('general', { hosts: hostsNamed('general', 1) });
    if (program.gpu) prod.addWorkerPool('gpu', { hosts: hostsNamed('gpu', 1), ...program.gpu });
  }
  synth(app);
  return dirname(app.outdir);
}

describeUpstream("the manual's procedure, under Flux and Cluster API,", () => {
  let server: Server;
  let flux: Flux;
  let clusterApi: ClusterApi;
  let seen = 0;

  beforeAll(async () => {
    server = await startServer();
    [flux, clusterApi] = await Promise.all([
      startFlux(server),
      startClusterApi(server),
      playOlm(server),
      server.installCrds([schemalessCrd('example.com', 'Widget', ['v1'])]),
    ]);
    const first = repository();
    await flux.commit(first);
    await flux.bootstrap(join(first, 'dist', 'management'));
    await applied();
  }, 2 * PATIENCE_MS);

  /** Waits until Flux has applied the newest commit, and the machines are as it says. */
  async function applied(): Promise<void> {
    await flux.settle();
    if (program.stack) await clusterApi.ready(PROD, PATIENCE_MS);
    await server.waitFor('every Kustomization to be ready', async () => (await flux.settle()).length === 0);
  }

  async function push(edit: typeof program): Promise<void> {
    Object.assign(program, edit);
    await flux.commit(repository());
    await applied();
  }

  /** What Flux has deleted since the last call, but for its own Kustomizations. */
  function pruned(): string[] {
    const all = server
      .deletions()
      .filter(({ by, resource }) => by === 'kustomize-controller' && !resource.includes('flux'));
    const fresh = all.slice(seen);
    seen = all.length;
    return fresh.map(({ resource }) => resource.split('.')[0]).sort();
  }

  async function kubectl(command: string): Promise<string> {
    const { status, stdout, stderr } = await server.kubectl(...command.split(' '));
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }

  /** Each machine as `<its host's role> <its version>`. */
  const machines = async () =>
    (await clusterApi.machines(PROD))
      .map(({ spec }) => `${spec.providerID.match(/\/(\w+)-/)[1]} ${spec.version}`)
      .sort();

  const procedure = (name: string, steps: () => Promise<void>) => test(name, steps, 3 * PATIENCE_MS);

  procedure('upgrades the control plane, then one pool, then the rest', async () => {
    const held = { kubernetesVersion: '1.34.3', workerKubernetesVersion: '1.33.5' };
    await push({ stack: held });
    expect(await machines()).toEqual(['general v1.33.5', 'gpu v1.33.5', 'master v1.34.3']);
    await push({ gpu: { kubernetesVersion: '1.34.3' } });
    expect(await machines()).toEqual(['general v1.33.5', 'gpu v1.34.3', 'master v1.34.3']);
    await push({ stack: { kubernetesVersion: '1.34.3' }, gpu: {} });
    expect(await machines()).toEqual(['general v1.34.3', 'gpu v1.34.3', 'master v1.34.3']);
    expect(server.deletions().filter(({ resource }) => resource === 'machines.cluster.x-k8s.io')).toHaveLength(3);
    expect(pruned()).toEqual([]);
  });

  procedure('removes a pool', async () => {
    await push({ gpu: { replicas: 0 } });
    expect(await machines()).toEqual(['general v1.34.3', 'master v1.34.3']);
    await push({ gpu: { replicas: 0, allowPrune: true } });
    expect(pruned()).toEqual([]);
    await push({ gpu: undefined });
    expect(pruned()).toEqual(['machinedeployments']);
    await kubectl('-n prod delete machinedeployment prod-gpu --ignore-not-found');
    await kubectl('-n prod delete preprovisionedinventory prod-gpu');
    expect(await machines()).toEqual(['general v1.34.3', 'master v1.34.3']);
  });

  procedure('removes an operator after its custom resources', async () => {
    await push({ widget: { isFreed: true } });
    await push({ widget: undefined, operator: { allowPrune: true } });
    expect(pruned()).toEqual(['widgets']);
    await push({ operator: undefined });
    expect(pruned()).toEqual(['clusterextensions', 'clusterrolebindings', 'clusterroles', 'serviceaccounts']);
    await kubectl('delete namespace widgets --wait=false');
  });

  procedure('removes a cluster, whose workers go before its control plane', async () => {
    const before = await clusterApi.machines(PROD);
    await push({ stack: { ...program.stack, allowPrune: true } });
    await push({ stack: undefined });
    const isGone = async () => (await kubectl('-n prod get cluster,machines')) === '' || sleep(2000, false);
    await server.waitFor('the cluster to go', isGone, PATIENCE_MS);
    expect(pruned()).toEqual(['clusters']);
    const order = server.deletions().flatMap(({ uid }) => before.filter(({ metadata }) => metadata.uid === uid));
    expect(order.map(({ spec }) => spec.providerID.match(/\/(\w+)-/)[1])).toEqual(['general', 'master']);
    // The provider needs the inventories to reset the hosts.
    const inventories = {
      apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
      kind: 'PreprovisionedInventory',
    };
    expect(accepted(await server.list(inventories)).items).toHaveLength(2);
    await kubectl('delete namespace prod --wait=false');
  });
});
