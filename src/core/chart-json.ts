import { ApiObject, Chart } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { textAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { groupBy } from '../support/maps';
import { placed, UserError } from '../support/user-error';
import { verbatimFile } from './notes';

/** An object's final JSON, with the construct that made it. */
export interface Written {
  readonly json: JsonObject;
  readonly construct: IConstruct;
}

/** The `toJson` methods of charts that change no object, and so need not be called. */
export const plainToJson = new WeakSet<object>([Chart.prototype.toJson]);

/**
 * What a chart's own `toJson()` returns, if it has one. cdk8s's method, which that calls, would validate the whole app
 * again and add dependencies to it. So for the time of the call, one that only renders takes its place.
 */
export function ownJsonOf(chart: Chart): Written[] | undefined {
  if (plainToJson.has(chart.toJson)) return undefined;
  const base = baseOf(chart);
  const stock = base.toJson;
  if (chart.toJson === stock) return undefined;
  const given = new Map<unknown, IConstruct>();
  base.toJson = function (this: Chart): JsonObject[] {
    return objectsOf(this).map((object) => {
      const json = copyOf(object.toJson());
      if (this === chart) given.set(json, object);
      return json;
    });
  };
  try {
    const result: unknown = chart.toJson();
    if (!Array.isArray(result) || !result.every((each) => isObject(each) || each === undefined)) {
      throw new UserError('its toJson() must return a list of objects.');
    }
    return traced(chart, result.filter(isObject), given);
  } catch (error) {
    throw placed(chart.node.path, error);
  } finally {
    base.toJson = stock;
  }
}

/** The prototype of cdk8s's `Chart`, in whichever copy of cdk8s the chart comes from. */
function baseOf(chart: Chart): Chart {
  const above = Object.getPrototypeOf(chart);
  return 'toJson' in above ? baseOf(above) : chart;
}

function objectsOf(chart: Chart): ApiObject[] {
  return chart.node.findAll().filter((each): each is ApiObject => ApiObject.isApiObject(each) && each.chart === chart);
}

function copyOf(json: JsonObject): JsonObject {
  return JSON.parse(JSON.stringify(json));
}

/** From the surest sign that two objects are the same one to the weakest. */
const SIGNS = [['kind', 'metadata.namespace', 'metadata.name'], ['kind', 'metadata.name'], ['kind']];

/**
 * Finds the construct behind each returned object, which holds its dependencies, suppressions and guards. Objects that
 * are alike by a sign are paired in their order, if there are as many on each side. A new object is the chart's.
 */
function traced(chart: Chart, returned: JsonObject[], given: ReadonlyMap<unknown, IConstruct>): Written[] {
  const makers = new Map(returned.flatMap((json) => (given.has(json) ? [[json, given.get(json)]] : [])));
  for (const fields of SIGNS) {
    const keyOf = (json: JsonObject): string => fields.map((field) => textAt(json, field)).join(' ');
    const taken = new Set(makers.values());
    const free = groupBy(
      objectsOf(chart).filter((object) => !taken.has(object)),
      (object) => keyOf(object.toJson()),
    );
    const open = returned.filter((json) => !makers.has(json));
    for (const [key, alike] of groupBy(open, keyOf)) {
      const objects = free.get(key);
      if (objects?.length === alike.length) alike.forEach((json, index) => makers.set(json, objects[index]));
    }
  }
  return returned.map((json) => {
    const construct = makers.get(json) ?? chart;
    // An encrypted file is written as it is.
    return { construct, json: verbatimFile.on(construct) ? (construct as ApiObject).toJson() : copyOf(json) };
  });
}
