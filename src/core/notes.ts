import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import type { SourcedObject } from '../files/object-reader';
import { Context } from '../manifests/context';
import { derived } from '../support/on-first-use';

/** Objects that will exist on a cluster although the app does not write them. */
export interface Provision {
  /** Called at synthesis. */
  readonly objects: () => readonly (SourcedObject & { readonly file?: string })[];
  /** The cluster that gets them. By default the scope's own target. */
  readonly target?: string;
  /** Whether every cluster that has objects gets them. */
  readonly everywhere?: boolean;
  /** The written object that brings them about, and that their users must wait for. */
  readonly by?: ApiObject;
}

export const provisionsOf = derived<IConstruct, (Provision & { readonly scope: IConstruct })[]>(() => []);

export function provide(scope: IConstruct, provision: Provision): void {
  provisionsOf(scope.node.root).push({ scope, ...provision });
}

/** On an ApiObject: where a field's value came from, such as a host's line in an inventory. */
export const fieldOrigins = new Context<(field: string, written: object) => string | undefined>();

/** On a scope: whether GitOps may delete the guarded objects below it once they leave the tree. */
export const pruneAllowed = new Context<boolean>();

/** On an ApiObject: the bytes of the encrypted file that it stands for, which must be written as they are. */
export const verbatimFile = new Context<Uint8Array>();

/** The constructs that asked for an object, or for a chart of objects, that is written once for all of them. */
export const sharers = new Context<IConstruct[]>();

export function share(shared: IConstruct, user: IConstruct): void {
  const users = sharers.on(shared) ?? [];
  users.push(user);
  sharers.attach(shared, users);
}
