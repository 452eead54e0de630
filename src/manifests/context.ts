import type { IConstruct } from 'constructs';

/** A typed value that a construct attaches to a scope, for a rule or a writer to read from the objects below it. */
export class Context<T> {
  private readonly values = new WeakMap<IConstruct, T>();

  public attach(scope: IConstruct, value: T): void {
    this.values.set(scope, value);
  }

  /** The value on this very construct. */
  public on(construct: IConstruct | undefined): T | undefined {
    return construct && this.values.get(construct);
  }

  /** The value on the construct, or else on the nearest scope above it. */
  public of(construct: IConstruct | undefined): T | undefined {
    for (let scope = construct; scope; scope = scope.node.scope) {
      const value = this.values.get(scope);
      if (value !== undefined) return value;
    }
    return undefined;
  }
}
