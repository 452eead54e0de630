import { analysisOf, type Read } from '../../inputs/dra/selector-analysis';
import { parseQualifiedName } from '../../inputs/dra/values';
import { below, type FieldValue } from '../../support/fields';
import { derivedNames, expressionsOf } from './claims';
import type { Supply } from './supply';

/** The attribute that a constraint names, under either key. */
export function attributesOf(constraint: FieldValue): FieldValue[] {
  return [...below(constraint, 'matchAttribute'), ...below(constraint, 'distinctAttribute')];
}

/** Returns the attributes and capacities that are read but that no device has, at most one for each field. */
export function unpublishedReads(
  supply: Supply,
  selecting: readonly FieldValue[],
  constraints: readonly FieldValue[] = [],
): (Read & { readonly field: string })[] {
  const isMissing = ({ table, name }: Read): boolean => !supply.names[table].has(name);
  const inSelectors = selecting.flatMap(expressionsOf).flatMap(({ field, expression }) => {
    const read = analysisOf(expression).reads.find(isMissing);
    return read ? [{ ...read, field }] : [];
  });
  const inConstraints = constraints
    .flatMap(attributesOf)
    .flatMap(({ field, value: name }) =>
      typeof name === 'string' && parseQualifiedName(name) ? [{ field, name, table: 'attributes' as const }] : [],
    );
  const derived = selecting.flatMap(derivedNames);
  return [...inSelectors, ...inConstraints.filter((read) => isMissing(read) && !derived.includes(read.name))];
}
