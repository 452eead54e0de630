import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { accepted } from '../../support/control-plane';
import { upstream } from '../../support/upstream';
import { goProgram } from './go-programs';
import { schemalessCrd } from './readiness';
import type { Server } from './server';
import { condition, conditionOf, standIn, written } from './stand-in';

const SOURCES = ['gitrepositories', 'ocirepositories', 'buckets'];
const KUSTOMIZATION = { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' };
const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';

/** How long failing Kustomizations must stay as they are, though retried, before `settle` gives them up. */
const QUIET_MS = 3000;

export interface KustomizationState {
  readonly name: string;
  readonly namespace: string;
  /** Whether it has applied the newest commit, and found it healthy. */
  readonly ready: boolean;
  readonly reason?: string;
  readonly message?: string;
}

/** Starts kustomize-controller and a stand-in for source-controller. `flags` replaces the short wait for dependencies. */
export async function startFlux(server: Server, flags: readonly string[] = ['--requeue-dependency=2s']): Promise<Flux> {
  await server.installCrds([upstream('gitops', 'flux'), schemalessCrd('source.toolkit.fluxcd.io', 'Bucket', ['v1'])]);
  accepted(await server.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'flux-system' } }));
  const archives = new Map<string, Buffer>();
  const url = await server.serve(createServer((request, response) => response.end(archives.get(request.url ?? ''))));
  const flux = new Flux(server, url, archives);
  flux.startShard(flags);
  return flux;
}

export class Flux {
  private readonly goneSources = new Set<string>();
  private artifact?: { revision: string; [field: string]: string };

  constructor(
    private readonly server: Server,
    private readonly url: string,
    private readonly archives: Map<string, Buffer>,
  ) {
    const keyOf = ({ metadata }: any) => `${metadata.namespace}/${metadata.name}`;
    for (const plural of SOURCES) {
      standIn(
        server,
        [pathOf(plural)],
        (source) => (this.goneSources.delete(keyOf(source)), this.publish(source)),
        async (source) => this.goneSources.add(keyOf(source)),
      );
    }
  }

  /** Starts one more kustomize-controller. */
  startShard(flags: readonly string[]): void {
    this.server.startProgram(goProgram('kustomize-controller'), ['--metrics-addr=0', '--health-addr=0', ...flags]);
  }

  /** Makes a folder the newest commit of every source, present or future. The folder is the top of the repository. */
  async commit(folder: string): Promise<string> {
    const options = { encoding: 'buffer', maxBuffer: 2 ** 28 } as const;
    const { stdout: archive } = await promisify(execFile)('tar', ['-czf', '-', '-C', folder, '.'], options);
    const id = createHash('sha1').update(randomUUID()).digest('hex');
    const path = `/${id}.tar.gz`;
    this.archives.set(path, archive);
    const digest = `sha256:${createHash('sha256').update(archive).digest('hex')}`;
    const revision = `main@sha1:${id}`;
    this.artifact = { url: this.url + path, path, digest, revision, lastUpdateTime: new Date().toISOString() };
    for (const plural of SOURCES) {
      const { items } = accepted(await this.server.raw('GET', pathOf(plural)));
      await Promise.all(items.map((source: any) => this.publish(source)));
    }
    return revision;
  }

  /** Hands a cluster's folder to Flux, such as `dist/management`, with the command that a tree's summary gives. */
  async bootstrap(folder: string): Promise<void> {
    const { status, stderr } = await this.server.kubectl('apply', '--server-side', '-k', folder);
    if (status !== 0) throw new Error(stderr);
  }

  /** The Kustomizations as they are now. It retries none, so it suits a test of Flux's own timing. */
  async states(): Promise<KustomizationState[]> {
    return (await this.list()).map((each) => this.stateOf(each));
  }

  /**
   * Waits until every Kustomization is ready at the newest commit, or until retrying those that fail changes nothing.
   * Returns those that fail. A running health check is waited out, and so is a Kustomization that is being deleted.
   */
  async settle(patienceMs = 240_000): Promise<KustomizationState[]> {
    const deadline = Date.now() + patienceMs;
    for (let last = '', since = 0; ; await sleep(500)) {
      const begun = Date.now();
      const all = await this.retryFailures(patienceMs);
      const failing = all.map((each) => this.stateOf(each)).filter(({ ready }) => !ready);
      const now = JSON.stringify(all.map(progressOf));
      if (failing.length === 0 || (now === last && begun - since >= QUIET_MS)) return failing;
      if (Date.now() > deadline) throw new Error(`Flux keeps changing. These fail: ${JSON.stringify(failing)}`);
      if (now !== last) [last, since] = [now, Date.now()];
    }
  }

  /** Has each failing Kustomization try once more, and returns all of them when none is at work. */
  private async retryFailures(patienceMs: number): Promise<any[]> {
    const token = randomUUID();
    const hasFailed = (each: any) => conditionOf(each, 'Ready')?.status === 'False';
    const isIdle = (each: any) =>
      !each.metadata.deletionTimestamp &&
      (each.spec.suspend ||
        this.stateOf(each).ready ||
        (hasFailed(each) && each.status.lastHandledReconcileAt === token));
    let all: any[] = [];
    const ask = async () => {
      all = await this.list();
      // Nothing tells a Kustomization that its source is gone, so it would stay ready at an old commit.
      const isStranded = ({ spec: { sourceRef }, metadata }: any) =>
        this.goneSources.has(`${sourceRef.namespace ?? metadata.namespace}/${sourceRef.name}`);
      const due = all.filter(
        (each) => (hasFailed(each) || isStranded(each)) && each.metadata.annotations?.[REQUESTED_AT] !== token,
      );
      const request = { metadata: { annotations: { [REQUESTED_AT]: token } } };
      await Promise.all(due.map((each) => this.server.patch(each, request)));
      if (all.length === 0) throw new Error('There is no Kustomization. Call bootstrap() first.');
      return all.every(isIdle) ? all : sleep(150 + 15 * all.length, false as const);
    };
    return this.server.waitFor('Flux to settle', ask, patienceMs).catch((error) => {
      const busy = all.filter((each) => !isIdle(each)).map((each) => JSON.stringify(this.stateOf(each)));
      throw new Error([error.message, ...busy].join('\n'));
    });
  }

  async list(): Promise<any[]> {
    return accepted(await this.server.list(KUSTOMIZATION)).items;
  }

  private stateOf(kustomization: any): KustomizationState {
    const { name, namespace, generation } = kustomization.metadata;
    const { status, reason, message, observedGeneration } = conditionOf(kustomization, 'Ready') ?? {};
    const isCurrent =
      observedGeneration === generation && kustomization.status.lastAppliedRevision === this.artifact?.revision;
    return { name, namespace, ready: status === 'True' && isCurrent, reason, message };
  }

  private async publish(source: any): Promise<void> {
    const { artifact } = this;
    const { generation } = source.metadata;
    const isCurrent =
      source.status?.artifact?.revision === artifact?.revision && source.status?.observedGeneration === generation;
    if (!artifact || isCurrent) return;
    const status = { artifact, observedGeneration: generation, conditions: [condition('Ready', true)] };
    const reply = await this.server.patch(source, { status }, { subresource: 'status' });
    // Flux can prune a source at any time.
    if (reply.status !== 404) await written(reply);
  }
}

function pathOf(sources: string): string {
  return `/apis/source.toolkit.fluxcd.io/v1/${sources}`;
}

/** Leaves the message out, because it holds durations and temporary paths. */
function progressOf(kustomization: any): unknown[] {
  const { metadata, status } = kustomization;
  const { reason } = conditionOf(kustomization, 'Ready') ?? {};
  return [metadata.uid, metadata.generation, reason, status?.lastAttemptedRevision, status?.inventory];
}
