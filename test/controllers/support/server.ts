import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import type { Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { basename, join } from 'node:path';
import { ControlPlane, type Reply } from '../../support/control-plane';
import { scratchFolder } from '../../support/scratch';
import { AUDIT_POLICY, type Deletion, deletionsIn } from './deletions';

const running = new Set<Server>();
afterAll(() => Promise.all([...running].map((server) => server.stop())), 60_000);

/** What finishes a deletion. Nothing here runs Pods or judges Nodes. */
const CONTROLLERS = ['garbagecollector', 'namespace', 'pvc-protection', 'pv-protection'];

/** Starts an API server that calls webhooks. It stops after the test file, with all that was started on it. */
export async function startServer(): Promise<Server> {
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))) {
    throw new Error('These tests need a network with only loopback. Run "npm run test:controllers -- FILE".');
  }
  const server = new Server(scratchFolder({ 'policy.json': JSON.stringify(AUDIT_POLICY) }));
  running.add(server);
  await server.start();
  server.startComponent('kube-controller-manager', [
    `--controllers=${CONTROLLERS}`,
    '--kube-api-qps=200',
    '--kube-api-burst=400',
  ]);
  return server;
}

export class Server extends ControlPlane {
  private readonly cleanUps: (() => unknown)[] = [];
  private failure?: unknown;

  constructor(private readonly audit: string) {
    const log = [`--audit-log-path=${join(audit, 'log')}`, '--audit-log-maxsize=100000'];
    super({ webhooks: true, flags: [`--audit-policy-file=${join(audit, 'policy.json')}`, ...log] });
  }

  /** Every object whose deletion has begun since the server started, oldest first. */
  deletions(): Deletion[] {
    return deletionsIn(readFileSync(join(this.audit, 'log'), 'utf8'));
  }

  /** Runs a controller as an administrator. Its log is `<folder>/<program>.log`. */
  startProgram(path: string, flags: readonly string[]): void {
    this.processes?.start(path, flags, { KUBECONFIG: this.kubeconfig, TMPDIR: this.folder, GOGC: '200' });
  }

  /** Puts an HTTP server on a free port of loopback until this one stops, and returns its URL. */
  async serve(http: HttpServer): Promise<string> {
    await once(http.listen(0, '127.0.0.1'), 'listening');
    this.onStop(() => http.close().closeAllConnections());
    return `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  }

  onStop(cleanUp: () => unknown): void {
    this.cleanUps.push(cleanUp);
  }

  /** Makes every `waitFor` throw. A stand-in runs in the background, and has no other way to fail a test. */
  fail(error: unknown): void {
    this.failure ??= error;
  }

  override waitFor<T>(what: string, ask: () => Promise<T | false | undefined>, patienceMs?: number): Promise<T> {
    return super.waitFor(what, () => (this.failure ? Promise.reject(this.failure) : ask()), patienceMs);
  }

  /** The server closes a connection that waits too long, as one does while a busy test synthesizes. */
  override async raw(...request: Parameters<ControlPlane['raw']>): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await super.raw(...request);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET' || attempt === 5) throw error;
      }
    }
  }

  /** With CONTROLLER_LOGS set to a folder, the logs are copied there first. */
  override async stop(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
    const keep = process.env.CONTROLLER_LOGS;
    if (keep && this.folder) {
      const filter = (path: string) => path === this.folder || path.endsWith('.log');
      cpSync(this.folder, join(keep, basename(this.folder)), { recursive: true, filter });
    }
    await super.stop();
    this.folder = '';
  }
}
