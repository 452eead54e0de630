import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { core_v1, Delivery, ExistingCluster, type FleetApp, Plan, SshKey } from '../../src';
import { ARGO_SYNC_OPTIONS, FLUX_PRUNE } from '../../src/manifests/guards';
import { addCluster, addObject, argoCd, flux, sopsSecret } from '../support/fleet';
import { headlines, treeOf } from '../support/plan';
import { scratchFile } from '../support/scratch';
import { newStack } from '../support/stack';

const repositoryUrl = 'https://git.example.com/fleet.git';
const CLAIM = 'PersistentVolumeClaim data';

/** The claim is freed unless it is given other annotations, as in a tree of the last release. */
function addClaim(scope: Construct, annotations: Record<string, string> = { [FLUX_PRUNE]: 'enabled' }): ApiObject {
  const metadata = { name: 'data', namespace: 'default', annotations };
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  return new ApiObject(scope, 'data', { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec });
}

const addSettings = (scope: Construct) => new core_v1.ConfigMap(scope, 'settings', {});
const existing = (app: FleetApp, name: string) => new ExistingCluster(app, name, { kubernetesVersion: '1.34.1' });
const ofClaim = (before: string, after: string, target?: string) =>
  headlines(Plan.between(before, after, { target }).changes).filter((line) => line.endsWith(CLAIM));

describe.each([
  ['Flux', flux],
  ['Argo CD', argoCd],
])('under %s, a freed claim', (_, delivery) => {
  const fleet = (program: (app: FleetApp) => unknown) =>
    treeOf((app) => [addSettings(existing(app, 'management')), program(app)], delivery());
  const withClaim = (allowPrune: boolean) => fleet((app) => addClaim(newStack({ allowPrune }, app).workload));
  const nothing = () => fleet(() => undefined);

  test('stays when its guarded stack is removed', () => {
    expect(ofClaim(withClaim(false), nothing())).toEqual([`no-effect ${CLAIM}`]);
    expect(ofClaim(withClaim(false), nothing(), 'prod')).toEqual([`no-effect ${CLAIM}`]);
  });

  test('goes with a cluster that is deleted', () => {
    expect(ofClaim(withClaim(true), nothing())).toEqual([`destructive ${CLAIM}`]);
  });

  test('goes when the rest of the workload stays', () => {
    const after = fleet((app) => addSettings(newStack({}, app).workload));
    expect(ofClaim(withClaim(false), after)).toEqual([`destructive ${CLAIM}`]);
  });

  test('stays when its existing cluster leaves the tree', () => {
    const before = fleet((app) => addClaim(existing(app, 'lab')));
    expect(ofClaim(before, nothing())).toEqual([`no-effect ${CLAIM}`]);
  });

  test('is taken for deleted against a side that has no delivery objects', () => {
    const after = treeOf((app) => addSettings(existing(app, 'management')), Delivery.kubectl());
    expect(ofClaim(withClaim(false), after)).toEqual([`destructive ${CLAIM}`]);
  });
});

test.each([
  [{ [ARGO_SYNC_OPTIONS]: 'Prune=false' }, 'no-effect', 'destructive'],
  [{ [ARGO_SYNC_OPTIONS]: 'Delete=false' }, 'destructive', 'no-effect'],
  [{ [ARGO_SYNC_OPTIONS]: 'Prune=confirm, Delete=confirm' }, 'no-effect', 'no-effect'],
  [{ 'helm.sh/resource-policy': 'keep' }, 'destructive', 'no-effect'],
])('under Argo CD, a freed claim with %j is %s when pruned and %s when its Application goes', (marks, ...impacts) => {
  const fleet = (program: (app: FleetApp) => unknown, delivery = argoCd()) =>
    treeOf((app) => [newStack({}, app), program(app)], delivery);
  const withClaim = (app: FleetApp) => addClaim(existing(app, 'management'), { [FLUX_PRUNE]: 'enabled', ...marks });
  const withSettings = (app: FleetApp) => addSettings(existing(app, 'management'));
  const before = fleet(withClaim);
  expect([fleet(withSettings), fleet(() => undefined)].flatMap((after) => ofClaim(before, after))).toEqual(
    impacts.map((impact) => `${impact} ${CLAIM}`),
  );
  // None of these means anything to Flux.
  expect(ofClaim(fleet(withClaim, flux()), fleet(withSettings, flux()))).toEqual([`destructive ${CLAIM}`]);
});

test('a claim that has no guard yet is destructive when its workload is emptied, since the next object prunes it', () => {
  const before = treeOf((app) => addClaim(newStack({}, app).workload, {}), argoCd());
  const emptied = treeOf((app) => newStack({}, app), argoCd());
  expect(ofClaim(before, emptied)).toEqual([`no-effect ${CLAIM}`]);
  const file = join(before, 'prod', '01_stage', 'workload.k8s.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/^ {2}annotations:\n( {4}.*\n)+/m, ''));
  expect(ofClaim(before, emptied)).toEqual([`destructive ${CLAIM}`]);
});

describe('an object that passes to another applier', () => {
  const staged = (waits: boolean, annotations?: Record<string, string>, delivery = flux()) =>
    treeOf((app) => {
      const lab = existing(app, 'lab');
      const [settings, claim] = [addSettings(lab), addClaim(lab, annotations)];
      if (waits) claim.addDependency(settings);
    }, delivery);

  test('is destructive if it holds data', () => {
    expect(Plan.between(staged(false), staged(true)).changes[0]).toMatchObject({
      impact: 'destructive',
      object: { name: 'data' },
      message: expect.stringContaining('for Kustomization flux-system/fleet-lab-workload-02'),
    });
  });

  test('is no change if it is guarded already, but is if the guard comes in the same commit', () => {
    const guard = {};
    expect(ofClaim(staged(false, guard), staged(true, guard))).toEqual([]);
    expect(ofClaim(staged(false), staged(true, guard))).toEqual([`destructive ${CLAIM}`]);
  });

  test('is no change between waves of one Application, or from one tool to the other', () => {
    expect(ofClaim(staged(false, undefined, argoCd()), staged(true, undefined, argoCd()))).toEqual([]);
    expect(ofClaim(staged(false), staged(false, undefined, argoCd()))).toEqual([]);
  });

  test.each(['flux', 'argoCd'] as const)('is every object when the %s delivery is renamed', (tool) => {
    const named = (name: string) => staged(false, undefined, Delivery[tool]({ repositoryUrl, name }));
    const { changes } = Plan.between(named('fleet'), named('all'));
    expect(headlines(changes)).toEqual(expect.arrayContaining([`destructive ${CLAIM}`, 'safe ConfigMap settings']));
  });
});

describe('what may hold data', () => {
  const DATABASE = 'db.example.com/v1 Database';
  const tree = (delivery: Delivery, program: (workload: Construct) => unknown) =>
    treeOf((app) => {
      const { workload } = newStack({}, app);
      addSettings(workload);
      program(workload);
    }, delivery);
  const both = (workload: Construct) => [addClaim(workload, {}), addObject(workload, DATABASE, 'orders', 'default')];
  const between = (before: string, after: string) =>
    headlines(Plan.between(before, after).changes).filter((line) => / (data|orders)$/.test(line));

  test.each([
    ['no-effect', 'Flux', flux],
    ['no-effect', 'Argo CD', argoCd],
    ['destructive', 'kubectl', Delivery.kubectl],
  ])('is %s when it leaves a tree for %s', (impact, _, delivery) => {
    const after = tree(delivery(), () => undefined);
    expect(between(tree(delivery(), both), after)).toEqual([`${impact} Database orders`, `${impact} ${CLAIM}`]);
  });

  test('is no change under another name or tool', () => {
    for (const delivery of [Delivery.flux({ repositoryUrl, name: 'metal' }), argoCd(), Delivery.kubectl()]) {
      expect(between(tree(flux(), both), tree(delivery, both))).toEqual([]);
    }
  });

  test("is destructive once freed, when a new name makes a workload's old parent prune its stages", () => {
    const named = (name: string) => tree(Delivery.flux({ repositoryUrl, name }), addClaim);
    expect(between(named('fleet'), named('metal'))).toEqual([`destructive ${CLAIM}`]);
  });

  test('is destructive once freed, when it leaves a folder that Flux still reads after a move to Argo CD', () => {
    const after = tree(argoCd(), () => undefined);
    expect(between(tree(flux(), addClaim), after)).toEqual([`destructive ${CLAIM}`]);
  });
});

test('the patch that guards an encrypted file counts', () => {
  const privateKey = SshKey.fromEncryptedFile(scratchFile('key.yaml', sopsSecret('lab')));
  const withKey = treeOf((app) => addCluster(app, 'lab', { ssh: { user: 'konvoy', privateKey } }));
  const { changes } = Plan.between(
    withKey,
    treeOf((app) => addCluster(app, 'lab')),
  );
  expect(headlines(changes)).toContain('no-effect Secret key');
});

test('an object that is pruned while another needs it says so', () => {
  const program = (writesAccount: boolean) => (app: FleetApp) => {
    const lab = existing(app, 'lab');
    if (writesAccount) new core_v1.ServiceAccount(lab, 'web', {});
    const spec = { serviceAccountName: 'web', containers: [{ name: 'web', image: 'web' }] };
    const template = { metadata: { labels: { app: 'web' } }, spec };
    new ApiObject(lab, 'server', {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'web', namespace: 'default' },
      spec: { selector: { matchLabels: { app: 'web' } }, template },
    });
  };
  const [{ message }] = Plan.between(treeOf(program(true)), treeOf(program(false))).changes;
  expect(message).toContain('Is deleted. Deployment default/web needs it.');
});
