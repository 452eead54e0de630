import type { CelFunc, CelInput, CelType, CelValue } from '@bufbuild/cel';
import { groupBy } from '../../support/maps';
import { cel, unsure } from './library';
import { opaqueOf } from './values';

/**
 * Functions by their signatures, such as `sets.contains(list, list)`, or `string split(string)` for a method. Its
 * receiver is the first argument, and a value of one of Kubernetes' types arrives as its content. They replace the library's.
 */
export type Overloads = Readonly<Record<string, (...args: never[]) => CelInput>>;

const SIGNATURE = /^(?:(\w+) )?([^ (]+)\((.*)\)$/;

export function celFunctions(overloads: Overloads): CelFunc[] {
  const { celFunc, celMethod, listType, mapType, objectType, CelScalar } = cel();
  const { BOOL, DOUBLE, DYN, INT, STRING } = CelScalar;
  const map = mapType(DYN, DYN);
  const known: Record<string, CelType> = {
    ...{ bool: BOOL, double: DOUBLE, dyn: DYN, int: INT, string: STRING, list: listType(DYN), map },
    ...{ duration: objectType('google.protobuf.Duration'), timestamp: objectType('google.protobuf.Timestamp') },
  };
  const rows = Object.entries(overloads).map(([signature, call]) => {
    const [, receiver, name, args] = SIGNATURE.exec(signature) ?? [];
    const types = [receiver, ...args.split(', ')].filter(Boolean);
    return { name, isMethod: receiver !== undefined, types, call: call as (...args: unknown[]) => CelInput };
  });
  // The library takes all of Kubernetes' types for maps, so it cannot choose between them.
  const alike = groupBy(
    rows,
    ({ name, isMethod, types }) => `${name} ${isMethod} ${types.map((each) => known[each] ?? map)}`,
  );
  return [...alike.values()].map((group) => {
    const choose = (...args: CelValue[]): CelInput => {
      const inner = args.map(opaqueOf);
      const fits = (type: string, index: number): boolean =>
        (type in known && type !== 'map') || type === (inner[index]?.type ?? 'map');
      const row = group.find(({ types }) => types.every(fits));
      if (row) return row.call(...args.map((arg, index) => (row.types[index] in known ? arg : inner[index]?.content)));
      if (inner.some((each) => each?.type === 'unknown')) unsure();
      throw new Error(`found no matching overload for '${name}'`);
    };
    const [{ name, isMethod, types }] = group;
    const [first, ...rest] = types.map((each) => known[each] ?? map);
    if (!isMethod) return celFunc(name, first ? [first, ...rest] : [], DYN, choose);
    return celMethod(name, first, rest, DYN, function (...args) {
      return choose(this, ...args);
    });
  });
}
