import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '../../support/control-plane';
import type { Server } from './server';

class TryAgain extends Error {}

/** Whether the server judged the request itself. Any other failure, such as a webhook's timeout, can pass. */
export function isRefusal({ status, body }: Reply): boolean {
  const terminating = body?.details?.causes?.some(({ reason }: any) => reason === 'NamespaceTerminating');
  return [400, 403, 422].includes(status) && !terminating;
}

/** The body of a stand-in's request. A refusal fails the test, and after any other failure the step runs again. */
export async function written(call: Reply | Promise<Reply>): Promise<any> {
  const reply = await call;
  if (reply.ok) return reply.body;
  throw new (isRefusal(reply) ? Error : TryAgain)(`A stand-in got ${reply.status}: ${reply.body?.message}`);
}

/**
 * Plays a controller until the server stops. `paths` are collections such as `/api/v1/nodes`, which need not be served
 * yet. After any of them changes, `step` is called for each object of the first, with the objects of all of them.
 * These can lag behind the step's own writes, so a step must be safe to repeat.
 */
export function standIn(
  server: Server,
  paths: readonly string[],
  step: (object: any, all: any[][]) => Promise<unknown>,
  onGone: (object: any) => Promise<unknown> = async () => undefined,
): void {
  const stop = new AbortController();
  const mirrors = paths.map(() => new Map<string, any>());
  const gone = new Set<any>();
  let changed = false;

  const record = (mirror: Map<string, any>, object: any, deleted: boolean) => {
    if (deleted) mirror.delete(object.metadata.uid);
    else mirror.set(object.metadata.uid, object);
    if (deleted && mirror === mirrors[0]) gone.add(object);
    changed = true;
  };
  const follow = async (path: string, mirror: Map<string, any>) => {
    const { ok, body } = await server.raw('GET', path);
    if (!ok) return;
    const listed = new Set(body.items.map(({ metadata }: any) => metadata.uid));
    for (const [uid, object] of mirror) if (!listed.has(uid)) record(mirror, object, true);
    // The items of a built-in kind's list do not say what they are.
    const kind = { apiVersion: body.apiVersion, kind: body.kind.replace(/List$/, '') };
    for (const object of body.items) record(mirror, { ...kind, ...object }, false);
    const watch = server.connection('GET', `${path}?watch=true&resourceVersion=${body.metadata.resourceVersion}`);
    const input = await new Promise<IncomingMessage>((resolve, reject) => {
      request({ ...watch, signal: stop.signal }, resolve)
        .on('error', reject)
        .end();
    });
    for await (const line of createInterface({ input })) {
      if (input.statusCode !== 200) continue;
      const { type, object } = JSON.parse(line);
      if (type !== 'ERROR') record(mirror, object, type === 'DELETED');
    }
  };
  const attempt = (work: Promise<unknown>) =>
    work.catch((error) => {
      // The server closes idle connections, and a request can be on one just then.
      if (error instanceof TryAgain || error.code === 'ECONNRESET') changed = true;
      else if (!stop.signal.aborted) server.fail(error);
    });
  const repeat = async (pauseMs: number, work: () => Promise<unknown>) => {
    for (; !stop.signal.aborted; await sleep(pauseMs)) await attempt(work());
  };

  const loops = [
    ...paths.map((path, index) => repeat(500, () => follow(path, mirrors[index]))),
    repeat(50, async () => {
      if (!changed) return;
      changed = false;
      await Promise.all([...gone].map((object) => attempt(onGone(object).then(() => gone.delete(object)))));
      const all = mirrors.map((mirror) => [...mirror.values()]);
      await Promise.all(all[0].map((object) => attempt(step(object, all))));
    }),
  ];
  server.onStop(() => (stop.abort(), Promise.all(loops)));
}

/** A condition with every field that some CRD demands. */
export function condition(type: string, status: boolean, reason = type): object {
  const lastTransitionTime = new Date().toISOString().replace(/\.\d+/, '');
  return { type, status: status ? 'True' : 'False', reason, message: 'Set by a stand-in', lastTransitionTime };
}

export function conditionOf(object: any, type: string): any {
  return object.status?.conditions?.find((each: any) => each.type === type);
}

/** The Secret `<cluster>-<purpose>`, as Cluster API and Flux look for it. It goes when the Cluster does. */
export function clusterSecret(owner: any, namespace: string, purpose: string, stringData: Record<string, string>) {
  const { apiVersion, kind, name, uid } = owner;
  const labels = { 'cluster.x-k8s.io/cluster-name': name };
  const metadata = {
    name: `${name}-${purpose}`,
    namespace,
    labels,
    ownerReferences: [{ apiVersion, kind, name, uid }],
  };
  return { apiVersion: 'v1', kind: 'Secret', metadata, stringData };
}

/** A kubeconfig that names no file, which Flux would refuse. */
export function kubeconfigText(cluster: object, user: object = {}): string {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'test',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  });
}
