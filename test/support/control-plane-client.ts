import { readFileSync } from 'node:fs';
import type { OutgoingHttpHeaders } from 'node:http';
import { Agent, type RequestOptions as HttpOptions, request } from 'node:https';
import { text } from 'node:stream/consumers';

/** Enough of an object to find it. A whole object will do. */
export interface ObjectAddress {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata?: { readonly name?: string; readonly namespace?: string; readonly [field: string]: unknown };
  readonly [field: string]: unknown;
}

export interface CallOptions {
  readonly dryRun?: boolean;
  /** The user to impersonate, such as `system:serviceaccount:argocd:installer`. */
  readonly as?: string;
  /** `Strict` unless given. */
  readonly fieldValidation?: 'Strict' | 'Warn' | 'Ignore';
  readonly fieldManager?: string;
  /** Such as `status`. */
  readonly subresource?: string;
  readonly query?: Readonly<Record<string, string>>;
}

/** What the server said. A refusal is a reply too, with the reason in `body.message`. */
export interface Reply {
  readonly status: number;
  readonly ok: boolean;
  readonly body: any;
}

/** The body of a reply that has to be a success. */
export function accepted(reply: Reply): any {
  if (!reply.ok) throw new Error(`The server answered ${reply.status}: ${reply.body?.message ?? reply.body}`);
  return reply.body;
}

/** Talks to a kube-apiserver on loopback, about any kind that it serves. No namespace means `default`. */
export class ApiClient {
  /** An idle socket is dropped before the server closes it, which could happen as it is used again. */
  private readonly agent = new Agent({ keepAlive: true, maxSockets: 16, timeout: 30_000 });
  private readonly resources = new Map<string, { name: string; namespaced: boolean }>();
  private certificate?: Buffer;

  constructor(private readonly server: { port: number; token: string; certificateFile: string }) {}

  create(object: ObjectAddress, options?: CallOptions): Promise<Reply> {
    return this.call('POST', object, options, object);
  }

  get(object: ObjectAddress, options?: CallOptions): Promise<Reply> {
    return this.call('GET', object, options);
  }

  /** Lists a kind in `metadata.namespace`, or without one in all namespaces. */
  list({ apiVersion, kind, metadata }: ObjectAddress, options?: CallOptions): Promise<Reply> {
    return this.call('GET', { apiVersion, kind, metadata: { namespace: metadata?.namespace ?? '' } }, options);
  }

  replace(object: ObjectAddress, options?: CallOptions): Promise<Reply> {
    return this.call('PUT', object, options, object);
  }

  /** An array is a JSON patch, and an object a merge patch. */
  patch(object: ObjectAddress, patch: object, options?: CallOptions): Promise<Reply> {
    const type = Array.isArray(patch) ? 'json-patch' : 'merge-patch';
    return this.call('PATCH', object, options, patch, `application/${type}+json`);
  }

  /** Server-side apply. It takes fields over from other managers unless `query.force` is `'false'`. */
  apply(object: ObjectAddress, options: CallOptions = {}): Promise<Reply> {
    const forced = { fieldManager: 'tests', ...options, query: { force: 'true', ...options.query } };
    return this.call('PATCH', object, forced, object, 'application/apply-patch+yaml');
  }

  delete(object: ObjectAddress, options?: CallOptions): Promise<Reply> {
    return this.call('DELETE', object, options);
  }

  /** Any request, such as `raw('GET', '/openapi/v3/apis/apps/v1')`. */
  async raw(method: string, path: string, body?: unknown, headers: Record<string, string> = {}): Promise<Reply> {
    const options = {
      ...this.connection(method, path, { 'content-type': 'application/json', ...headers }),
      agent: this.agent,
    };
    return new Promise((resolve, reject) => {
      const call = request(options, (response) => {
        const status = response.statusCode ?? 0;
        const isJson = response.headers['content-type']?.includes('json');
        text(response)
          .then((answer) => resolve({ status, ok: status < 300, body: isJson ? JSON.parse(answer) : answer }))
          .catch(reject);
      });
      call.on('error', reject).end(body === undefined ? undefined : JSON.stringify(body));
    });
  }

  /** The options of an administrator's `https.request`, for a caller that streams. */
  connection(method: string, path: string, headers: OutgoingHttpHeaders = {}): HttpOptions {
    return {
      host: '127.0.0.1',
      port: this.server.port,
      ca: (this.certificate ??= readFileSync(this.server.certificateFile)),
      method,
      path,
      headers: { authorization: `Bearer ${this.server.token}`, ...headers },
    };
  }

  protected disconnect(): void {
    this.agent.destroy();
    this.certificate = undefined;
  }

  private async call(
    method: string,
    { apiVersion, kind, metadata }: ObjectAddress,
    options: CallOptions = {},
    body?: unknown,
    type = 'application/json',
  ): Promise<Reply> {
    const root = `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    const resource = this.resources.get(`${root}/${kind}`) ?? (await this.discover(root, kind));
    if (!resource) return { status: 404, ok: false, body: { message: `${apiVersion} ${kind} is not served` } };
    const namespace = resource.namespaced && (metadata?.namespace ?? 'default');
    const name = method === 'POST' && !options.subresource ? undefined : metadata?.name;
    if (!name && method === 'DELETE') throw new Error(`Name the ${kind} to delete.`);
    const steps = [namespace && 'namespaces', namespace, resource.name, name, options.subresource];
    const query = new URLSearchParams({
      ...(body !== undefined && { fieldValidation: options.fieldValidation ?? 'Strict' }),
      ...(options.dryRun && { dryRun: 'All' }),
      ...(options.fieldManager && { fieldManager: options.fieldManager }),
      ...options.query,
    });
    const path = steps.flatMap((step) => (step ? [encodeURIComponent(step)] : [])).join('/');
    const headers = { 'content-type': type, ...(options.as && { 'impersonate-user': options.as }) };
    return this.raw(method, `${root}/${path}?${query}`, body, headers);
  }

  private async discover(root: string, kind: string) {
    for (const resource of (await this.raw('GET', root)).body.resources ?? []) {
      if (!resource.name.includes('/')) this.resources.set(`${root}/${resource.kind}`, resource);
    }
    return this.resources.get(`${root}/${kind}`);
  }
}
