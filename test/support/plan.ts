import type { FleetApp, IDelivery, PreprovisionedClusterStackProps, WorkerPoolOptions } from '../../src';
import { Manifest } from '../../src/manifests/manifest';
import { ManifestSet } from '../../src/manifests/manifest-set';
import { compare } from '../../src/plan/compare';
import { flux, newFleet, synth } from './fleet';
import { scratchFile } from './scratch';
import { hosts, newStack, objectsOf } from './stack';

/** The objects of `prod`, with the pool `general` on three hosts, one of them spare. */
export function cluster(
  props: Partial<PreprovisionedClusterStackProps> = {},
  general: Partial<WorkerPoolOptions> = {},
  others: Record<string, WorkerPoolOptions> = {},
): any[] {
  const stack = newStack(props);
  stack.addWorkerPool('general', { hosts: hosts(21, 22, 23), spares: 1, ...general });
  for (const [name, options] of Object.entries(others)) stack.addWorkerPool(name, options);
  return copyOf(objectsOf(stack));
}

export function copyOf<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** A copy of some objects in which the last one of a kind is edited. */
export function edited(objects: readonly any[], kind: string, edit: (object: any) => unknown): any[] {
  const copy = copyOf([...objects]);
  edit(copy.filter((object) => object.kind === kind).at(-1));
  return copy;
}

export function manifestsOf(objects: readonly any[]): ManifestSet {
  const source = { target: { name: 'management' }, originOf: () => 'test' };
  return ManifestSet._from(objects.map((json) => Manifest._from({ ...source, json })));
}

export function changesBetween(before: readonly any[], after: readonly any[], machines?: readonly any[]) {
  const options = { machines: machines && manifestsOf(machines) };
  return compare(manifestsOf(before), manifestsOf(after), options).entries.map(({ change }) => change);
}

/** Each change as `rollout general lost-workers`: its impact, its pool or kind, and the ids of its risks. */
export function verdicts(before: readonly any[], after: readonly any[]): string[] {
  return compare(manifestsOf(before), manifestsOf(after)).entries.map(({ change }) =>
    [change.impact, change.pool ?? change.object.kind, ...new Set(change.risks.map(({ id }) => id))].join(' '),
  );
}

/** Each change as `rollout MachineDeployment prod-general`. */
export function headlines(changes: readonly { impact: string; object: { kind: string; name: string } }[]): string[] {
  return changes.map(({ impact, object }) => `${impact} ${object.kind} ${object.name}`);
}

export function addresses(...lastBytes: number[]): string[] {
  return hosts(...lastBytes).addresses;
}

/** A Machine of `prod` as a dump has it. A higher last byte makes an older one. */
export function machine(pool: string, lastByte: number, status: object = {}): any {
  const role =
    pool === 'control-plane'
      ? { 'cluster.x-k8s.io/control-plane': '' }
      : { 'cluster.x-k8s.io/deployment-name': `prod-${pool}` };
  return {
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    kind: 'Machine',
    metadata: {
      name: `prod-${pool}-${lastByte}`,
      namespace: 'default',
      creationTimestamp: `${2100 - lastByte}-01-01T00:00:00Z`,
      labels: { 'cluster.x-k8s.io/cluster-name': 'prod', ...role },
    },
    spec: { clusterName: 'prod', providerID: `preprovisioned:////192.0.2.${lastByte}` },
    status,
  };
}

/** A file that holds some objects as a List. */
export function bundleFile(objects: readonly object[]): string {
  return scratchFile('bundle.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }));
}

/** The folder that a program writes. */
export function treeOf(program: (app: FleetApp) => unknown, delivery: IDelivery = flux()): string {
  const app = newFleet(delivery);
  program(app);
  synth(app);
  return app.outdir;
}
