import { execFile } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readYaml } from '../../src/files/yaml-reader';
import { kubernetesBinary } from './control-plane-binaries';
import { accepted, ApiClient } from './control-plane-client';
import { eventually, freePorts, PATIENCE_MS, Processes } from './control-plane-processes';

export { kubernetesBinary, RELEASES } from './control-plane-binaries';
export { accepted, type CallOptions, type ObjectAddress, type Reply } from './control-plane-client';
export { eventually } from './control-plane-processes';

export interface ControlPlaneOptions {
  /** `1.30` to `1.34`, which is the default. */
  readonly minor?: string;
  /** More flags for kube-apiserver, such as `--feature-gates=…`. */
  readonly flags?: readonly string[];
  /** Whether admission webhooks are called. Only for a network that has nothing but loopback. */
  readonly webhooks?: boolean;
}

const NO_WEBHOOKS = '--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook';

/** A control plane that runs for the tests of the enclosing file or `describe`. */
export function useControlPlane(options: ControlPlaneOptions = {}): ControlPlane {
  const plane = new ControlPlane(options);
  beforeAll(() => plane.start(), 3 * PATIENCE_MS);
  afterAll(() => plane.stop());
  return plane;
}

/** A real etcd and kube-apiserver on loopback, and an administrator's client for them. */
export class ControlPlane extends ApiClient {
  readonly minor: string;
  private readonly flags: readonly string[];
  private readonly access: { port: number; token: string; certificateFile: string };
  /** Holds the credentials, the logs, and the serving certificate `apiserver.crt` with its key. */
  folder = '';
  protected processes?: Processes;

  constructor({ minor = '1.34', flags = [], webhooks = false }: ControlPlaneOptions = {}) {
    const access = { port: 0, token: randomUUID(), certificateFile: '' };
    super(access);
    this.access = access;
    this.minor = minor;
    this.flags = webhooks ? flags : [NO_WEBHOOKS, ...flags];
  }

  get kubeconfig(): string {
    return join(this.folder, 'kubeconfig');
  }

  /** The path of kubeadm, kubelet or another program of this release. */
  binary(name: string): string {
    return kubernetesBinary(this.minor, name);
  }

  async start(): Promise<void> {
    try {
      await this.launch();
    } catch (error) {
      await this.stop();
      // Another process can take a port between our choosing it and the server's listening on it.
      if (!String(error).includes('address already in use')) throw error;
      await this.start();
    }
  }

  async stop(): Promise<void> {
    this.disconnect();
    await this.processes?.stop();
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  /** Adds kube-scheduler or kube-controller-manager, which listens on nothing and stops with the rest. */
  startComponent(name: string, flags: readonly string[] = []): void {
    const own = [`--kubeconfig=${this.kubeconfig}`, '--secure-port=0', '--leader-elect=false'];
    this.processes?.start(this.binary(name), [...own, ...flags]);
  }

  /** Like `eventually`, but gives up as soon as a server has ended. */
  waitFor<T>(what: string, ask: () => Promise<T | false | undefined>, patienceMs?: number): Promise<T> {
    return eventually(what, () => (this.processes?.assertRunning(), ask()), patienceMs);
  }

  /** Runs kubectl. A failure is in `status`, and is not thrown. */
  kubectl(...args: string[]): Promise<{ status: number; stdout: string; stderr: string }> {
    const options = { env: { KUBECONFIG: this.kubeconfig, HOME: this.folder }, maxBuffer: 2 ** 28 };
    return new Promise((resolve) => {
      execFile(this.binary('kubectl'), args, options, (error, stdout, stderr) =>
        resolve({ status: error ? Number(error.code) || 1 : 0, stdout, stderr }),
      ).stdin?.end();
    });
  }

  /**
   * Installs the CRDs among some objects, files and folders, and waits until they are served.
   * Conversion webhooks are left out, since the server would dial them.
   */
  async installCrds(sources: readonly (string | object)[]): Promise<void> {
    const crds = sources.flatMap(objectsIn).filter((object) => object.kind === 'CustomResourceDefinition');
    if (crds.length === 0) throw new Error('Found no CustomResourceDefinition to install.');
    const install = async (crd: any) => {
      const { conversion, ...spec } = crd.spec;
      accepted(await this.apply({ ...crd, spec, status: undefined }));
      for (const { name } of spec.versions.filter((version: any) => version.served)) {
        const kind = { apiVersion: `${spec.group}/${name}`, kind: spec.names.kind };
        await this.waitFor(`${kind.apiVersion} ${kind.kind}`, async () => (await this.list(kind)).ok);
      }
    };
    await Promise.all(crds.map(install));
  }

  private async launch(): Promise<void> {
    const [etcd, apiServer] = [this.binary('etcd'), this.binary('kube-apiserver')];
    const [client, peer, port] = await freePorts(3);
    this.folder = mkdtempSync(join(tmpdir(), 'control-plane-'));
    Object.assign(this.access, { port, certificateFile: join(this.folder, 'apiserver.crt') });
    this.writeCredentials();
    this.processes = new Processes(this.folder);
    this.processes.start(etcd, etcdFlags(this.folder, client, peer));
    this.processes.start(apiServer, [...apiServerFlags(this.folder, client, port), ...this.flags]);
    const answers = (path: string) =>
      this.raw('GET', path).then(
        (reply) => reply.ok,
        () => (this.disconnect(), false),
      );
    await this.waitFor('kube-apiserver', () => answers('/readyz'));
    await this.waitFor('the default namespace', () => answers('/api/v1/namespaces/default'));
  }

  private writeCredentials(): void {
    const { port, token, certificateFile } = this.access;
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(join(this.folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
    writeFileSync(join(this.folder, 'tokens.csv'), `${token},admin,1,system:masters\n`);
    const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': certificateFile };
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'test',
      clusters: [{ name: 'test', cluster }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    };
    writeFileSync(this.kubeconfig, JSON.stringify(config));
  }
}

/** The objects in a file or a folder. An object stands for itself. */
export function objectsIn(source: string | object): any[] {
  if (typeof source !== 'string') return [source];
  if (!statSync(source).isDirectory()) return readYaml(source).map(({ value }) => value);
  const names = readdirSync(source).filter((name) => /\.(ya?ml|json)$/.test(name));
  return names.flatMap((name) => objectsIn(join(source, name)));
}

function etcdFlags(folder: string, client: number, peer: number): string[] {
  return [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=http://127.0.0.1:${client}`,
    `--advertise-client-urls=http://127.0.0.1:${client}`,
    `--listen-peer-urls=http://127.0.0.1:${peer}`,
    '--unsafe-no-fsync',
  ];
}

function apiServerFlags(folder: string, etcdPort: number, port: number): string[] {
  return [
    `--etcd-servers=http://127.0.0.1:${etcdPort}`,
    `--cert-dir=${folder}`,
    `--secure-port=${port}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    '--service-cluster-ip-range=192.0.2.0/24',
    // Aggregation goes by endpoints, of which there are none, so without webhooks the server dials only etcd.
    '--endpoint-reconciler-type=none',
    '--enable-aggregator-routing',
    '--disable-admission-plugins=ServiceAccount',
    '--enable-admission-plugins=OwnerReferencesPermissionEnforcement',
    `--service-account-key-file=${join(folder, 'accounts.key')}`,
    `--service-account-signing-key-file=${join(folder, 'accounts.key')}`,
    '--service-account-issuer=https://kubernetes.default.svc',
    `--token-auth-file=${join(folder, 'tokens.csv')}`,
    '--authorization-mode=RBAC',
  ];
}
