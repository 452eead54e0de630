import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long a start may take on a machine that is busy with other things. */
export const PATIENCE_MS = 240_000;

/** Asks until the answer is truthy, and returns it. */
export async function eventually<T>(
  what: string,
  ask: () => Promise<T | false | undefined>,
  patienceMs = PATIENCE_MS,
): Promise<T> {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Waited ${patienceMs / 1000} s for ${what}.`);
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** The servers of one control plane, each logging to a file in its folder. */
export class Processes {
  private readonly started: { child: ChildProcess; log: string; closed: Promise<unknown> }[] = [];

  constructor(private readonly folder: string) {}

  start(binary: string, flags: readonly string[], env: Record<string, string> = {}): void {
    const log = join(this.folder, `${basename(binary)}.log`);
    const output = openSync(log, 'w');
    // Our environment is not passed on, which keeps proxy settings and ETCD_* variables away from the servers.
    const child = spawn(binary, flags, { stdio: ['ignore', output, output], env });
    closeSync(output);
    this.started.push({ child, log, closed: once(child, 'close').catch(() => undefined) });
  }

  /** Throws, with the end of its log, if a server has ended. */
  assertRunning(): void {
    const ended = this.started.find(({ child }) => child.exitCode !== null || child.signalCode !== null);
    if (ended) throw new Error(`${ended.child.spawnfile} ended:\n${readFileSync(ended.log, 'utf8').slice(-2000)}`);
  }

  async stop(): Promise<void> {
    const all = this.started.splice(0);
    for (const { child } of all) child.kill('SIGKILL');
    await Promise.all(all.map(({ closed }) => closed));
  }
}
