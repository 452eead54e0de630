import type { IConstruct } from 'constructs';
import { UserError } from '../support/user-error';
import { isOurs } from './one-copy';

// cdk8s makes `instanceof` true of any Chart or ApiObject, and `of()` return any Chart or App. Subclasses inherit both.
// jsii lets no static method narrow the type that it returns, so each `of()` of ours is marked `@jsii ignore`. Python and
// Go still reach it, through the one that they inherit.

type Class<T> = { readonly name: string; readonly prototype: T };

/** Makes `instanceof` true only of the class's own instances, and the same for each of its subclasses. */
export function narrowInstanceOf(type: Class<object>): void {
  Object.defineProperty(type, Symbol.hasInstance, { value: Function.prototype[Symbol.hasInstance] });
}

/** Returns the nearest scope of a class, which can be the construct itself. */
export function enclosing<T extends object>(type: Class<T>, construct: IConstruct): T {
  const name = type.name.replace(/^_/, '');
  const scopes = construct?.node?.scopes;
  if (!scopes) throw new UserError(`${name}.of() takes a construct.`);
  const found = scopes.reverse().find((scope) => isOurs(scope, type));
  if (!found) throw new UserError(`${construct.node.path || 'The app'} is in no ${name}.`);
  return found as unknown as T;
}
