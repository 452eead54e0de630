import {
  type ApiObject,
  App,
  ImplicitTokenResolver,
  LazyResolver,
  NumberStringUnionResolver,
  ResolutionContext,
} from 'cdk8s';
import { isObject } from '../support/json';
import { isPlain, isToken, unwrap } from './wire-json';

/** The resolvers of every cdk8s App, whose work `toWire` does. They go by name, since cdk8s may be installed twice. */
const STOCK_RESOLVERS = [LazyResolver, ImplicitTokenResolver, NumberStringUnionResolver].map(({ name }) => name);

/** Offers every value to the resolvers that the user gave the object's App, and then what each lazy value or token gives. */
export function resolved<T>(object: ApiObject, props: T, at: string[] = []): T {
  const resolvers = App.of(object).resolvers.filter((each) => !STOCK_RESOLVERS.includes(each.constructor.name));
  const resolve = (key: string[], value: unknown): unknown => {
    if (value === undefined || value === null) return value;
    const context = new ResolutionContext(object, key, value);
    for (const resolver of resolvers) {
      resolver.resolve(context);
      if (context.replaced) return resolve(key, context.replacedValue);
    }
    if (isToken(value)) return resolve(key, unwrap(value));
    if (Array.isArray(value)) return value.map((item, index) => resolve([...key, `${index}`], item));
    if (!isObject(value) || !isPlain(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, resolve([...key, name], item)]));
  };
  return resolvers.length > 0 ? (resolve(at, props) as T) : props;
}
