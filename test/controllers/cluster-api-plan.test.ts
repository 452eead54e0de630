// CLUSTER_API_CHANGES=150 runs at least that many changes, and SEED draws others. By default each kind runs once.
// CLUSTER_API_ONLY=c3,found runs just those clusters, and CLUSTER_API_REPORT=FILE gets a line of JSON for each change.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { load } from 'js-yaml';
import { Checks, NodeFile, Plan } from '../../src';
import { adoptInto } from '../../src/adopt';
import { accepted } from '../support/control-plane';
import { objectsIn, programFolder, runProgram } from '../support/examples';
import { newFleet, synth } from '../support/fleet';
import { edited } from '../support/plan';
import { scratchFile } from '../support/scratch';
import { describeUpstream } from '../support/upstream';
import { type ClusterApi, startClusterApi } from './support/cluster-api';
import { build, CHANGES, LAST_CHANGES, type Program, SETTINGS } from './support/cluster-changes';
import { JudgedCluster, WAYS } from './support/judged-change';
import { type Server, startServer } from './support/server';

const SEED = Number(process.env.SEED ?? 1);
const PATIENCE_MS = 3_600_000;
const HISTORIES_IN_ROUND = 2 * WAYS.length;
const CHANGES_IN_ROUND = Object.values(CHANGES).flat().length + HISTORIES_IN_ROUND;
const ROUNDS = Math.ceil(Number(process.env.CLUSTER_API_CHANGES ?? 1) / CHANGES_IN_ROUND);

const shuffled = (names: string[], seed: number) =>
  fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed, numRuns: 1, unbiased: true })[0];

/** A round deals every kind of change to one cluster for each API version and way to apply. */
const HISTORIES = Array.from({ length: ROUNDS * HISTORIES_IN_ROUND }, (_, index) => {
  const [round, seat] = [Math.floor(index / HISTORIES_IN_ROUND), index % HISTORIES_IN_ROUND];
  const kinds = shuffled(Object.keys(CHANGES), 1000 * SEED + round).filter(
    (__, at) => at % HISTORIES_IN_ROUND === seat,
  );
  const last = Object.keys(LAST_CHANGES)[(Math.floor(seat / 2) + seat + round) % Object.keys(LAST_CHANGES).length];
  // Half of a cluster's settings are there from the start, and so are removed.
  const settings = shuffled(
    kinds.filter((kind) => kind in SETTINGS),
    SEED + index,
  ).filter((__, at) => (at + round) % 2 === 0);
  const version = seat % 2 ? 'v1beta2' : 'v1beta1';
  const spares = (Math.floor(seat / 3) + round + SEED) % 2;
  return { name: `c${index}`, version, way: WAYS[Math.floor(seat / 2)], round, kinds, last, settings, spares };
});

function programOf(name: string, rest: Partial<Program> = {}): Program {
  return {
    name,
    v1beta2: false,
    minor: 32,
    patch: 1,
    workers: 1,
    spares: 1,
    props: {},
    kubeadm: {},
    pool: {},
    ...rest,
  };
}

function treeOf(program: Program): string {
  const app = newFleet();
  build(app, program);
  synth(app);
  return app.outdir;
}

function report(line: object): void {
  if (process.env.CLUSTER_API_REPORT) appendFileSync(process.env.CLUSTER_API_REPORT, `${JSON.stringify(line)}\n`);
}

describeUpstream('the plan and Cluster API', () => {
  let server: Server;
  let api: ClusterApi;
  beforeAll(async () => {
    server = await startServer();
    api = await startClusterApi(server);
  }, 900_000);

  // A history mostly waits for the controllers' timers, so all run side by side.
  const sideBySide = (runs: (() => Promise<string[]>)[]) =>
    Promise.all(runs.map((run) => run().catch((error) => [String(error.stack)])));

  async function runHistory({ name, version, way, round, kinds, last, settings, spares }: (typeof HISTORIES)[0]) {
    const cluster = { name, namespace: name };
    const judged = new JudgedCluster(server, api, cluster, way);
    let program = programOf(name, { v1beta2: version === 'v1beta2', spares });
    for (const setting of settings) SETTINGS[setting](program);
    let tree = treeOf(program);
    if (way === 'apply.sh' && round % 2 === 0) await judged.create(objectsIn(tree), 'kubectl-create');
    expect(await judged.apply(tree)).toEqual([]);
    await api.ready(cluster, 600_000);

    const faults: string[] = [];
    const steps = [
      ...kinds.flatMap((kind) => CHANGES[kind].map((step) => ({ kind, step }))),
      { kind: last, step: LAST_CHANGES[last] },
    ];
    for (const { kind, step } of steps) {
      const next = {
        ...program,
        props: { ...program.props },
        kubeadm: { ...program.kubeadm },
        pool: { ...program.pool },
      };
      step(next);
      const nextTree = treeOf(next);
      const result = await judged.change(tree, nextTree).catch((error) => {
        throw new Error(`${name}, ${way}, ${kind}: ${error.message}`);
      });
      report({ name, way, version: next.v1beta2 ? 'v1beta2' : 'v1beta1', kind, ...result });
      faults.push(...result.disagreements.map((each) => `${name}, ${way}, ${kind}: ${each}`));
      if (result.refused.length === 0) [program, tree] = [next, nextTree];
    }
    await api.pause(cluster);
    return faults;
  }

  /** As the vendor's tool writes a cluster: templates without a hash, empty sections, and a plain create. */
  async function runAdoption() {
    const cluster = { name: 'found', namespace: 'found' };
    const judged = new JudgedCluster(server, api, cluster, 'apply.sh');
    const props = {
      'controlPlane.schedulerArgs': { 'kube-api-burst': '150', 'kube-api-qps': '75' },
      'controlPlane.certificateNames': ['old.example.com'],
      'pool.kubeletArgs': { 'max-pods': '111' },
    };
    const unhashed = JSON.stringify(objectsIn(treeOf(programOf('found', { props })))).replace(/-[0-9a-f]{8}"/g, '"');
    const bundle = edited(JSON.parse(unhashed), 'KubeadmControlPlane', ({ spec }) => {
      Object.assign(spec.kubeadmConfigSpec.clusterConfiguration, { dns: {}, networking: {} });
      spec.machineTemplate.metadata = {};
    });
    await judged.create(bundle, 'vendor');
    await api.ready(cluster, 600_000);

    const kinds = 'clusters kubeadmcontrolplanes machinedeployments kubeadmconfigtemplates'.split(' ');
    const groups = ['', 'controlplane.', '', 'bootstrap.'];
    const resources = [
      ...kinds.map((kind, at) => `${kind}.v1beta1.${groups[at]}cluster.x-k8s.io`),
      'preprovisionedclusters,preprovisionedmachinetemplates,preprovisionedinventories',
    ];
    const dump = async () =>
      scratchFile(
        'live.yaml',
        (await judged.sh(`kubectl get -n found -o yaml --show-managed-fields ${resources}`)).stdout,
      );
    const folder = programFolder();
    const live = await dump();
    adoptInto(folder, [live], { overwrite: true });

    const main = join(folder, 'main.ts');
    const faults: string[] = [];
    for (const [kind, from, to, replaced] of [
      ['takeover', /^/, '', []],
      ['a flag that the creator owns', /'kube-api-qps': '75',?/, '', ['control-plane']],
      ['the last certificate name', /certificateNames: \[.*?\],?/, '', ['control-plane']],
      ['a pinned template', /'111'/, "'112'", ['general']],
    ] as const) {
      expect(readFileSync(main, 'utf8')).toMatch(from);
      writeFileSync(main, readFileSync(main, 'utf8').replace(from, to));
      runProgram(folder);
      const older = await dump();
      const result = await judged.change(older, join(folder, 'dist'));
      report({ name: 'found', way: 'apply.sh', version: 'v1beta1', kind, ...result });
      expect({ kind, replaced: result.replaced }).toEqual({ kind, replaced });
      faults.push(...result.disagreements.map((each) => `adopted, ${kind}: ${each}`));
    }
    expect(Plan.between(await dump(), join(folder, 'dist')).changes).toEqual([]);
    await api.pause(cluster);
    return faults;
  }

  test(
    'agree on what is refused and on which machines are replaced',
    async () => {
      const only = process.env.CLUSTER_API_ONLY?.split(',');
      const runs = [
        ...HISTORIES.map((history) => ({ name: history.name, run: () => runHistory(history) })),
        { name: 'found', run: runAdoption },
      ].filter(({ name }) => only?.includes(name) ?? true);
      expect((await sideBySide(runs.map(({ run }) => run))).flat()).toEqual([]);
    },
    PATIENCE_MS,
  );

  test(
    'a host file is in the bootstrap data as it was written, but for line ends and the final newline',
    async () => {
      const texts = ['\x1b[31ma\n', 'a\fb\u2028c\n', '  a\n  b\n', '  a\nb\n', '  \na\n', '\n\n\ta é\n  b\n', 'a\r\nb'];
      const props = { 'controlPlane.files': texts.map((text, at) => NodeFile.fromText(`/etc/text-${at}`, text)) };
      const app = newFleet();
      build(app, programOf('files', { props }));
      Checks.of(app).suppress('windows-line-ends', 'One file is to have them.');
      expect(await api.apply(synth(app).objects())).toEqual([]);
      const cluster = { name: 'files', namespace: 'files' };
      const name = await server.waitFor('bootstrap data', async () =>
        (await api.machines(cluster)).map(({ spec }) => spec.bootstrap.dataSecretName).find(Boolean),
      );
      await api.pause(cluster);
      const { data } = accepted(
        await server.get({ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: 'files' } }),
      );
      const arrived = (load(Buffer.from(data.value, 'base64').toString()) as any).write_files
        .filter(({ path }: any) => path?.startsWith('/etc/text-'))
        .map(({ content, encoding }: any) => (encoding ? Buffer.from(content, encoding).toString() : content));
      expect(arrived).toEqual([...texts.slice(0, -1), 'a\nb\n']);
    },
    PATIENCE_MS,
  );
});
