import { dirname, join } from 'node:path';
import { Delivery, ExistingCluster, type FleetApp } from '../../src';
import { accepted } from '../support/control-plane';
import { objectsIn, PROJECT } from '../support/examples';
import { addCluster, addObject, argoCd, hostsNamed, newFleet, synth, WIDGET, WIDGET_CRD_SPEC } from '../support/fleet';
import { scratchFolder } from '../support/scratch';
import { describeUpstream, upstream } from '../support/upstream';
import { syncApplication, type SyncOptions } from './support/argo-cd';
import { type Server, startServer } from './support/server';

const PATIENCE = 600_000;
const STATUS = { subresource: 'status' };
const CLAIM = { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } };
const BALANCER = { spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } };

function crdOf(kind: string) {
  const plural = `${kind.toLowerCase()}s`;
  const spec = { ...WIDGET_CRD_SPEC, names: { kind, plural } };
  const metadata = { name: `${plural}.example.com` };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec };
}

function deployment(name: string, pod: object = {}) {
  const labels = { app: name };
  const spec = { containers: [{ name, image: `registry.example.com/${name}:1` }], ...pod };
  return { spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } } };
}

function treeOf(program: (app: FleetApp) => unknown, delivery = argoCd()): string {
  const app = newFleet(delivery);
  program(app);
  synth(app);
  return app.outdir;
}

/** A tree for an existing cluster, with a Namespace of the cluster's name and a function that adds objects to it. */
function workloadTree(name: string, program: (add: (type: string, id: string, body?: object) => any) => unknown) {
  return treeOf((app) => {
    const cluster = new ExistingCluster(app, name, { kubernetesVersion: '1.34.3' });
    addObject(cluster, 'v1 Namespace', name);
    program((type, id, body) => addObject(cluster, type, id, name, body));
  });
}

const named = (tree: string, kind: string, name: string) =>
  objectsIn(tree).find((each) => each.kind === kind && each.metadata.name === name);

// One server plays every cluster, so each test keeps to namespaces of its own.
describeUpstream("Argo CD's sync engine, on our trees", () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer();
    const crds = [upstream('capi', 'v1.10.10'), join(PROJECT, 'crds'), upstream('gitops', 'argo-cd')];
    await server.installCrds([...crds, crdOf('Widget')]);
    accepted(await server.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'argocd' } }));
  }, PATIENCE);

  function sync(tree: string, name: string, options: Partial<SyncOptions> = {}) {
    const application = named(tree, 'Application', name);
    const folder = join(tree, application.spec.source.path.replace(/^dist\//, ''));
    return syncApplication(server, dirname(tree), application, { folder, ...options });
  }

  const deletedIn = (...namespaces: string[]) =>
    server
      .deletions()
      .filter(({ namespace, name }) => namespaces.includes(namespace ?? name))
      .map(({ resource, name }) => `${resource.split('.')[0]} ${name}`);

  test(
    'the waves finish while a Service has no address and a claim has no volume',
    async () => {
      const tree = workloadTree('waves', (add) => {
        add('v1 Service', 'web', BALANCER);
        const claim = add('v1 PersistentVolumeClaim', 'data', CLAIM);
        const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
        add('apps/v1 Deployment', 'web', deployment('web', { volumes }));
        add('apps/v1 Deployment', 'backup', deployment('backup', { volumes })).addDependency(claim);
        add(WIDGET, 'provider').addDependency(add('v1 ConfigMap', 'settings'));
      });
      const { phase, waves, resources } = await sync(tree, 'fleet-waves-workload');
      expect([phase, waves]).toEqual(['Succeeded', [-2, -1, 0]]);
      const unhealthy = resources.filter(({ health }) => health === 'Progressing').map(({ kind }) => kind);
      expect(unhealthy.sort()).toEqual(['Deployment', 'Deployment', 'PersistentVolumeClaim', 'Service']);
      expect(resources).toContainEqual(expect.objectContaining({ name: 'provider', status: 'Synced' }));
    },
    PATIENCE,
  );

  test(
    'an unknown kind does not stop the sync, and waits for the operator that registers it',
    async () => {
      const tree = workloadTree('kinds', (add) =>
        add('example.com/v1 Queue', 'orders').addDependency(add('apps/v1 Deployment', 'operator', deployment('op'))),
      );
      const unaided = await sync(tree, 'fleet-kinds-workload', { syncOptions: ['ServerSideApply=true'] });
      expect(unaided).toMatchObject({ phase: 'Failed', waves: [] });

      expect(await sync(tree, 'fleet-kinds-workload', { stallSeconds: 5 })).toMatchObject({
        phase: 'Running',
        message: 'waiting for healthy state of apps/Deployment/operator',
      });
      await server.installCrds([crdOf('Queue')]);
      const operator = accepted(await server.get(named(tree, 'Deployment', 'operator')));
      const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
      const status = { ...counts, observedGeneration: operator.metadata.generation };
      accepted(await server.patch(operator, { status }, STATUS));
      expect(await sync(tree, 'fleet-kinds-workload')).toMatchObject({ phase: 'Succeeded' });
      accepted(await server.get(named(tree, 'Queue', 'orders')));
    },
    PATIENCE,
  );

  test(
    'guarded objects survive pruning, also after a move to another tool, and ordinary and freed ones do not',
    async () => {
      const full = (freed: boolean) => (app: FleetApp) => {
        const stack = addCluster(app, 'pools');
        stack.addWorkerPool('general', { hosts: hostsNamed('worker', 2) });
        addObject(stack, 'v1 ConfigMap', 'notes', 'pools');
        addObject(stack, 'v1 PersistentVolumeClaim', 'data', 'pools', CLAIM);
        addObject(stack, WIDGET, 'kept', 'pools');
        const widget = addObject(stack, WIDGET, 'freed', 'pools');
        if (freed) Delivery.allowPrune(widget);
      };
      const [forArgoCd, forKubectl] = [treeOf(full(true)), treeOf(full(false), Delivery.kubectl())];
      // kubectl has applied the guard of the object that is freed later, and so owns that annotation.
      for (const object of [named(forKubectl, 'Namespace', 'pools'), named(forKubectl, 'Widget', 'freed')]) {
        accepted(await server.apply(object, { fieldManager: 'kubectl' }));
      }
      const syncOf = (tree: string) =>
        sync(forArgoCd, 'fleet-pools-cluster', { folder: join(tree, 'management', 'pools') });
      expect(await syncOf(forArgoCd)).toMatchObject({ phase: 'Succeeded' });

      // The Application is still there after a move to kubectl, and reads that tree.
      const moved = treeOf((app) => {
        const stack = addCluster(app, 'pools');
        addObject(stack, 'v1 PersistentVolumeClaim', 'data', 'pools', CLAIM);
      }, Delivery.kubectl());
      expect(await syncOf(moved)).toMatchObject({ phase: 'Succeeded' });
      const { phase, resources } = await sync(forArgoCd, 'fleet-pools-cluster', { folder: scratchFolder() });
      expect(phase).toBe('Succeeded');
      expect(resources.filter(({ status }) => status === 'PruneSkipped').map(({ kind }) => kind)).toEqual(
        expect.arrayContaining(['Cluster', 'MachineDeployment', 'Namespace', 'PersistentVolumeClaim', 'Widget']),
      );
      expect(deletedIn('pools').sort()).toEqual(['configmaps notes', 'widgets freed']);
    },
    PATIENCE,
  );

  /** Applies a freed cluster, gives it the finalizer and the ownership that Cluster API would, and prunes it. */
  async function pruneCluster(name: string, options: Partial<SyncOptions> = {}) {
    const tree = treeOf((app) => addCluster(app, name, { allowPrune: true }));
    expect(await sync(tree, `fleet-${name}-cluster`)).toMatchObject({ phase: 'Succeeded' });
    const objects = objectsIn(join(tree, 'management', name));
    const [cluster, controlPlane] = ['Cluster', 'KubeadmControlPlane'].map((kind) =>
      objects.find((each) => each.kind === kind),
    );
    const { metadata } = accepted(await server.patch(cluster, { metadata: { finalizers: ['example.com/teardown'] } }));
    const owner = { apiVersion: cluster.apiVersion, kind: 'Cluster', name, uid: metadata.uid };
    const ownerReferences = [{ ...owner, controller: true, blockOwnerDeletion: true }];
    accepted(await server.patch(controlPlane, { metadata: { ownerReferences } }));
    await sync(tree, `fleet-${name}-cluster`, { folder: scratchFolder(), stallSeconds: 2, ...options });
    return accepted(await server.get(cluster)).metadata;
  }

  test(
    'a freed cluster is pruned in the background, which leaves its control plane to Cluster API',
    async () => {
      const [ours] = await Promise.all([
        pruneCluster('orderly'),
        pruneCluster('abrupt', { syncOptions: ['ServerSideApply=true'] }),
      ]);
      // With the engine's default, the garbage collector takes the control plane. That also shows that it is running.
      await server.waitFor('the garbage collector', async () => deletedIn('abrupt').length > 1, 120_000);
      expect(deletedIn('abrupt')).toEqual(['clusters abrupt', expect.stringContaining('kubeadmcontrolplanes')]);
      expect(ours.finalizers).toEqual(['example.com/teardown']);
      expect(deletedIn('orderly')).toEqual(['clusters orderly']);
    },
    PATIENCE,
  );

  test(
    'the step from the tree of 6d4cb80 deletes nothing, and replaces the finalizer',
    async () => {
      const released = join(PROJECT, 'test', 'released');
      const before = join(released, 'earlier', '6d4cb80', 'argo-cd');
      const after = join(released, 'programs', 'argo-cd', 'written');
      const names = ['fleet', 'fleet-prod-cluster', 'fleet-prod-workload'];
      const syncAll = async (tree: string, some = names) =>
        (await Promise.all(some.map((name) => sync(tree, name)))).map(({ phase }) => phase);
      const live = () => Promise.all(objectsIn(before).map(async (each) => accepted(await server.get(each)).metadata));

      // That tree's waves wait for the claim and the Service, which are therefore healthy beforehand.
      const [claim, service] = [named(before, 'PersistentVolumeClaim', 'orders'), named(before, 'Service', 'web')];
      for (const object of [named(before, 'Namespace', 'shop'), claim, service]) {
        accepted(await server.apply(object, { fieldManager: 'argocd-controller' }));
      }
      accepted(await server.patch(claim, { status: { phase: 'Bound' } }, STATUS));
      accepted(await server.patch(service, { status: { loadBalancer: { ingress: [{ ip: '192.0.2.200' }] } } }, STATUS));
      expect(await syncAll(before)).toEqual(names.map(() => 'Succeeded'));
      const uids = (await live()).map(({ uid }) => uid);

      expect(await syncAll(after)).toEqual(names.map(() => 'Succeeded'));
      const now = await live();
      expect(now.map(({ uid }) => uid)).toEqual(uids);
      expect(deletedIn('argocd', 'prod', 'shop')).toEqual([]);
      expect(now.find(({ name }) => name === 'fleet-prod-cluster').finalizers).toEqual([
        'resources-finalizer.argocd.argoproj.io/background',
      ]);
    },
    PATIENCE,
  );
});
