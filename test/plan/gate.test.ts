import { readFileSync } from 'node:fs';
import { riskReference } from '../../projenrc/risk-reference';
import { Impact, Plan, type PlannedChange } from '../../src';
import { objectionsOf } from '../../src/plan/gate';
import { bundleFile, cluster } from '../support/plan';

const change: PlannedChange = {
  impact: Impact.DESTRUCTIVE,
  risks: [{ id: 'stalled-rollout', message: 'It stalls.' }],
  replacesMachines: true,
  object: { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'MachineDeployment', name: 'prod-gpu' },
  fields: [],
  edits: [],
  hosts: ['192.0.2.41', '2001:db8::1'],
  message: '',
  target: 'management',
  cluster: 'prod',
  pool: 'gpu',
};
const failOn = [Impact.DESTRUCTIVE, Impact.ROLLOUT, Impact.RISK];
const stopped = (allow: string[], rest = {}) =>
  objectionsOf([{ ...change, ...rest }], { failOn, allow }).map((line) => line.split(':')[0]);

test.each([
  [[], ['destructive', 'rollout', 'risk']],
  [['*'], []],
  [['prod/gpu'], []],
  [['destructive:prod'], ['rollout', 'risk']],
  [['risk:prod/gpu', 'rollout:*'], ['destructive']],
  [['prod/gpu/192.0.2.41'], ['destructive', 'rollout', 'risk']],
  [
    ['prod/gpu/192.0.2.41', 'destructive:prod/gpu/2001:DB8:0::1'],
    ['rollout', 'risk'],
  ],
  [
    ['prod/cpu/192.0.2.41', 'prod/cpu/2001:db8::1'],
    ['destructive', 'rollout', 'risk'],
  ],
])('with %j allowed, a destructive rollout with a risk is stopped for %j', (allow, impacts) => {
  expect(stopped(allow)).toEqual(impacts);
});

test('an allowance for a host does not cover a change that names none', () => {
  expect(stopped(['prod/gpu/192.0.2.41'], { hosts: [] })).toHaveLength(3);
});

test('an objection to a risk names it, and a destructive rollout counts towards the cap', () => {
  expect(objectionsOf([change], { failOn: [Impact.RISK], maxRollingClusters: 0 })).toEqual([
    'risk:prod/gpu is not allowed (MachineDeployment prod-gpu: stalled-rollout).',
    '1 cluster would roll at once, and the limit is 0: prod.',
  ]);
});

test('/dev/null as the old side says that nothing was there', () => {
  const { changes } = Plan.between('/dev/null', bundleFile(cluster()));
  expect(changes).toMatchObject([{ impact: 'safe', risks: [], object: { kind: 'Cluster' } }]);
});

test("the manual's list of risks is the generated one", () => {
  expect(readFileSync('docs/risks.md', 'utf8')).toBe(riskReference());
});
