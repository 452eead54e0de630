import { childField } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { nearest } from '../../support/nearest';
import { type Place, stepInto } from './place';
import type { Problem } from './problem';

const MOST_LISTED = 8;

/** Reports a field that the schema lacks, with what was probably meant: another spelling, or another depth. */
export function unknownField(place: Place, key: string): Problem {
  const known = Object.keys(place.node?.properties ?? {});
  const unset = known.filter((name) => !Object.hasOwn(place.value as JsonObject, name));
  const problem = {
    breach: 'unknown-field',
    field: childField(place.field, key),
    message: `There is no field ${JSON.stringify(key)} here. The server refuses it, or drops it without a word.`,
  } as const;
  const standingFor = (home: Place | undefined, name: string): Pick<Problem, 'standsFor'> =>
    home?.node?.required?.includes(name) && !Object.hasOwn(home.value as JsonObject, name)
      ? { standsFor: childField(home.field, name) }
      : {};

  const meant = nearest(key, unset) ?? nearest(key, known);
  if (meant) {
    const message = `There is no field ${JSON.stringify(key)} here. Did you mean "${meant}"?`;
    return { ...problem, message, fix: `Rename it to "${meant}".`, ...standingFor(place, meant) };
  }
  const home = neighbours(place).find(({ node }) => node?.properties && Object.hasOwn(node.properties, key));
  if (home) {
    const standsFor = home.value ? standingFor(home, key) : standingFor(place, String(home.step));
    return { ...problem, fix: `Move it to ${childField(home.field, key)}.`, ...standsFor };
  }
  const choices = known.length > 0 && known.length <= MOST_LISTED ? ` The fields here are ${known.join(', ')}.` : '';
  return { ...problem, fix: `Remove it.${choices}`, isNovel: true };
}

/** The structs one level of indentation away. */
function neighbours(place: Place): Place[] {
  const below = Object.keys(place.node?.properties ?? {}).map((name) => stepInto(place, name));
  const above = typeof place.step === 'number' ? place.parent?.parent : place.parent;
  return above ? [...below, above] : below;
}
