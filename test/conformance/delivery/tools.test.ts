import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { App, Chart, Yaml } from 'cdk8s';
import fc from 'fast-check';
import {
  Checks,
  ControlPlaneEndpoint,
  Delivery,
  ExistingCluster,
  type IDelivery,
  OlmRelease,
  OperatorBundle,
  OperatorExtension,
  SshKey,
} from '../../../src';
import { readObjects, parseObjects } from '../../../src/files/object-reader';
import { toYaml } from '../../../src/files/yaml-writer';
import { condaTool } from '../../support/conda-tool';
import { accepted, type ControlPlane, useControlPlane } from '../../support/control-plane';
import { PROJECT } from '../../support/examples';
import * as fleet from '../../support/fleet';
import { expectRoundTrip } from '../../support/round-trip';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { describeUpstream, upstream } from '../../support/upstream';

const bundle = (...parts: string[]) => upstream('olm', 'bundles', 'limitador-operator', '0.11.0', ...parts);
const kustomize = (folder: string) =>
  parseObjects(execFileSync(condaTool('kustomize'), ['build', folder], { encoding: 'utf8' }), folder).map(
    ({ json }): any => json,
  );

const serverOf = ({ kubeconfig }: ControlPlane): string =>
  (readObjects(kubeconfig)[0].json as any).clusters[0].cluster.server;

/** Three clusters, two of them in one namespace, with objects declared before what they need. */
function fleetFor(delivery: IDelivery) {
  const app = fleet.newFleet(delivery);
  const prod = fleet.addCluster(app, 'prod', { namespace: 'clusters', olm: OlmRelease.upstream('1.10.0') });
  prod.addWorkerPool('general', { hosts: fleet.hostsNamed('worker', 3), spares: 1 });
  const big = toYaml({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'cni', namespace: 'kube-system' },
    data: { script: 'echo ${HOME}\n'.repeat(25_000) },
  });
  prod.addAddon('cni', { manifests: [scratchFile('cni.yaml', big)] });
  fleet.addCluster(app, 'next', { namespace: 'clusters' }).addDependency(prod);
  fleet.addCluster(app, 'lab');
  fleet.addObject(new Chart(app, 'notes'), 'v1 ConfigMap', 'notes');

  fleet.addObject(prod.workload, 'limitador.kuadrant.io/v1alpha1 Limitador', 'limits', 'shop');
  fleet.addObject(prod.workload, fleet.WIDGET, 'one', 'shop');
  fleet.addObject(prod.workload, 'v1 Namespace', 'shop');
  fleet.addWidgetCrd(prod.workload);
  new OperatorExtension(prod.workload, 'limitador', {
    installNamespace: 'limitador',
    bundle: OperatorBundle.fromDirectory(bundle()),
  });
  return app;
}

describeUpstream('with real tools', () => {
  const [management, workload] = [useControlPlane(), useControlPlane()];
  const clusterCrds = () => [upstream('capi', 'v1.10.10'), join(PROJECT, 'crds')];
  beforeAll(async () => {
    await management.installCrds([...clusterCrds(), upstream('gitops', 'flux'), upstream('gitops', 'argo-cd')]);
    // No OLM runs here, so the operator's CRD is installed in its place.
    const operatorCrd = readObjects(bundle('manifests', 'limitador.kuadrant.io_limitadors.yaml'))[0].json;
    await workload.installCrds([upstream('olm', 'crds', 'v1.10.0'), operatorCrd]);
  });

  function apply(plane: ControlPlane, script: string, WAIT = 'no') {
    const env = { PATH: `${dirname(plane.binary('kubectl'))}:${process.env.PATH}`, HOME: scratchFolder(), WAIT };
    const CONFIRM = `prod@${serverOf(workload)}`;
    return spawnSync('sh', [script, `--kubeconfig=${plane.kubeconfig}`], {
      env: { ...env, CONFIRM },
      encoding: 'utf8',
    });
  }

  test('a script applies to its own server alone, through a kubeconfig that is named from where the user stands', async () => {
    const app = fleet.newFleet();
    const endpoint = ControlPlaneEndpoint.loadBalancer('127.0.0.1', { port: Number(new URL(serverOf(workload)).port) });
    Checks.of(app).suppress('invalid-endpoint', 'The test server listens on loopback.');
    fleet.addObject(fleet.addCluster(app, 'prod', { endpoint }).workload, 'v1 Namespace', 'guarded');
    const [namespace] = fleet.synth(app).objects('prod');
    const cwd = dirname(app.outdir);
    copyFileSync(management.kubeconfig, join(cwd, 'hub.conf'));
    copyFileSync(workload.kubeconfig, join(cwd, 'prod.conf'));
    const PATH = `${dirname(workload.binary('kubectl'))}:${process.env.PATH}`;
    const run = (target: string, KUBECONFIG: string, ...args: string[]) =>
      spawnSync('sh', [`dist/${target}/apply.sh`, ...args], {
        cwd,
        env: { PATH, HOME: cwd, KUBECONFIG },
        encoding: 'utf8',
      });

    const refused = { status: 1, stdout: '', stderr: expect.stringContaining('Nothing was applied') };
    expect(run('prod', 'hub.conf')).toMatchObject(refused);
    expect(run('prod', 'absent.conf')).toMatchObject(refused);
    expect(run('prod', 'prod.conf', '--kubeconfig', 'hub.conf')).toMatchObject(refused);
    expect(run('management', 'hub.conf')).toMatchObject(refused);
    expect(run('management', 'hub.conf', '--kubeconfig', 'prod.conf')).toMatchObject(refused);
    expect(run('prod', 'prod.conf', '--context=absent')).toMatchObject({ status: 1, stdout: '' });
    expect(run('prod', 'prod.conf', '--dry-run=server').stdout).toBe('namespace/guarded created (server dry run)\n');
    expect(run('prod', 'hub.conf', '--kubeconfig', 'prod.conf').stdout).toBe('namespace/guarded created\n');
    accepted(await workload.get(namespace));
    expect((await management.kubectl('get', 'namespace', 'guarded')).stderr).toContain('NotFound');
  });

  test('the stages apply to both servers on the first try, and a second apply changes nothing', async () => {
    const app = fleetFor(Delivery.kubectl());
    const { objects } = fleet.synth(app);
    for (const [plane, target] of [
      [management, 'management'],
      [workload, 'prod'],
    ] as const) {
      const script = join(app.outdir, target, 'apply.sh');
      const versions = () =>
        Promise.all(objects(target).map(async (each) => accepted(await plane.get(each)).metadata.resourceVersion));
      expect(apply(plane, script)).toMatchObject({ status: 0, stderr: '' });
      const first = await versions();
      expect(apply(plane, script)).toMatchObject({ status: 0, stderr: '' });
      expect(await versions()).toEqual(first);
    }

    const waiting = apply(workload, join(app.outdir, 'prod', 'apply.sh'), '1s');
    expect(waiting.stderr).toContain('timed out waiting for the condition on clusterextensions/limitador');
    expect(waiting.stdout).not.toContain('limits');
  });

  test("a stack's folder applies alone to a bootstrap cluster, from any tree", async () => {
    await workload.installCrds(clusterCrds());
    for (const [name, delivery, flags] of [
      ['plain', Delivery.kubectl(), ['-R', '-f']],
      ['argo', fleet.argoCd(), ['-R', '-f']],
      ['flux', fleet.flux(), ['-k']],
    ] as const) {
      const app = fleet.newFleet(delivery);
      fleet.addCluster(app, name);
      fleet.addCluster(app, 'other', name === 'flux' ? { namespace: name } : {});
      fleet.synth(app);
      const folder = join(app.outdir, 'management', name);
      expect(await workload.kubectl('apply', '--server-side', ...flags, folder)).toMatchObject({
        status: 0,
        stderr: '',
      });
    }
  });

  test('kustomize builds every Flux folder, and from the root Flux reaches every object once', () => {
    const app = fleetFor(fleet.flux());
    const privateKey = SshKey.fromEncryptedFile(scratchFile('key.yaml', fleet.sopsSecret('safe')));
    fleet.addCluster(app, 'safe', { ssh: { user: 'konvoy', privateKey } });
    const { files, objects } = fleet.synth(app);
    const folders = Object.keys(files)
      .filter((path) => path.endsWith('/kustomization.yaml'))
      .map(dirname);
    const built = new Map(folders.map((folder) => [`./dist/${folder}`, kustomize(join(app.outdir, folder))]));

    const paths = new Set(['./dist/management/_flux']);
    const reached: any[] = [];
    for (const path of paths) {
      for (const object of built.get(path)!) {
        reached.push(object);
        if (object.kind === 'Kustomization') paths.add(object.spec.path);
      }
    }
    const patched = structuredClone(objects());
    patched.find(({ metadata }) => metadata.name === 'notes').metadata.namespace = 'default';
    patched.find(({ sops }) => sops).metadata.annotations = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    const label = ({ kind, metadata }: any) => `${kind} ${metadata.namespace}/${metadata.name}`;
    const sorted = (all: any[]) => JSON.parse(JSON.stringify(all.sort((a, b) => (label(a) < label(b) ? -1 : 1))));
    expect(sorted(reached)).toEqual(sorted(patched));
  });

  test.each<[string, () => IDelivery]>([
    ['Flux from Git', () => Delivery.flux({ repositoryUrl: 'ssh://git@git.example.com/fleet', secretName: 'git' })],
    [
      'Flux from OCI',
      () => Delivery.flux({ repositoryUrl: 'oci://registry.example.com/fleet', sopsSecretName: 'age' }),
    ],
    ['Argo CD', fleet.argoCd],
  ])('the objects for %s pass strict validation', async (name, delivery) => {
    const app = fleetFor(delivery());
    const privateKey = SshKey.fromEncryptedFile(scratchFile('key.yaml', fleet.sopsSecret('safe')));
    fleet.addCluster(app, 'safe', name === 'Argo CD' ? {} : { ssh: { user: 'konvoy', privateKey } });
    fleet.addObject(new ExistingCluster(app, 'ocp'), 'v1 ConfigMap', 'a');
    const ours = fleet
      .synth(app)
      .objects()
      .filter(({ apiVersion }) => /fluxcd|argoproj/.test(apiVersion));
    expect(ours.length).toBeGreaterThan(8);
    for (const object of ours) await expectRoundTrip(management, object);
  });

  test('the text that a plain App does not refuse comes back from kubectl as it was', async () => {
    const app = new App();
    const chart = new Chart(app, 'a');
    const samples = [...new Set(fc.sample(fleet.awkwardText, { seed: 2, numRuns: 3000 }))].filter(
      (text) => text !== '__proto__',
    );
    const items = samples.flatMap((text) => [{ value: text }, { values: [text] }, { [text]: 'a' }]);
    fleet.addObject(chart, fleet.WIDGET, 'a', 'default', { spec: { items } });
    const refused = new Set(
      Checks.of(app)
        .run()
        .map(({ field }) => Number(/\d+/.exec(field)![0])),
    );
    expect(refused.size).toBeLessThan(items.length / 5);
    const spec = items.filter((_, index) => !refused.has(index));
    const file = scratchFile(
      'plain.yaml',
      Yaml.stringify({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec }),
    );
    const { stdout, stderr } = await management.kubectl('annotate', '--local', '-f', file, 'read=yes', '-o', 'json');
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).spec).toEqual(spec);
  });

  test("awkward strings come back from kubectl's reader as they were, as keys and as values", async () => {
    const samples = fc.sample(fleet.awkwardText, { seed: 1, numRuns: 5000 });
    const spec = {
      values: [...samples, 1e21, -1.5],
      keys: [...samples, 'k'.repeat(2000)].map((text) => ({ [text]: text, last: { [text]: [text] } })),
    };
    const object = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec };
    const file = scratchFile('awkward.yaml', toYaml(object));
    const { stdout, stderr } = await management.kubectl('annotate', '--local', '-f', file, 'read=yes', '-o', 'json');
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).spec).toEqual(spec);
  });
});
