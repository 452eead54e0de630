import { JsonPatch } from 'cdk8s';
import { Checks, Delivery, type DeliveryPatch } from '../../src';
import { addCluster, addObject, newFleet, repositoryUrl, synth } from '../support/fleet';

function fleetWith(tool: 'flux' | 'argoCd', ...patches: DeliveryPatch[]) {
  const app = newFleet(Delivery[tool]({ repositoryUrl, patches }));
  for (const name of ['east', 'west']) addObject(addCluster(app, name).workload, 'v1 ConfigMap', 'a', 'default');
  return app;
}
const label = (value: unknown) => [JsonPatch.add('/metadata/labels', { shard: value })];

test.each<['flux' | 'argoCd', Omit<DeliveryPatch, 'operations'>, string]>([
  [
    'flux',
    { kind: 'Kustomization', cluster: 'east' },
    'fleet-east-cluster-00 fleet-east-cluster-01 fleet-east-workload fleet-east-workload-01',
  ],
  ['flux', { kind: 'Kustomization', cluster: 'management' }, 'fleet'],
  ['flux', { kind: 'Kustomization', name: 'fleet-west-workload-01' }, 'fleet-west-workload-01'],
  ['flux', { kind: 'GitRepository' }, 'fleet'],
  ['argoCd', { kind: 'Application', cluster: 'west' }, 'fleet-west-cluster fleet-west-workload'],
  ['argoCd', { kind: 'AppProject' }, 'fleet'],
])('under %s, %j changes %s and nothing else', (tool, selector, names) => {
  const objects = fleetWith(tool, { ...selector, operations: label('a') })
    .render()
    .objects('management');
  const patched = objects.filter(({ metadata }) => metadata.labels?.shard === 'a');
  expect(patched.map(({ metadata }) => metadata.name).sort()).toEqual(names.split(' '));
  for (const { metadata } of patched) delete metadata.labels;
  expect(objects).toEqual(fleetWith(tool).render().objects('management'));
});

test('patches apply in order, and reach no object through a part that it shares with another', () => {
  const app = fleetWith(
    'flux',
    { kind: 'Kustomization', cluster: 'east', operations: [JsonPatch.replace('/spec/sourceRef/name', 'a')] },
    {
      kind: 'Kustomization',
      name: 'fleet-east-workload',
      operations: [JsonPatch.copy('/spec/sourceRef/name', '/spec/serviceAccountName')],
    },
  );
  const { find } = synth(app);
  expect(find('Kustomization', 'fleet-east-workload').spec.serviceAccountName).toBe('a');
  expect(find('Kustomization', 'fleet-west-workload').spec.sourceRef.name).toBe('fleet');
});

test.each<[Partial<DeliveryPatch>, string]>([
  [
    { kind: 'Application' },
    'patches[0] matches no object, for its kind Application. It could be GitRepository or Kustomization.',
  ],
  [{ cluster: 'easts' }, 'for its cluster easts. Did you mean east?'],
  [{ cluster: 'east', name: 'fleet-west-workload' }, 'for its name fleet-west-workload.'],
  [
    { operations: [JsonPatch.replace('/spec/suspend', true)] },
    'patches[0], on Kustomization fleet: the patch "replace /spec/suspend" cannot apply',
  ],
  [{ operations: [JsonPatch.replace('/metadata/name', 'a')] }, 'others refer to its kind, name and namespace'],
  [{ operations: [{ op: 'add' } as any] }, 'patches[0].operations[0] must be made by JsonPatch'],
])('the patch %j is refused', (patch, message) => {
  expect(() => fleetWith('flux', { kind: 'Kustomization', operations: label('a'), ...patch }).render()).toThrow(
    message,
  );
});

test.each([
  ['metadata.labels.shard', label('not a label')],
  ['spec.interval', [JsonPatch.replace('/spec/interval', 'hourly')]],
  [
    'spec.postBuild.substitute.password',
    [JsonPatch.add('/spec/postBuild', { substitute: { password: 'hunter2hunter2' } })],
  ],
])('a patched object is checked: %s', (field, operations) => {
  const app = fleetWith('flux', { kind: 'Kustomization', name: 'fleet', operations });
  const [finding] = app.render().findings;
  expect(finding).toMatchObject({ severity: 'error', field, origin: 'Delivery.flux() patches[0]' });
  expect(() => synth(app)).toThrow(finding.rule);
  Checks.of(app).suppress(finding.rule, 'It is meant.');
  synth(app);
  expect(Checks.runOnFiles([app.outdir]).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('a patch of a delivery that applies nothing is refused', () => {
  const app = newFleet();
  const patches = [{ kind: 'Application', operations: label('a') }];
  addCluster(app, 'east', { delivery: Delivery.argoCd({ repositoryUrl, patches }) });
  expect(() => app.render()).toThrow('this delivery has nothing to apply');
});

describe('a patch that loses the order', () => {
  const findings = (tool: 'flux' | 'argoCd', name: string, path: string, value: unknown) =>
    fleetWith(tool, {
      kind: tool === 'flux' ? 'Kustomization' : 'Application',
      name,
      operations: [JsonPatch.add(path, value)],
    })
      .render()
      .findings.filter(({ rule }) => rule === 'patch-drops-order');

  test("is an error for Flux's dependencies, unless it appends", () => {
    expect(findings('flux', 'fleet-east-cluster-01', '/spec/dependsOn', [{ name: 'infra' }])).toMatchObject([
      { severity: 'error', message: expect.stringContaining('no longer waits for fleet-east-cluster-00') },
    ]);
    expect(findings('flux', 'fleet-east-cluster-01', '/spec/dependsOn/-', { name: 'infra' })).toEqual([]);
    expect(findings('flux', 'fleet', '/spec/dependsOn', [{ name: 'infra' }])).toEqual([]);
  });

  test("is an error for Argo CD's wave, unless it adds one annotation", () => {
    expect(findings('argoCd', 'fleet-east-cluster', '/metadata/annotations', { team: 'a' })).toHaveLength(1);
    expect(findings('argoCd', 'fleet-east-cluster', '/metadata/annotations/team', 'a')).toEqual([]);
  });
});
