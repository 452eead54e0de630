import { ExistingCluster, type FleetApp, SshKey } from '../../src';
import { isGuarded } from '../../src/manifests/guards';
import { loadManifests } from '../../src/trees/load';
import { addCluster, addObject, addOperator, argoCd, flux, hostsNamed, newFleet, synth } from '../support/fleet';
import { scratchFile } from '../support/scratch';

/** What would be deleted if it left the tree. */
function prunable(app: FleetApp): string[] {
  synth(app);
  return loadManifests([app.outdir])
    .manifests.objects.filter((each) => !/fluxcd|argoproj/.test(each.apiVersion) && !isGuarded(each))
    .map(({ kind, name }) => `${kind} ${name}`);
}

describe.each([
  ['Flux', flux],
  ['Argo CD', argoCd],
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

  test('allowPrune on an operator frees its installer, and its namespace once no other needs that', () => {
    const app = newFleet(delivery());
    const ocp = new ExistingCluster(app, 'ocp');
    addOperator(ocp, 'widgets', { allowPrune: true });
    const kinds = () => prunable(app).map((name) => name.split(' ')[0]);
    const own = ['ServiceAccount', 'ClusterRole', 'ClusterRoleBinding', 'ClusterExtension'];
    expect(kinds()).toEqual(['Namespace', ...own]);
    addOperator(ocp, 'gadgets', { installNamespace: 'widgets' });
    expect(kinds()).toEqual(own);
  });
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
