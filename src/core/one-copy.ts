import type { IConstruct } from 'constructs';
import { dirname } from 'node:path';
import { UserError } from '../support/user-error';

// Each copy of the library keeps its own notes on which cluster a construct belongs to, and cannot read another's. So
// an app that mixed two copies would send objects to the wrong cluster.

const OWNER = Symbol.for('cdk8s-preprovisioned.owner');
const THIS_COPY = { folder: dirname(dirname(__dirname)) };

export function secondCopy(evidence: string): Error {
  return new UserError(
    `cdk8s-preprovisioned is installed twice, and one app cannot use two copies: ${evidence}.\n` +
      '  Fix: make it a peer dependency of each package that builds on it. `npm ls cdk8s-preprovisioned` shows them.',
  );
}

/** Marks a construct's app as this copy's, and throws if another copy has marked it. */
export function claimApp({ node }: IConstruct): void {
  const owner = ((node.root as { [OWNER]?: typeof THIS_COPY })[OWNER] ??= THIS_COPY);
  if (owner !== THIS_COPY) {
    throw secondCopy(`${node.path || 'a call on the app'} uses ${THIS_COPY.folder}, and the app ${owner.folder}`);
  }
}

/** Whether a value is of one of our classes. It throws for a value of another copy's class of that name. */
export function isOurs(value: unknown, type: { readonly name: string; readonly prototype: object }): boolean {
  const bare = (name: string): string => name.replace(/^_/, '');
  // Not `instanceof`, which cdk8s makes true of any Chart or ApiObject.
  if (Object.prototype.isPrototypeOf.call(type.prototype, value as object)) return true;
  if (!jsiiTypesOf(value).includes(bare(type.name))) return false;
  throw secondCopy(`this ${bare(type.name)} comes from another copy than ${THIS_COPY.folder}`);
}

/** The classes of this library, in any copy and any release, that a value is an instance of. */
export function jsiiTypesOf(value: unknown): string[] {
  const names: string[] = [];
  for (let type = value?.constructor; type; type = Object.getPrototypeOf(type)) {
    const fqn: string = Reflect.get(type, Symbol.for('jsii.rtti'))?.fqn ?? '';
    if (fqn.startsWith('cdk8s-preprovisioned.')) names.push(fqn.slice(fqn.indexOf('.') + 1));
  }
  return names;
}
