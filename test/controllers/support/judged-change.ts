// Applies a change to a running cluster, and compares what Cluster API does with what the plan said.
import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { compare } from '../../../src/plan/compare';
import type { RiskId } from '../../../src/plan/risks';
import { loadManifests } from '../../../src/trees/load';
import { accepted } from '../../support/control-plane';
import { objectsIn } from '../../support/examples';
import { bundleFile } from '../../support/plan';
import type { ClusterApi, ClusterName } from './cluster-api';
import type { Server } from './server';

/** `server-side` is what Flux and Argo CD do. */
export const WAYS = ['apply.sh', 'server-side', 'client-side'] as const;
export type Way = (typeof WAYS)[number];

/** The risks with which a `rollout` or a `rejected` need not come true. */
const MAY: readonly string[] = ['waiting-edits', 'first-machine', 'cluster-api-release'];

export interface Judged {
  /** The kinds that the server refused. */
  readonly refused: string[];
  /** The plan, as `rollout general lost-workers`. */
  readonly said: string[];
  readonly replaced: string[];
  /** Where the plan said "may", and its impact did not come true. */
  readonly excused: string[];
  readonly disagreements: string[];
}

const poolOf = ({ metadata }: any) =>
  'cluster.x-k8s.io/control-plane' in metadata.labels ? 'control-plane' : 'general';

export class JudgedCluster {
  constructor(
    private readonly server: Server,
    private readonly api: ClusterApi,
    private readonly cluster: ClusterName,
    private readonly way: Way,
  ) {}

  /** Runs a shell command with kubectl at hand, and again while a busy webhook does not answer. */
  sh(command: string): Promise<{ ok: boolean; stdout: string; stderr: string }> {
    const { kubeconfig, folder } = this.server;
    const PATH = `${dirname(this.server.binary('kubectl'))}:${process.env.PATH}`;
    const env = { PATH, KUBECONFIG: kubeconfig, HOME: folder, WAIT: 'no' };
    return this.server.waitFor(
      command,
      () =>
        new Promise((resolve) =>
          execFile('sh', ['-c', command], { env }, (error, stdout, stderr) =>
            resolve(!(error && /deadline exceeded|timeout/i.test(stderr)) && { ok: !error, stdout, stderr }),
          ),
        ),
    );
  }

  /** Creates objects as another tool would, which then owns their fields. */
  async create(objects: readonly any[], fieldManager: string): Promise<void> {
    const namespacesFirst = [...objects].sort(
      (a, b) => Number(b.kind === 'Namespace') - Number(a.kind === 'Namespace'),
    );
    for (const object of namespacesFirst) {
      await this.server.waitFor(`${object.kind} to be created`, async () => {
        const reply = await this.server.create(object, { fieldManager });
        // A request that timed out can have created it.
        return reply.status === 409 || (reply.status < 500 && accepted(reply));
      });
    }
  }

  /** Applies a kubectl tree, and returns the kinds that are refused. */
  async apply(tree: string): Promise<string[]> {
    const objects = objectsIn(tree);
    if (this.way === 'server-side') return (await this.api.apply(objects)).map(({ object }) => object.kind);
    const { ok, stderr } = await this.sh(
      this.way === 'apply.sh'
        ? `sh ${join(tree, 'management', 'apply.sh')} --context test`
        : `kubectl apply --validate=false -f ${bundleFile(objects)}`,
    );
    if (ok) return [];
    const kinds = [...stderr.matchAll(/([A-Z]\w+)[\w.-]* "[\w-]+" is invalid/g)].map(([, kind]) => kind);
    if (kinds.length === 0) throw new Error(stderr);
    return [...new Set(kinds)];
  }

  /** The cluster must be ready before. It is ready afterwards, unless the plan says that it cannot be. */
  async change(older: string, newer: string): Promise<Judged> {
    const { server, api, cluster } = this;
    const read = (tree: string) =>
      loadManifests([this.way === 'apply.sh' ? tree : bundleFile(objectsIn(tree))]).manifests;
    const { entries } = compare(read(older), read(newer));
    const risks = entries.flatMap(({ change }) => change.risks);
    const says = (id: RiskId) => risks.find((each) => each.id === id);
    const before = await api.machines(cluster);
    const gone = () => server.deletions().flatMap(({ uid }) => before.filter(({ metadata }) => metadata.uid === uid));

    let refused = await this.apply(newer);
    const remedy = /kubectl patch .*/.exec(says('refused-removal')?.message ?? '')?.[0];
    const excused = [];
    if (refused.length > 0 && remedy) {
      expect(await this.sh(remedy)).toMatchObject({ ok: true });
      refused = await this.apply(newer);
      excused.push('refused-removal');
    }

    const outdated = (await api.outdated(cluster)).map(poolOf);
    const [, pool] = await api.pools(cluster);
    const isOnDelete = pool.spec.rollout.strategy.type === 'OnDelete';
    const isOrphaning = entries.some(
      ({ change }) => change.impact === 'destructive' && change.object.kind === pool.kind,
    );
    if (isOrphaning) {
      await server.waitFor(
        'machines beside the lost ones',
        async () => (await api.machines(cluster)).length > before.length,
      );
    } else if (says('stalled-rollout')) {
      const isHeld = async () => /preflight check failed/.test(JSON.stringify((await api.pools(cluster))[1].status));
      await server.waitFor('the preflight checks to hold the pool', isHeld, 300_000);
    } else if (!isOnDelete) await api.ready(cluster, 600_000);

    const deleted = gone().map(poolOf);
    const surplus = Math.max(0, before.length - 1 - pool.spec.replicas);
    const replaced = ['control-plane', 'general'].filter(
      (name) =>
        deleted.filter((each) => each === name).length > (name === 'general' ? surplus : 0) ||
        (!!says('stalled-rollout') && outdated.includes(name)),
    );

    const disagreements: string[] = [];
    for (const [impact, happened] of [
      ['rejected', refused],
      ['rollout', replaced],
    ] as const) {
      const planned = entries.filter(({ change }) =>
        impact === 'rollout' ? change.replacesMachines : change.impact === impact,
      );
      const subjectOf = ({ change }: (typeof entries)[0]) => (impact === 'rejected' ? change.object.kind : change.pool);
      for (const subject of happened) {
        if (!planned.some((entry) => subjectOf(entry) === subject)) disagreements.push(`no ${impact} for ${subject}`);
      }
      for (const entry of planned.filter((each) => !happened.includes(subjectOf(each) ?? ''))) {
        const doubt = entry.change.risks.find(({ id }) => MAY.includes(id))?.id;
        const excuse =
          doubt ??
          (/once that time has passed|if there is one|as soon as/.test(entry.summary) && 'the age of machines');
        if (excuse) excused.push(excuse);
        else disagreements.push(`a false ${impact} for ${subjectOf(entry)}`);
      }
    }
    const isUpgrade = entries.some(({ change }) => change.fields.includes('spec.template.spec.version'));
    if (isUpgrade && deleted[0] === 'general' && !says('lost-workers')) {
      disagreements.push(`machines went in the order ${deleted}`);
    }
    // The stand-in's machines come up at once, so on a busy server the control plane can be done before the pool starts.
    if (isUpgrade && deleted[0] !== 'general' && says('lost-workers')) excused.push('lost-workers');
    const said = entries.map(({ change }) =>
      [change.impact, change.pool ?? change.object.kind, ...new Set(change.risks.map(({ id }) => id))].join(' '),
    );
    return { refused, said, replaced, excused, disagreements };
  }
}
