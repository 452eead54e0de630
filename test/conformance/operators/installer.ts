import { OlmRelease, type OperatorBundle, type OperatorExtensionProps } from '../../../src';
import { collectManifests } from '../../../src/core/collect';
import { accepted, type ControlPlane, type Reply } from '../../support/control-plane';
import { newExtension } from '../../support/operators';

/** The kinds that Helm applies before the others, since those may need them. */
const HELM_ORDER = ['CustomResourceDefinition', 'ServiceAccount', 'ClusterRole', 'Role'];

/** A request of the installer that the server refused. */
export class Refusal extends Error {}

let count = 0;

/** Schemas play no part in RBAC and cost the server most of its time. And it must have no webhook to dial. */
function lightened({ conversion, versions, ...spec }: any) {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return { ...spec, versions: versions.map(({ name, served, storage }: any) => ({ name, served, storage, schema })) };
}

/** Does what OLM's applier does, as the installer account of one extension. */
export class Installer {
  readonly name = `extension-${count++}`;

  private account = '';
  private owner: object = {};
  private roles: any[] = [];

  constructor(
    private readonly plane: ControlPlane,
    private readonly props: Partial<OperatorExtensionProps> = { olm: OlmRelease.upstream('1.10.0') },
  ) {}

  /** Applies, as an administrator, what the library writes. Gives the roles, and what the bundle installs. */
  async prepare(bundle: OperatorBundle, upgradesFrom: OperatorBundle[] = []) {
    const extension = newExtension({
      installNamespace: this.name,
      name: this.name,
      bundle,
      upgradesFrom,
      ...this.props,
    });
    const { objects, provided } = collectManifests(extension.node.root);
    this.account = `system:serviceaccount:${extension.serviceAccount?.metadata.namespace}:${extension.serviceAccount?.name}`;
    for (const { json } of objects) {
      const { apiVersion, kind, metadata } = accepted(await this.plane.apply(json as any));
      this.owner = {
        apiVersion,
        kind,
        name: metadata.name,
        uid: metadata.uid,
        controller: true,
        blockOwnerDeletion: true,
      };
    }
    this.roles = objects.filter(({ kind }) => kind.endsWith('Role')).map(({ json }) => json);
    await this.grant(this.roles);
    // Of an object that is rendered twice, the last one stays.
    const distinct = new Map(provided.map(({ kind, namespace, name, json }) => [`${kind} ${namespace}/${name}`, json]));
    const rank = ({ kind }: any) => [...HELM_ORDER, kind].indexOf(kind);
    return { roles: this.roles, objects: [...distinct.values()].sort((a, b) => rank(a) - rank(b)) as any[] };
  }

  /** Writes roles with a fresh marker each, and waits until the authorizer lists the marker for the account. */
  async grant(roles: readonly any[]): Promise<void> {
    const review = { apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectRulesReview' };
    for (const role of roles) {
      const marker = { apiGroups: ['marker.example.com'], resources: [`marker${count++}`], verbs: ['get'] };
      accepted(await this.plane.apply({ ...role, rules: [...role.rules, marker] }));
      await this.until(async () => {
        const spec = { namespace: role.metadata.namespace ?? 'default' };
        const { status } = accepted(await this.plane.create({ ...review, spec }, { as: this.account }));
        return status.resourceRules.some(({ resources }: any) => resources?.includes(marker.resources[0]));
      });
    }
  }

  /** Creates or patches each object, then reconciles and watches it. */
  async install(objects: readonly any[]): Promise<void> {
    const options = { as: this.account, fieldValidation: 'Ignore' } as const;
    for (const object of objects) {
      const exists = this.allowed(await this.plane.get(object, options), 404).ok;
      const owned = this.owned(object);
      const write = () => (exists ? this.plane.patch(object, owned, options) : this.plane.create(owned, options));
      // The server learns of a new role or CRD a moment after it has stored it.
      this.allowed(await this.until(() => write().then((reply) => reply.status !== 404 && reply)));
      this.allowed(await this.plane.patch(object, { metadata: { labels: { reconciled: `${count++}` } } }, options));
    }
    for (const object of new Map(objects.map((each) => [`${each.apiVersion} ${each.kind}`, each])).values()) {
      await this.watch(object);
    }
  }

  /** Makes every request of an install and a removal for objects that exist, as a dry run. */
  async rehearse(objects: readonly any[]): Promise<void> {
    const options = { as: this.account, fieldValidation: 'Ignore', dryRun: true } as const;
    for (const object of objects) {
      this.allowed(await this.plane.get(object, { as: this.account }));
      // A conflict comes after authorization, admission and the check against escalation.
      const created = await this.plane.create(this.owned(object), options);
      // Without `bind`, a binding to a role that does not exist is refused as not found.
      if (created.status === 404) throw new Refusal(created.body.message);
      this.allowed(created, 409);
      this.allowed(await this.plane.patch(object, { metadata: { labels: { reconciled: 'again' } } }, options));
      await this.watch(object);
      this.allowed(await this.plane.delete(object, options));
    }
  }

  async remove(objects: readonly any[]): Promise<void> {
    for (const object of [...objects].reverse()) {
      this.allowed(await this.plane.get(object, { as: this.account }));
      this.allowed(await this.plane.delete(object, { as: this.account }));
    }
  }

  /** Removes as an administrator whatever is left of some objects. */
  async clear(objects: readonly any[]): Promise<void> {
    await Promise.all(objects.map((object) => this.plane.delete(object)));
    await this.gone(objects);
  }

  async gone(objects: readonly any[]): Promise<void> {
    for (const object of objects) await this.until(async () => (await this.plane.get(object)).status === 404);
  }

  private owned(object: any) {
    const spec = object.kind === 'CustomResourceDefinition' ? lightened(object.spec) : object.spec;
    return { ...object, spec, status: undefined, metadata: { ...object.metadata, ownerReferences: [this.owner] } };
  }

  private async watch({ apiVersion, kind }: any): Promise<void> {
    const list = (query: Record<string, string>) => this.plane.list({ apiVersion, kind }, { as: this.account, query });
    this.allowed(await list({ limit: '1' }));
    // A version that is no number gets past authorization and then ends the watch at once.
    const watch = await list({ watch: 'true', resourceVersion: 'none' });
    if (watch.status === 403) this.allowed(watch);
  }

  private until<T>(ask: () => Promise<T | false>): Promise<T> {
    return this.plane.waitFor(`the server, for ${this.name}`, ask, 60_000);
  }

  private allowed(reply: Reply, orStatus?: number): Reply {
    if (reply.status === 403) throw new Refusal(reply.body.message);
    if (reply.status !== orStatus) accepted(reply);
    return reply;
  }
}
