import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { App, Chart, Size } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { ClusterApiVersion, OlmRelease, Plan } from '../../../src';
import { collectManifests } from '../../../src/core/collect';
import { loadManifests } from '../../../src/trees/load';
import { readObjects } from '../../../src/files/object-reader';
import { accepted, type ControlPlane, useControlPlane } from '../../support/control-plane';
import { PROJECT } from '../../support/examples';
import { addCluster, argoCd, flux } from '../../support/fleet';
import { BUILT_IN_UPDATES, EXTENSION_UPDATES, type UpdateCase } from '../../support/immutable-cases';
import { bundleOf, newExtension } from '../../support/operators';
import { bundleFile, changesBetween, copyOf, treeOf } from '../../support/plan';
import { scratchFile } from '../../support/scratch';
import { objectsOf, stackWithEveryProp } from '../../support/stack';
import { describeUpstream, upstream } from '../../support/upstream';

let subjects = 0;

async function expectAgreement(plane: ControlPlane, { refused, ...update }: UpdateCase): Promise<void> {
  // No controller runs to end the deletion of a claim or a volume, so each case has its own name.
  const name = update.before.metadata.name.replace(/^subject$/, `subject-${subjects++}`);
  const [before, after] = [update.before, update.after].map((o) => ({ ...o, metadata: { ...o.metadata, name } }));
  accepted(await plane.apply(before));
  const reply = await plane.apply(after);
  accepted(await plane.delete(before, { query: { propagationPolicy: 'Background' } }));
  expect(reply.status).toBe(refused ? 422 : 200);
  expect(changesBetween([before], [after])[0].impact === 'rejected').toBe(refused);
}

/** Applies objects with kubectl, and expects an empty plan to and from what `kubectl get` then prints. */
async function expectEmptyPlan(plane: ControlPlane, objects: readonly any[], ...flags: string[]): Promise<void> {
  const kubectl = async (...args: string[]) => {
    const { status, stdout, stderr } = await plane.kubectl(...args);
    if (status !== 0) throw new Error(stderr);
    return stdout;
  };
  for (const name of new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []))) {
    accepted(await plane.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));
  }
  const written = bundleFile(objects);
  await kubectl('apply', '--filename', written, ...flags);
  const dump = scratchFile('dump.yaml', await kubectl('get', '-f', written, '-o', 'yaml', '--show-managed-fields'));
  expect(readObjects(dump).map(({ json }: any) => typeof json.metadata.uid)).toEqual(objects.map(() => 'string'));
  expect(Plan.between(dump, written).changes).toEqual([]);
  expect(Plan.between(written, dump).changes).toEqual([]);
  for (const object of objects.filter(({ kind }) => kind !== 'Namespace')) {
    accepted(await plane.delete(object, { query: { propagationPolicy: 'Background' } }));
  }
}

const jsonOf = (app: App) => copyOf(collectManifests(app).objects.map(({ json }) => json));
const objectsInFile = (...path: string[]): any[] => readObjects(upstream(...path)).map(({ json }) => json);

describeUpstream('a real API server', () => {
  const plane = useControlPlane();

  test.each(BUILT_IN_UPDATES)('agrees on a change to a $name', (update) => expectAgreement(plane, update));

  test('returns workloads with defaults and amounts that are no change', async () => {
    const app = new App();
    const chart = new Chart(app, 'shop', { namespace: 'shop' });
    const resources = { cpu: { request: kplus.Cpu.millis(1000) }, memory: { request: Size.mebibytes(2048) } };
    const containers = [{ image: 'registry.example.com/shop:1', portNumber: 80, resources }];
    new kplus.Deployment(chart, 'web', { containers }).exposeViaService();
    new kplus.StatefulSet(chart, 'db', { containers });
    new kplus.Job(chart, 'load', { containers });
    new kplus.Secret(chart, 'login', { stringData: { user: 'shop' } });
    new kplus.ClusterRole(chart, 'auditor').bind(kplus.Group.fromName(chart, 'auditors', 'auditors'));
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' };
    const subjects = [{ kind: 'User', name: 'auditor' }];
    const terse = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'RoleBinding',
      metadata: { name: 'a' },
      roleRef,
      subjects,
    };
    await expectEmptyPlan(plane, [...jsonOf(app), terse]);
  });

  test("returns upstream's device samples as no change", async () => {
    const samples = readdirSync(upstream('dra', 'v1')).filter((name) => /^(example-|intel-de)/.test(name));
    expect(samples.length).toBeGreaterThan(10);
    // A default server drops what these use, which is a change.
    for (const name of samples.filter((each) => !/capacity/.test(each))) {
      await expectEmptyPlan(plane, objectsInFile('dra', 'v1', name));
    }
  });

  describe.each([
    ['v1.10.10', ClusterApiVersion.V1BETA1],
    ['v1.14.0', ClusterApiVersion.V1BETA2],
  ])('with Cluster API %s', (release, clusterApiVersion) => {
    beforeAll(() => plane.installCrds([upstream('capi', release), join(PROJECT, 'crds')]));

    test.each([[[]], [['--server-side']]])(
      'returns a cluster with every prop, applied with %j, as no change',
      (flags) => expectEmptyPlan(plane, copyOf(objectsOf(stackWithEveryProp({ clusterApiVersion }))), ...flags),
    );

    if (clusterApiVersion === ClusterApiVersion.V1BETA1) {
      test.each(['nkp-2.17-bundle.yaml', 'nkp-2.17-bundle-virtual-ip.yaml'])('returns %s as no change', (name) =>
        expectEmptyPlan(plane, objectsInFile('konvoy', name)),
      );

      test.each([flux(), argoCd()])('returns a tree for $tool as no change', async (delivery) => {
        await plane.installCrds([upstream('gitops', 'flux'), upstream('gitops', 'argo-cd')]);
        const { manifests } = loadManifests([treeOf((app) => addCluster(app, 'prod'), delivery)]);
        await expectEmptyPlan(
          plane,
          manifests.objects.map(({ json }) => json),
          '--server-side',
        );
      });
    }
  });
});

describeUpstream('a real API server with OLM', () => {
  describe.each([
    ['v1alpha1', '0.13.0'],
    ['v1.10.0', '1.10.0'],
    ['v1.11.0', '1.11.0'],
  ])('%s', (folder, version) => {
    const plane = useControlPlane();
    beforeAll(() => plane.installCrds([upstream('olm', 'crds', folder)]));

    test.each(EXTENSION_UPDATES[folder])('agrees on a change to a $name', (update) => expectAgreement(plane, update));

    test('returns an extension and its installer as no change', () => {
      const extension = newExtension({ olm: OlmRelease.upstream(version), bundle: bundleOf() });
      return expectEmptyPlan(plane, jsonOf(extension.node.root as App));
    });
  });
});
