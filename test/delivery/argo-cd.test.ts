import { Delivery, ExistingCluster } from '../../src';
import * as fleet from '../support/fleet';
import { addCluster, addObject, argoCd, newFleet, repositoryUrl, synth } from '../support/fleet';

const annotation = (object: any, name: string) => object.metadata.annotations?.[`argocd.argoproj.io/${name}`];

test('stages become waves, and a custom resource skips the dry run until its operator is there', () => {
  const app = newFleet(argoCd());
  const ocp = new ExistingCluster(app, 'ocp');
  fleet.addWidgetOperator(ocp);
  addObject(ocp, fleet.WIDGET, 'one', 'widgets');
  const { find } = synth(app);
  const objects = [find('Namespace', 'widgets'), find('ClusterExtension', 'widgets'), find('Widget', 'one')];
  expect(objects.map((object) => annotation(object, 'sync-wave'))).toEqual(['-1', undefined, '1']);
  expect(annotation(objects[2], 'sync-options')).toBe('SkipDryRunOnMissingResource=true');
  expect(find('Application', 'fleet-ocp-workload').spec.source).toMatchObject({
    path: 'dist/ocp',
    directory: { recurse: true, include: '{00_foundation/*,01_stage/*,02_stage/*}' },
  });
});

test("a guard joins the object's own options and overrides none", () => {
  const app = newFleet(argoCd());
  const { cluster } = addCluster(app, 'prod');
  cluster.metadata.addAnnotation('argocd.argoproj.io/sync-options', 'Prune=confirm, Validate=false');
  const written = synth(app).find('Cluster', 'prod');
  expect(annotation(written, 'sync-options')).toBe('Prune=confirm,Validate=false,Delete=false');
  expect(annotation(written, 'compare-options')).toBe('IgnoreExtraneous');
});

test('a workload goes to its cluster by name, a wave after it, and outlives its Application', () => {
  const app = newFleet(argoCd());
  addObject(addCluster(app, 'prod').workload, 'v1 ConfigMap', 'a');
  const { find, printed, files } = synth(app);
  const [cluster, workload] = ['cluster', 'workload'].map((role) => find('Application', `fleet-prod-${role}`));
  expect([cluster, workload].map((each) => annotation(each, 'sync-wave'))).toEqual(['1', '2']);
  expect([cluster, workload].map(({ metadata }) => metadata.finalizers?.length)).toEqual([1, undefined]);
  expect(workload.spec).toMatchObject({
    destination: { name: 'prod' },
    syncPolicy: { automated: { prune: true }, retry: { limit: 50 }, syncOptions: ['ServerSideApply=true'] },
  });
  expect(find('AppProject', 'fleet').spec.destinations).toContainEqual({ name: 'prod', namespace: '*' });
  expect(printed).toContain('registered with Argo CD by name: prod');
  expect(Object.keys(files).join()).not.toContain('kustomization');
});

test('a hub reaches existing clusters too, in a project that exists, on request', () => {
  const app = newFleet(Delivery.argoCd({ repositoryUrl, hub: 'tools', existingProject: 'platform', autoSync: false }));
  addObject(new ExistingCluster(app, 'ocp'), 'v1 ConfigMap', 'a');
  const { names, find } = synth(app);
  expect(names('tools')).toEqual(['Application fleet', 'Application fleet-ocp-workload']);
  const { project, destination, syncPolicy } = find('Application', 'fleet-ocp-workload').spec;
  expect([project, destination.name, syncPolicy.automated]).toEqual(['platform', 'ocp', undefined]);
});
