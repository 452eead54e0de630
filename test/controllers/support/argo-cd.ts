// Only Argo CD's sync engine runs here. Retries, Lua health checks and the deletion of an Application belong to its
// controller, and are not played.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { goProgram } from './go-programs';
import type { Server } from './server';

export interface SyncOptions {
  /** The Application's name. It prunes only what a sync of that name applied. */
  readonly name: string;
  readonly folder: string;
  /** For objects that name none. `default` unless given. */
  readonly namespace?: string;
  /** These three are the fields of `source.directory`. */
  readonly recurse?: boolean;
  readonly include?: string;
  readonly exclude?: string;
  readonly prune?: boolean;
  /** Such as `ServerSideApply=true` or `PrunePropagationPolicy=background`. */
  readonly syncOptions?: readonly string[];
  /** In place of a Lua check, the condition that makes a kind healthy: `{ 'Cluster.cluster.x-k8s.io': 'Ready' }`. */
  readonly healthyWhen?: Readonly<Record<string, string>>;
  /** The sync is left `Running` when it has waited this long for the same thing. 60 unless given. */
  readonly stallSeconds?: number;
}

export interface SyncResult {
  readonly phase: 'Succeeded' | 'Failed' | 'Error' | 'Running';
  readonly message: string;
  /** The waves that were applied, in order. */
  readonly waves: number[];
  /** What the sync reached, in order. */
  readonly resources: {
    readonly group: string;
    readonly kind: string;
    readonly namespace: string;
    readonly name: string;
    readonly status: 'Synced' | 'SyncFailed' | 'Pruned' | 'PruneSkipped' | '';
    readonly message: string;
    /** At the end of the sync, for a kind that has a check. */
    readonly health?: string;
  }[];
}

/** Syncs a folder once, with gitops-engine. */
export async function syncFolder(server: Server, options: SyncOptions): Promise<SyncResult> {
  const env = { HOME: server.folder, TMPDIR: server.folder, GOGC: '200' };
  const running = promisify(execFile)(goProgram('argo-sync'), { env, maxBuffer: 2 ** 28 });
  server.onStop(() => running.child.kill('SIGKILL'));
  const request = { namespace: 'default', stallSeconds: 60, ...options, kubeconfig: server.kubeconfig };
  running.child.stdin?.end(JSON.stringify(request));
  return JSON.parse((await running).stdout);
}

/** Syncs an Application once, onto `server` whatever its destination. `repository` is the top of its repository. */
export function syncApplication(
  server: Server,
  repository: string,
  { metadata, spec }: any,
  options: Partial<SyncOptions> = {},
): Promise<SyncResult> {
  return syncFolder(server, {
    name: metadata.name,
    folder: join(repository, spec.source.path),
    namespace: spec.destination.namespace,
    ...spec.source.directory,
    prune: spec.syncPolicy?.automated?.prune,
    syncOptions: spec.syncPolicy?.syncOptions,
    ...options,
  });
}
