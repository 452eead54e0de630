import { dump, load } from 'js-yaml';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { isIP } from 'node:net';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect as tlsConnect } from 'node:tls';
import { etcdSeries } from '../../../src/kubernetes/settings';
import { kubernetesBinary, RELEASES } from '../control-plane-binaries';
import type { Reply } from '../control-plane-client';
import { eventually, PATIENCE_MS } from '../control-plane-processes';
import { type BootstrapData, bootstrapData, type BootstrapOptions, NODE_ADDRESS } from './bootstrap-data';
import { etcdBinary } from './etcd';
import { type Mount, type Running, ScratchHost, TOOLS } from './scratch-host';

export const STATIC_PODS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;
export type StaticPod = (typeof STATIC_PODS)[number];

/** A program that exited or never got ready, and the end of its log. */
export interface Refusal {
  readonly program: StaticPod | 'kubeadm' | 'kubelet';
  readonly log: string;
}

const CONFIG = '/run/kubeadm/kubeadm.yaml';
const LOCAL_PHASES = ['certs', 'kubeconfig', 'etcd', 'control-plane', 'kubelet-start'];
const OTHER_PHASES =
  'preflight wait-control-plane upload-config upload-certs mark-control-plane bootstrap-token kubelet-finalize show-join-command';
/** Other commands need a real host: systemd, containerd or a package manager. */
const RUNNABLE = /^\/etc\/cdk8s-preprovisioned\/kube-/;
/** The controller manager is healthy before it has made its controllers, any of which can still end it. */
const CONTROLLERS_RUN = /Caches are synced.*(garbage collector|resource quota)/;
/** The scheduler is healthy before it sets up its election, which can still end it. */
const ELECTING = /attempting to acquire leader lease/i;
/** The kubelet dials its runtime after it has loaded and validated its flags and configuration. */
const KUBELET_LOADED = /validate service connection/;

/**
 * One node, set up by the real kubeadm on a scratch host. `boot` does everything. To judge many settings quickly, boot
 * once, and then `render` each and `start` just the program that it concerns.
 */
export class BootNode {
  readonly host: ScratchHost;
  private readonly running = new Map<StaticPod, Running>();
  private data?: BootstrapData;
  private opened?: Promise<void>;

  /** @param minor such as `1.34`. Its release replaces the version in the objects. */
  constructor(
    readonly minor: string,
    private readonly patienceMs = PATIENCE_MS,
  ) {
    this.host = new ScratchHost(dirname(kubernetesBinary(minor, 'kubeadm')));
  }

  /** Starts the control plane of the first cluster among the objects, and has the kubelet load its settings. */
  async boot(objects: any[], options: BootstrapOptions = {}): Promise<Refusal | undefined> {
    const first = async (...steps: Promise<Refusal | undefined>[]) => (await Promise.all(steps)).find(Boolean);
    return (
      (await this.render(objects, options)) ??
      (await first(this.loadKubelet(), this.start('etcd'))) ??
      (await this.start('kube-apiserver')) ??
      (await first(this.start('kube-controller-manager'), this.start('kube-scheduler')))
    );
  }

  /** Writes the node's files in place of the last ones, and has kubeadm write the manifests. Certificates and etcd's data stay. */
  async render(objects: any[], options: BootstrapOptions = {}): Promise<Refusal | undefined> {
    await (this.opened ??= this.host.open().then(() => this.host.addAddress(NODE_ADDRESS)));
    for (const { path } of this.data?.files ?? []) rmSync(this.host.path(path), { force: true });
    const { init, cluster, files, commands } = (this.data = bootstrapData(objects, RELEASES[this.minor], options));
    for (const { path, content, mode, append } of files) {
      this.host.write(path, content, { mode, flag: append ? 'a' : 'w' });
    }
    this.host.write(CONFIG, [cluster, init].map((document) => `---\n${dump(document)}`).join(''));
    for (const command of commands.filter((each) => RUNNABLE.test(each))) {
      const { status, log } = await this.host.run(['/bin/sh', '-c', command], { PATH: '/usr/bin:/bin' }).ended;
      if (status !== 0) throw new Error(`${command} failed:\n${log}`);
    }
    return this.kubeadmInit(['addon']);
  }

  /** Has kubeadm add CoreDNS and kube-proxy to the running control plane. */
  async installAddons(): Promise<Refusal | undefined> {
    const endpoint = this.data!.cluster.controlPlaneEndpoint.replace(/:\d+$/, '');
    if (isIP(endpoint)) await this.host.addAddress(endpoint);
    else this.host.write('/etc/hosts', `${NODE_ADDRESS} ${endpoint}\n`);
    // kubeadm uses its admin's role binding right after it has made it, and a busy server may not know it yet.
    for (let triesLeft = 3; ; triesLeft--) {
      const refusal = await this.kubeadmInit(LOCAL_PHASES);
      if (triesLeft === 0 || !refusal?.log.includes('is forbidden: User "kubernetes-admin"')) return refusal;
    }
  }

  /** Starts a program from its manifest, in place of the one that runs, and waits until it is ready. */
  async start(program: StaticPod): Promise<Refusal | undefined> {
    await this.running.get(program)?.stop();
    const lease = `/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/${program}`;
    // The new process would wait for the old one's lease to run out.
    if (this.running.has(program)) await this.request('DELETE', lease).catch(() => undefined);
    const { containers, volumes } = (load(this.read(`/etc/kubernetes/manifests/${program}.yaml`)) as any).spec;
    const [{ command, args = [], env = [], volumeMounts, ports = [], readinessProbe, livenessProbe }] = containers;
    const mounts: Mount[] = [
      { source: etcdBinary(etcdSeries(Number(this.minor.slice(2)))), target: '/.etcd/etcd', readOnly: true },
    ];
    for (const { name, mountPath, readOnly } of volumeMounts) {
      const { path, type = '' } = volumes.find((volume: any) => volume.name === name).hostPath;
      const source = this.host.path(path);
      if (!existsSync(source) && type === 'FileOrCreate') this.host.write(path, '');
      if (!existsSync(source) && ['', 'DirectoryOrCreate'].includes(type)) mkdirSync(source, { recursive: true });
      const found = statSync(source, { throwIfNoEntry: false });
      if (!found || (type && type.startsWith('Directory') !== found.isDirectory())) {
        return { program, log: `The kubelet would not mount ${path}, which is no ${type}.` };
      }
      mounts.push({ source, target: mountPath, readOnly });
    }
    const variables = Object.fromEntries(env.map(({ name, value = '' }: any) => [name, value]));
    const running = this.host.runContainer(mounts, [...command, ...args], { PATH: `/.etcd:${TOOLS}`, ...variables });
    this.running.set(program, running);

    const { host, port, path, scheme } = (readinessProbe ?? livenessProbe).httpGet;
    const number = ports.find(({ name }: any) => name === port)?.containerPort ?? port;
    const isReady = async () =>
      (!command.includes('--leader-elect=true') || ELECTING.test(running.log)) &&
      (program !== 'kube-controller-manager' || CONTROLLERS_RUN.test(running.log)) &&
      (await this.send({ host, port: number, tls: scheme === 'HTTPS' && {} }, 'GET', path).catch(() => undefined))?.ok;
    const hasEnded = () => running.status !== undefined;
    const late = await eventually(program, async () => hasEnded() || isReady(), this.patienceMs).then(() => '', String);
    return late || hasEnded() ? { program, log: `${running.log.slice(-3000)}${late}` } : undefined;
  }

  /**
   * Runs the kubelet as far as its container runtime, of which there is none. It reads eviction thresholds, reservations
   * and its CPU, memory and topology policies only after that, so this does not judge them.
   */
  async loadKubelet(): Promise<Refusal | undefined> {
    const log = await this.kubeletLog();
    return KUBELET_LOADED.test(log) ? undefined : { program: 'kubelet', log: log.slice(-3000) };
  }

  /** What the kubelet prints, with the flags and the configuration that kubeadm wrote for it. */
  async kubeletLog(...more: string[]): Promise<string> {
    const flags = /="(.*)"/s.exec(this.read('/var/lib/kubelet/kubeadm-flags.env'))![1].split(' ').filter(Boolean);
    const own = ['--config=/var/lib/kubelet/config.yaml', '--kubeconfig=/etc/kubernetes/kubelet.conf'];
    return (await this.host.run([`${TOOLS}/kubelet`, ...own, ...flags, ...more]).ended).log;
  }

  /** Calls the API server, as its administrator or with a token. */
  request(method: string, path: string, body?: object, token?: string): Promise<Reply> {
    const { user } = (load(this.read('/etc/kubernetes/super-admin.conf')) as any).users[0];
    const [cert, key] = ['certificate', 'key'].map((part) => Buffer.from(user[`client-${part}-data`], 'base64'));
    const port = this.data!.init.localAPIEndpoint.bindPort ?? 6443;
    const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
    return this.send({ host: '127.0.0.1', port, tls: token ? {} : { cert, key } }, method, path, body, headers);
  }

  /** A file of the host. */
  read(path: string): string {
    return readFileSync(this.host.path(path), 'utf8');
  }

  stop(): Promise<void> {
    return this.host.close();
  }

  private async kubeadmInit(skipped: readonly string[]): Promise<Refusal | undefined> {
    // The flag replaces the phases that the configuration skips.
    const phases = [...OTHER_PHASES.split(' '), ...skipped, ...(this.data!.init.skipPhases ?? [])];
    const command = [`${TOOLS}/kubeadm`, 'init', `--config=${CONFIG}`, `--skip-phases=${phases.join()}`];
    const { status, log } = await this.host.run(command).ended;
    return status === 0 ? undefined : { program: 'kubeadm', log: log.slice(-3000) };
  }

  private async send(
    { host, port, tls }: { host: string; port: number; tls: object | false },
    method: string,
    path: string,
    body?: object,
    headers = {},
  ): Promise<Reply> {
    const socket = await this.host.connect(host, port);
    // Like the kubelet's probes, this checks no certificate. Only our own programs are in the namespace.
    const createConnection = () => (tls ? tlsConnect({ socket, rejectUnauthorized: false, ...tls }) : socket);
    return new Promise<Reply>((resolve, reject) => {
      const call = httpRequest({ createConnection, method, path, headers, timeout: 60_000 }, (response) => {
        const status = response.statusCode ?? 0;
        const isJson = response.headers['content-type']?.includes('json');
        text(response)
          .then((answer) => resolve({ status, ok: status < 300, body: isJson ? JSON.parse(answer) : answer }))
          .catch(reject);
      });
      call.on('timeout', () => call.destroy()).on('error', reject);
      call.end(body && JSON.stringify(body));
    }).finally(() => socket.destroy());
  }
}

/** Gives a node to some work, and stops it afterwards. */
export async function withNode<T>(minor: string, work: (node: BootNode) => Promise<T>): Promise<T> {
  const node = new BootNode(minor);
  try {
    return await work(node);
  } finally {
    await node.stop();
  }
}
