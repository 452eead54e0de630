import { dump, load } from 'js-yaml';
import { appendFileSync, rmSync } from 'node:fs';
import type { Component } from '../../../src/kubernetes/settings';
import { programOf } from '../../../src/views/clusters';
import { type BootNode, withNode } from '../../support/boot';
import { findingsOf, set, soundBundle } from '../../support/bundle';
import { type Mutation, mutations } from './mutations';

// SETTING_MUTATIONS=400 is the full run. MUTATION_LOG names a file that gets each verdict.
const MINORS = [30, 34];
const COUNT = Number(process.env.SETTING_MUTATIONS ?? 60);
const SEED = Number(process.env.MUTATION_SEED ?? 1);
const LISTS = ['feature-gates', 'runtime-config'];

interface Judged extends Mutation {
  readonly ours: 'error' | 'warning' | 'nothing';
}

interface Verdict extends Judged {
  readonly minor: number;
  /** A program stalls when it neither exits nor gets ready. */
  readonly real: 'stops' | 'starts' | 'stalls';
  readonly log?: string;
}

function bundleOf(minor: number) {
  const bundle = soundBundle();
  bundle.controlPlane.spec.version = bundle.pool.spec.template.spec.version = `v1.${minor}.0`;
  return bundle;
}

function ours(minor: number, { component, flags, files = {} }: Mutation): Verdict['ours'] {
  const bundle = bundleOf(minor);
  const program = programOf({ isControlPlane: true, spec: bundle.kubeadm }, component)!;
  const own = [...program.flags.values()].filter(({ field }) => field).map(({ name, value }) => [name, value]);
  set(bundle.kubeadm, program.field, { ...Object.fromEntries(own), ...flags });
  bundle.kubeadm.files.push(...Object.entries(files).map(([path, content]) => ({ path, content })));
  // The key in the sample encryption file says nothing of whether a program starts.
  const found = findingsOf(bundle).filter(({ rule }) => rule !== 'plain-text-secret');
  return found.some(({ severity }) => severity === 'error') ? 'error' : found.length > 0 ? 'warning' : 'nothing';
}

/** Starts the program as kubeadm set it up, with the mutation's flags in the place of kubeadm's. */
async function real(
  node: BootNode,
  { component, flags, files = {} }: Mutation,
): Promise<Pick<Verdict, 'real' | 'log'>> {
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  if (component === 'kubelet') {
    const log = await node.kubeletLog(...args);
    return /validate service connection/.test(log) ? { real: 'starts' } : { real: 'stops', log };
  }
  const path = `/etc/kubernetes/manifests/${component}.yaml`;
  const manifest = node.read(path);
  const pod = load(manifest) as any;
  const [container] = pod.spec.containers;
  container.command = [...container.command.filter((arg: string) => !(arg.slice(2).split('=')[0] in flags)), ...args];
  node.host.write(path, dump(pod));
  for (const [file, content] of Object.entries(files)) node.host.write(file, content);
  const refusal = await node.start(component);
  node.host.write(path, manifest);
  for (const file of Object.keys(files)) rmSync(node.host.path(file));
  return refusal
    ? { real: /Waited \d+ s/.test(refusal.log) ? 'stalls' : 'stops', log: refusal.log }
    : { real: 'starts' };
}

function merged(batch: readonly Mutation[]): Mutation {
  const flags: Record<string, string> = {};
  for (const [name, value] of batch.flatMap((each) => Object.entries(each.flags))) {
    flags[name] = flags[name] && LISTS.includes(name) ? `${flags[name]},${value}` : value;
  }
  return { ...batch[0], flags, files: Object.assign({}, ...batch.map(({ files }) => files)) };
}

/** What a mutation sets. Two that set the same thing cannot share a start. */
function keysOf({ flags }: Mutation): string[] {
  return Object.entries(flags).map(([name, value]) =>
    LISTS.includes(name) && value.includes('=') ? value.split('=')[0] : name.replaceAll('_', '-'),
  );
}

/** A start costs seconds and a refusal next to nothing. So those that we pass start together, split where that fails. */
async function judge(node: BootNode, minor: number, all: readonly Judged[], record: (verdict: Verdict) => void) {
  const batches: Mutation[][] = [];
  for (const each of all) {
    if (each.ours !== 'nothing') {
      record({ ...each, minor, ...(await real(node, each)) });
      continue;
    }
    const fits = (batch: Mutation[]) => !batch.flatMap(keysOf).some((key) => keysOf(each).includes(key));
    (batches.find(fits) ?? batches[batches.push([]) - 1]).push(each);
  }
  const split = async (batch: Mutation[]): Promise<void> => {
    if (batch.length === 0) return;
    // Where we refuse the combination, there is no need to try it.
    const isSound = batch.length === 1 || ours(minor, merged(batch)) === 'nothing';
    const outcome = isSound ? await real(node, merged(batch)) : undefined;
    if (outcome && (outcome.real !== 'stops' || batch.length === 1)) {
      return batch.forEach((each) => record({ ...each, minor, ours: 'nothing', ...outcome }));
    }
    const named = batch.find((each) =>
      keysOf(each).some((key) => key.length > 4 && outcome?.log?.slice(-600).includes(key)),
    );
    const first = named ? [named] : batch.slice(0, batch.length >> 1);
    await split(first);
    await split(batch.filter((each) => !first.includes(each)));
  };
  for (const batch of batches) await split(batch);
}

/** The programs that can be mutated on one node, and those that must run for them. */
const NODES: { mutated: Component[]; running: ('etcd' | 'kube-apiserver')[]; reported?: boolean }[] = [
  { mutated: ['etcd', 'kubelet'], running: [] },
  { mutated: ['kube-apiserver'], running: ['etcd'], reported: true },
  { mutated: ['kube-apiserver'], running: ['etcd'], reported: false },
  { mutated: ['kube-controller-manager', 'kube-scheduler'], running: ['etcd', 'kube-apiserver'] },
];

test('we report what stops a real program, and give no error for what starts', async () => {
  const verdicts: Verdict[] = [];
  const record = (verdict: Verdict) => {
    verdicts.push({ ...verdict, log: verdict.log?.slice(-400) });
    if (process.env.MUTATION_LOG) appendFileSync(process.env.MUTATION_LOG, `${JSON.stringify(verdict)}\n`);
  };
  const runs = MINORS.flatMap((minor) => {
    const all = mutations(minor, Math.ceil(COUNT / MINORS.length), SEED).map((each) => ({
      ...each,
      ours: ours(minor, each),
    }));
    return NODES.map(({ mutated, running, reported }) =>
      withNode(`1.${minor}`, async (node) => {
        expect(await node.render(bundleOf(minor).all)).toBeUndefined();
        for (const program of running) expect(await node.start(program)).toBeUndefined();
        const own = mutated.map((component) =>
          all.filter((each) => each.component === component && reported !== (each.ours === 'nothing')),
        );
        await Promise.all(own.map((each) => judge(node, minor, each, record)));
      }),
    );
  });
  await Promise.all(runs);

  const stopped = verdicts.filter((each) => each.real === 'stops');
  const missed = stopped.filter((each) => each.ours === 'nothing');
  const started = verdicts.filter((each) => each.real === 'starts');
  console.log(`Of ${verdicts.length}, ${started.length} start and ${stopped.length} stop. We miss ${missed.length}.`);
  expect(started.filter((each) => each.ours === 'error')).toEqual([]);
  expect(missed.length > stopped.length * 0.05 ? missed : []).toEqual([]);
  expect(Math.min(started.length, stopped.length)).toBeGreaterThan(COUNT / 5);
}, 3_600_000);
