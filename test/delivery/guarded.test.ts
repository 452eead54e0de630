import { Chart } from 'cdk8s';
import { Delivery, ExistingCluster, type FleetApp, SshKey } from '../../src';
import { FLUX_PRUNE, pruneMarkOf } from '../../src/manifests/guards';
import { loadManifests } from '../../src/trees/load';
import { SAMPLES } from '../support/built-in-samples';
import {
  addCluster,
  addObject,
  addOperator,
  addWidgetCrd,
  argoCd,
  flux,
  hostsNamed,
  newFleet,
  sopsSecret,
  synth,
  WIDGET,
} from '../support/fleet';
import { scratchFile } from '../support/scratch';

/** What Flux would delete if it left the tree. */
function prunable(app: FleetApp): string[] {
  synth(app);
  return loadManifests([app.outdir])
    .manifests.objects.filter((each) => !/fluxcd|argoproj/.test(each.apiVersion) && pruneMarkOf(each) !== 'disabled')
    .map(({ kind, name }) => `${kind} ${name}`);
}

describe.each([
  ['Flux', flux],
  ['Argo CD', argoCd],
  ['kubectl', Delivery.kubectl],
])('under %s', (_, delivery) => {
  function fleet(allowPrune: { cluster?: boolean; pool?: boolean } = {}) {
    const app = newFleet(delivery());
    const privateKey = SshKey.fromExternalSecret({ storeName: 'vault', remoteKey: 'ssh' });
    const prod = addCluster(app, 'prod', { allowPrune: allowPrune.cluster, ssh: { user: 'konvoy', privateKey } });
    prod.addWorkerPool('general', { hosts: hostsNamed('general', 2) });
    prod.addWorkerPool('gpu', { hosts: hostsNamed('gpu', 2), allowPrune: allowPrune.pool });
    const manifests = [
      scratchFile('a.yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: default}'),
    ];
    prod.addAddon('cni', { manifests });
    addOperator(prod.workload, 'widgets');
    addObject(prod, 'v1 ConfigMap', 'notes');
    return app;
  }

  test('clusters and operators are guarded with all that they need, and nothing else is', () => {
    expect(prunable(fleet())).toEqual(['ConfigMap notes']);
  });

  test('allowPrune on a pool frees its MachineDeployment alone', () => {
    expect(prunable(fleet({ pool: true }))).toEqual(['MachineDeployment prod-gpu', 'ConfigMap notes']);
  });

  test('allowPrune on a cluster frees the Cluster alone', () => {
    expect(prunable(fleet({ cluster: true }))).toEqual(['Cluster prod', 'ConfigMap notes']);
  });

  test('allowPrune on an operator frees its installer, but not its namespace, which may hold what has left the tree', () => {
    const app = newFleet(delivery());
    const ocp = new ExistingCluster(app, 'ocp');
    addOperator(ocp, 'widgets', { allowPrune: true });
    const kinds = prunable(app).map((name) => name.split(' ')[0]);
    expect(kinds).toEqual(['ServiceAccount', 'ClusterRole', 'ClusterRoleBinding', 'ClusterExtension']);
  });

  function shop() {
    const app = newFleet(delivery());
    const chart = new Chart(new ExistingCluster(app, 'lab'), 'shop');
    const set = (name: string, whenDeleted: string) =>
      addObject(chart, 'apps/v1 StatefulSet', name, 'shop', {
        spec: { ...SAMPLES.StatefulSet.spec, persistentVolumeClaimRetentionPolicy: { whenDeleted } },
      });
    const objects = {
      namespace: addObject(chart, 'v1 Namespace', 'shop'),
      crd: addWidgetCrd(chart),
      claim: addObject(chart, 'v1 PersistentVolumeClaim', 'orders', 'shop', {
        spec: SAMPLES.PersistentVolumeClaim.spec,
      }),
      volume: addObject(chart, 'v1 PersistentVolume', 'disk', undefined, { spec: SAMPLES.PersistentVolume.spec }),
      widget: addObject(chart, WIDGET, 'one', 'shop'),
      snapshot: addObject(chart, 'snapshot.storage.k8s.io/v1 VolumeSnapshot', 'nightly', 'shop'),
      deleting: set('deleting', 'Delete'),
      retaining: set('retaining', 'Retain'),
    };
    return { app, chart, ...objects };
  }

  test('whatever may hold data is guarded', () => {
    expect(prunable(shop().app)).toEqual(['StatefulSet retaining']);
  });

  test("an object is freed by a call or by Flux's annotation, and one can be guarded by that too", () => {
    const { app, claim, volume, retaining } = shop();
    Delivery.allowPrune(claim);
    volume.metadata.addAnnotation(FLUX_PRUNE, 'enabled');
    retaining.metadata.addAnnotation(FLUX_PRUNE, 'disabled');
    expect(prunable(app)).toEqual(['PersistentVolumeClaim orders', 'PersistentVolume disk']);
    expect(synth(app).find('PersistentVolumeClaim', 'orders').metadata.annotations[FLUX_PRUNE]).toBe('enabled');
  });

  test('a Namespace and a CRD stay guarded while a guarded object would go with them', () => {
    const { app, chart, namespace, crd } = shop();
    namespace.metadata.addAnnotation(FLUX_PRUNE, 'enabled');
    Delivery.allowPrune(crd);
    expect(prunable(app)).toEqual(['StatefulSet retaining']);
    Delivery.allowPrune(chart);
    expect(prunable(app)).toHaveLength(8);
  });

  test('freeing a stack or the whole app frees no part, pool or workload of a cluster', () => {
    const app = fleet();
    Delivery.allowPrune(app);
    expect(prunable(app)).toEqual(['ConfigMap notes']);
    Delivery.allowPrune(app.node.findChild('prod'));
    expect(prunable(app)).toEqual(['Cluster prod', 'ConfigMap notes']);
  });
});

test("under kubectl, an encrypted file's folder has the guard for a Flux that still reads it", () => {
  const app = newFleet();
  const privateKey = SshKey.fromEncryptedFile(scratchFile('key.yaml', sopsSecret('lab')));
  addCluster(app, 'lab', { ssh: { user: 'konvoy', privateKey } });
  const { files } = synth(app);
  expect(files['management/lab/01_stage/lab_key.sops.yaml']).toBe(sopsSecret('lab'));
  expect(files['management/lab/01_stage/kustomization.yaml']).toContain(`${FLUX_PRUNE}: disabled`);
  expect(files['management/apply.sh']).not.toMatch(/kustomization|01_stage$/m);
});

test('only a construct can be freed', () => {
  expect(() => Delivery.allowPrune('orders' as any)).toThrow('expected a construct');
});

test('a pool at zero replicas keeps its hosts, so no other pool can take them', () => {
  const app = newFleet(flux());
  const prod = addCluster(app, 'prod');
  prod.addWorkerPool('old', { hosts: hostsNamed('worker', 2), replicas: 0 });
  const { find } = synth(app);
  expect(find('MachineDeployment', 'prod-old').spec.replicas).toBe(0);
  expect(find('PreprovisionedInventory', 'prod-old').spec.hosts).toHaveLength(2);
  prod.addWorkerPool('new', { hosts: hostsNamed('worker', 1) });
  expect(() => synth(app)).toThrow('host-in-two-pools');
});
