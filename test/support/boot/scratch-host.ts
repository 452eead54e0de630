import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Server, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { shellWord } from '../../../src/support/shell';

/** Where a program finds the Kubernetes binaries. */
export const TOOLS = '/.tools';
const SYSTEM_PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
const LENT = ['/bin', '/lib', '/lib64', '/usr/bin', '/usr/lib', '/usr/lib64'].filter((path) => existsSync(path));

export interface Mount {
  readonly source: string;
  readonly target: string;
  readonly readOnly?: boolean;
}

export class Running {
  log = '';
  /** Set once the program has ended. */
  status?: number;
  readonly ended: Promise<this>;

  constructor(private readonly child: ChildProcess) {
    for (const stream of [child.stdout!, child.stderr!]) stream.on('data', (data) => (this.log += data));
    this.ended = once(child, 'close').then(([status]) => Object.assign(this, { status: status ?? 1 }));
  }

  stop(): Promise<this> {
    this.child.kill('SIGKILL');
    return this.ended;
  }
}

/**
 * A stand-in for a machine: an empty root folder, and a network namespace whose only interface is loopback.
 * Its programs see this machine's libraries and /proc read-only, and nothing else of it. Needs Linux with util-linux and ip.
 */
export class ScratchHost {
  private readonly folder = mkdtempSync(join(tmpdir(), 'scratch-host-'));
  private readonly started: Running[] = [];
  private readonly waiting = new Map<number, (error: string | undefined, handle: unknown) => void>();
  private agent?: ChildProcess;
  private calls = 0;

  constructor(private readonly toolFolder: string) {}

  async open(): Promise<void> {
    const script = 'ip link set lo up && exec "$@"';
    const agent = [process.execPath, join(__dirname, 'network-agent.js')];
    this.agent = spawn('unshare', ['--map-root-user', '--net', 'sh', '-c', script, 'sh', ...agent], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      env: { PATH: SYSTEM_PATH },
    });
    this.agent.on('message', ({ id, error }: any, handle) => this.waiting.get(id)?.(error, handle));
    await Promise.race([this.answer(0), once(this.agent, 'exit').then(() => Promise.reject(new Error(NO_NAMESPACE)))]);
  }

  async close(): Promise<void> {
    await Promise.all(this.started.map((each) => each.stop()));
    this.agent?.kill('SIGKILL');
    // Mounts exist only in each program's own namespace, so this removes nothing that was lent.
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Where a path of the host is on this machine. */
  path(path: string): string {
    return join(this.folder, 'root', posix.resolve('/', path));
  }

  write(path: string, content: string | Uint8Array, options: { mode?: number; flag?: string } = {}): void {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content, options);
  }

  /** Gives the loopback interface one more address. */
  async addAddress(address: string): Promise<void> {
    const { status, log } = await this.enter(['ip', 'address', 'replace', address, 'dev', 'lo']).ended;
    if (status !== 0) throw new Error(log);
  }

  connect(host: string, port: number): Promise<Socket> {
    return this.ask({ host, port });
  }

  listen(port: number): Promise<Server> {
    return this.ask({ host: '127.0.0.1', port, listen: true });
  }

  /** Starts a program that sees the host's files. */
  run(command: readonly string[], env: Record<string, string> = {}): Running {
    return this.confine(this.path('/'), [], command, env);
  }

  /** Starts a program that, like a container, sees only the given mounts. */
  runContainer(mounts: readonly Mount[], command: readonly string[], env: Record<string, string> = {}): Running {
    return this.confine(mkdtempSync(join(this.folder, 'container-')), mounts, command, env);
  }

  private confine(root: string, own: readonly Mount[], command: readonly string[], env: Record<string, string>) {
    const inside = (path: string) => join(root, posix.resolve('/', path));
    const mounts: Mount[] = [
      ...LENT.map((path) => ({ source: path, target: path, readOnly: true })),
      { source: this.toolFolder, target: TOOLS, readOnly: true },
      { source: '/dev/null', target: '/dev/null' },
      ...[...own].sort((a, b) => a.target.length - b.target.length),
    ];
    for (const path of ['/proc', '/tmp']) mkdirSync(inside(path), { recursive: true });
    const steps = mounts.flatMap(({ source, target, readOnly }) => {
      const place = inside(target);
      const make = statSync(source).isDirectory()
        ? [['mkdir', '-p', place]]
        : [
            ['mkdir', '-p', dirname(place)],
            ['touch', place],
          ];
      return [...(existsSync(place) ? [] : make), ['mount', '--bind', ...(readOnly ? ['-r'] : []), source, place]];
    });
    const variables = Object.entries({ PATH: TOOLS, ...env }).map(([name, value]) => `${name}=${value}`);
    steps.push(['mount', '-r', '-t', 'proc', 'proc', inside('/proc')]);
    steps.push(['exec', 'chroot', root, '/usr/bin/env', '-i', ...variables]);
    const script = `${steps.map((step) => step.map(shellWord).join(' ')).join(' && ')} "$@"`;
    const namespaces = ['unshare', '--mount', '--pid', '--fork', '--kill-child'];
    return this.enter(['setpriv', '--pdeathsig', 'KILL', ...namespaces, 'sh', '-c', script, 'sh', ...command]);
  }

  private enter(command: readonly string[]): Running {
    const namespaces = [`--target=${this.agent!.pid}`, '--user', '--net', '--preserve-credentials'];
    const running = new Running(spawn('nsenter', [...namespaces, ...command], { env: { PATH: SYSTEM_PATH } }));
    this.started.push(running);
    return running;
  }

  private ask<T>(request: object): Promise<T> {
    this.agent!.send({ id: ++this.calls, ...request });
    return this.answer(this.calls);
  }

  private answer<T>(id: number): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.set(id, (error, handle) => {
        this.waiting.delete(id);
        if (error) reject(new Error(error));
        else resolve(handle as T);
      });
    });
  }
}

const NO_NAMESPACE = 'Cannot make a network namespace. These tests need Linux, with unshare, nsenter and ip.';
