// Each procedure of the manual, as syntheses into one folder with no allowance.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClusterApiVersion, OlmRelease, Plan } from '../../src';
import { readRecord } from '../../src/trees/record';
import { filesIn, programFolder, runProgram } from '../support/examples';
import { DELIVERIES, History } from '../support/history';
import { bundleOf } from '../support/operators';
import { bundleFile, cluster } from '../support/plan';
import { runCli } from '../support/shipped-cli';
import { type Site, SITE, siteProgram } from '../support/site-program';
import { hosts } from '../support/stack';

const four = hosts(21, 22, 23, 24);
const gpus = hosts(41, 42);
const masters = (...lastBytes: number[]) => ({ controlPlane: { hosts: hosts(...lastBytes) } });
const [v1, v2, v3] = ['1.0.0', '1.1.0', '1.2.0'].map((version) =>
  bundleOf({ version, rules: [{ apiGroups: ['example.com'], resources: [`v${version[2]}s`], verbs: ['list'] }] }),
);

/** The first item of each is where it starts from. */
const PROCEDURES: Record<string, Site[]> = {
  'operations: add workers, a spare, a pool and a cluster': [
    { lab: undefined },
    { general: { hosts: hosts(21, 22, 23, 24, 25, 26) } },
    { general: { hosts: hosts(21, 22, 23, 24, 25, 26, 27), spares: 1 } },
    { lab: {} },
    { batch: { hosts: hosts(51) } },
  ],
  'operations: shrink a pool': [
    {},
    { general: { hosts: four, spares: 2 } },
    { general: { hosts: hosts(21, 22, 23), spares: 1 } },
    { general: { hosts: hosts(21, 22) } },
  ],
  'operations: empty a pool': [{}, { general: { hosts: four, replicas: 0 } }],
  'operations: grow the control plane': [
    { prod: masters(11) },
    { prod: masters(11, 12, 13) },
    { prod: { controlPlane: { hosts: hosts(11, 12, 13, 14, 15), replicas: 5 } } },
  ],
  'operations: remove one host, and then give it to another pool': [
    {},
    { general: { hosts: four, spares: 1 } },
    { general: { hosts: hosts(21, 23, 24) } },
    { gpu: { hosts: hosts(22, 41, 42) } },
  ],
  'operations: remove one host of a pool with replicas, down to its last machine': [
    { gpu: { hosts: gpus, replicas: 2 } },
    { gpu: { hosts: gpus, replicas: 1 } },
    { gpu: { hosts: hosts(42), replicas: 1 } },
    { gpu: { hosts: hosts(42), replicas: 0 } },
  ],
  'operations: replace a dead host': [{}, { general: { hosts: hosts(21, 25, 23, 24) } }, { prod: masters(11, 14, 13) }],
  'operations: upgrade Kubernetes': [
    { prod: { kubernetesVersion: '1.33.5' } },
    { cni: 'calico/node:4' },
    { prod: { kubernetesVersion: '1.34.3', workerKubernetesVersion: '1.33.5' } },
    { gpu: { hosts: gpus, kubernetesVersion: '1.34.3' } },
    { prod: { kubernetesVersion: '1.34.3' }, gpu: { hosts: gpus } },
  ],
  'operations: replace machines, and pause': [
    {},
    { gpu: { hosts: gpus, rolloutAfter: '2026-01-01T00:00:00Z' } },
    { prod: { paused: true } },
    { prod: {} },
  ],
  'operations: move to v1beta2': [{}, { prod: { clusterApiVersion: ClusterApiVersion.V1BETA2 } }],
  'removal: a pool, whose hosts then go to another': [
    {},
    { gpu: { hosts: gpus, replicas: 0 } },
    { gpu: { hosts: gpus, replicas: 0, allowPrune: true } },
    { gpu: undefined },
    { batch: { hosts: gpus } },
  ],
  'removal: an operator': [
    { operator: { bundle: v1 }, widget: 'guarded' },
    { widget: 'freed' },
    { widget: undefined, operator: { bundle: v1, allowPrune: true } },
    { operator: undefined },
  ],
  'removal: a cluster, whose hosts then go to another': [
    { operator: { bundle: v1 }, widget: 'guarded' },
    { prod: { allowPrune: true } },
    { prod: undefined },
    { batch: { hosts: hosts(11, 21, 41) } },
  ],
  'removal: the last cluster': [{ lab: undefined }, { prod: { allowPrune: true } }, { prod: undefined }],
  'removal: a cluster that manages itself': [
    { prod: { selfManaged: true } },
    { prod: { selfManaged: true, allowPrune: true } },
    { prod: undefined },
  ],
  'operators: upgrade': [
    { operator: { bundle: v1 } },
    { operator: { bundle: v2, upgradesFrom: [v1] } },
    { operator: { bundle: v2 } },
  ],
  'operators: take several edges in one change': [
    { operator: { bundle: v1 } },
    { operator: { bundle: v3, version: '1.1.0 || 1.2.0', upgradesFrom: [v1, v2] } },
    { operator: { bundle: v3 } },
  ],
  'operators: follow an upgrade of OLM that renames the roles': [
    { prod: { olm: OlmRelease.upstream('1.2.0') }, operator: { bundle: v1 } },
    { prod: { olm: OlmRelease.upstream('1.3.0') } },
  ],
};

describe.each(DELIVERIES)('under %s', (_, delivery) => {
  test.each(Object.entries(PROCEDURES))('%s', (_, [start, ...steps]) => {
    const history = new History(siteProgram, { ...SITE, ...start }, delivery);
    for (const step of steps) expect(history.write(step).printed).not.toMatch(/: 0 written, \d+ unchanged, 0 removed/);
    expect(filesIn(history.outdir)).toEqual(filesIn(history.fresh()));
  });
});

test('adoption: synthesize, add a host, and make the first edit that renames a template', () => {
  const folder = programFolder();
  const live = bundleFile(cluster());
  expect(runCli(['adopt', live, '--out', folder]).status).toBe(0);
  const [main, dist] = [join(folder, 'main.ts'), join(folder, 'dist')];
  const edit = (from: string | RegExp, to: string) => {
    const source = readFileSync(main, 'utf8');
    expect(source).toMatch(from);
    writeFileSync(main, source.replace(from, to));
    expect(runProgram(folder)).toMatch(/dist: [1-9]\d* written/);
  };
  runProgram(folder);
  expect(Plan.between(live, dist).changes).toEqual([]);
  edit("'192.0.2.23'", "'192.0.2.23', '192.0.2.24'");
  edit(/addWorkerPool\('general', \{/, "$& kubeletArgs: { v: '2' },");
  expect(Plan.between(live, dist).changes.map(({ replacesMachines }) => replacesMachines)).toContain(true);
  expect(readRecord(dist)?.reserved).toEqual([]);
});
