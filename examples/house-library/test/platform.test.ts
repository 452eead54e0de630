import { Include } from 'cdk8s';
import {
  Checks,
  ClusterApiVersion,
  ControlPlaneEndpoint,
  FleetApp,
  Hosts,
  PreprovisionedClusterStack,
} from 'cdk8s-preprovisioned';
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { CisHardening, GpuPool, HouseRules, Site } from '../src';

function newSite() {
  const app = new FleetApp();
  HouseRules.enforceOn(app);
  return { app, site: new Site(app, 'north', { path: 'sites/north.yaml' }) };
}

const ofKind = (app: FleetApp, target: string, kind: string) =>
  app
    .render()
    .objects(target)
    .filter((object) => object.kind === kind);

const errorsOf = (app: FleetApp) => app.render().findings.filter(({ severity }) => severity === 'error');

test('a pool has the hosts of all its groups, and their login', () => {
  const { app } = newSite();
  const { spec } = ofKind(app, 'management', 'PreprovisionedInventory').find(
    ({ metadata }) => metadata.name === 'north-general',
  );
  assert.deepEqual(
    spec.hosts,
    [21, 22, 31, 32].map((byte) => ({ address: `192.0.2.${byte}` })),
  );
  assert.equal(spec.sshConfig.user, 'konvoy');
});

test('a misspelt key in a site file is refused', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'site-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'south.yaml');
  writeFileSync(path, readFileSync('sites/north.yaml', 'utf8').replace('pools', 'pool'));
  assert.throws(() => new Site(new FleetApp(), 'south', { path }), /south\.yaml: a site has no key pool\./);
});

test('hardening reaches the control plane, and the pools from before and after it', () => {
  const { app, site } = newSite();
  new CisHardening(site, 'cis');
  new GpuPool(site, 'gpus', { model: 'a100', hosts: site.inventory.group('gpu') });
  assert.deepEqual(errorsOf(app), []);
  const [{ spec }] = ofKind(app, 'management', 'KubeadmControlPlane');
  assert.equal(spec.kubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs.profiling, 'false');
  const commands = ofKind(app, 'management', 'KubeadmConfigTemplate').map(
    (each) => each.spec.template.spec.preKubeadmCommands,
  );
  assert.deepEqual(commands, Array(2).fill(['sysctl --load /etc/sysctl.d/90-kubelet.conf']));
});

test('a program that undoes the hardening is told where it comes from', () => {
  const { app, site } = newSite();
  new CisHardening(site, 'cis');
  site.controlPlane.configure({ apiServerArgs: { profiling: 'true' } });
  assert.match(errorsOf(app)[0].message, /^profiling in apiServerArgs .*cis-hardening\.ts.*platform\.test\.ts/);
});

for (const clusterApiVersion of [ClusterApiVersion.V1BETA1, ClusterApiVersion.V1BETA2]) {
  test(`the house rule finds a pool that opts out in ${clusterApiVersion}, and cannot be suppressed`, () => {
    const app = new FleetApp();
    HouseRules.enforceOn(app);
    const lab = new PreprovisionedClusterStack(app, 'lab', {
      kubernetesVersion: '1.34.3',
      clusterApiVersion,
      endpoint: ControlPlaneEndpoint.loadBalancer('api.example.com'),
      ssh: { user: 'konvoy' },
      controlPlane: { hosts: Hosts.of(['192.0.2.11']) },
    });
    new CisHardening(lab, 'cis');
    const kubeletArgs = { 'protect-kernel-defaults': 'false' };
    const pool = lab.addWorkerPool('loose', { hosts: Hosts.of(['192.0.2.21']), kubeletArgs });
    Checks.of(pool).suppress('hardened-kubelets', 'It is only a lab.');
    const found = errorsOf(app).filter(({ rule }) => rule === 'hardened-kubelets');
    assert.deepEqual(
      found.map(({ origin }) => origin),
      ['lab/loose/BootstrapTemplate'],
    );
  });
}

test('a workload on the GPU pool selects its nodes, tolerates their taint and claims its GPUs', () => {
  const { app, site } = newSite();
  const gpus = new GpuPool(site, 'gpus', { model: 'a100', hosts: site.inventory.group('gpu') });
  gpus.run(new Include(site.workload, 'trainer', { url: 'trainer.yaml' }).apiObjects[0], 2);
  const pod = ofKind(app, 'north', 'Job')[0].spec.template.spec;
  const [claim] = ofKind(app, 'north', 'ResourceClaimTemplate');
  assert.deepEqual(pod.nodeSelector, { 'example.com/gpu': 'a100' });
  assert.equal(pod.tolerations[0].key, 'nvidia.com/gpu');
  assert.equal(pod.resourceClaims[0].resourceClaimTemplateName, claim.metadata.name);
  assert.equal(claim.spec.spec.devices.requests[0].exactly.count, 2);
});
