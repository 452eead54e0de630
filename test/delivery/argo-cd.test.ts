import { Delivery, ExistingCluster } from '../../src';
import * as fleet from '../support/fleet';
import { addCluster, addObject, argoCd, newFleet, repositoryUrl, synth } from '../support/fleet';

const annotation = (object: any, name: string) => object.metadata.annotations?.[`argocd.argoproj.io/${name}`];

test('stages become waves, of which the last is 0', () => {
  const app = newFleet(argoCd());
  const ocp = new ExistingCluster(app, 'ocp');
  fleet.addWidgetOperator(ocp);
  addObject(ocp, fleet.WIDGET, 'one', 'widgets');
  const { find } = synth(app);
  const objects = [find('Namespace', 'widgets'), find('ClusterExtension', 'widgets'), find('Widget', 'one')];
  expect(objects.map((object) => annotation(object, 'sync-wave'))).toEqual(['-2', '-1', undefined]);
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
  expect([cluster, workload].map(({ metadata }) => metadata.finalizers)).toEqual([
    ['resources-finalizer.argocd.argoproj.io/background'],
    undefined,
  ]);
  expect(workload.spec).toMatchObject({
    destination: { name: 'prod' },
    syncPolicy: { automated: { prune: true } },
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

test('every Application retries with the newest commit, compares on the server and prunes in the background', () => {
  const app = newFleet(argoCd());
  addObject(addCluster(app, 'prod').workload, 'v1 ConfigMap', 'a');
  const applications = synth(app)
    .objects()
    .filter(({ kind }) => kind === 'Application');
  expect(applications).toHaveLength(3);
  for (const application of applications) {
    expect(annotation(application, 'compare-options')).toBe('ServerSideDiff=true');
    expect(application.spec.syncPolicy).toMatchObject({
      retry: { limit: 50, refresh: true },
      syncOptions: ['ServerSideApply=true', 'PrunePropagationPolicy=background', 'SkipDryRunOnMissingResource=true'],
    });
  }
});

test("the summary asks for a higher size limit only if one Application's files are over the default", () => {
  const summary = (...counts: number[]) => {
    const app = newFleet(Delivery.argoCd({ repositoryUrl, hub: 'tools' }));
    counts.forEach((count, index) => {
      const cluster = new ExistingCluster(app, `lab-${index}`);
      const body = { data: { text: 'a few words\n'.repeat(50_000) } };
      for (let n = 0; n < count; n++) addObject(cluster, 'v1 ConfigMap', `part-${n}`, 'default', body);
    });
    return synth(app).printed;
  };
  expect(summary(7, 7)).not.toContain('manifests.size');
  expect(summary(1, 13)).toMatch(/manifests\.size of 11M or more .* lab-1$/m);
});
