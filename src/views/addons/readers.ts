import { InputError } from '../../files/input-error';
import { parseYaml } from '../../files/yaml-reader';
import { below, childField, type FieldValue, objectAt, textAt, valueAt, valuesAt } from '../../support/fields';

// The ways in which addons write a setting. Each reader gives the values in one object, with their fields.

export type Reader = (json: unknown) => FieldValue[];

export const at =
  (...patterns: string[]): Reader =>
  (json) =>
    patterns.flatMap((pattern) => valuesAt(json, pattern));

/** Reads only an object, or the items of a list in it, that passes a test. */
export const where =
  (test: (json: unknown) => boolean, read: Reader, list?: string): Reader =>
  (json) =>
    (list ? valuesAt(json, list) : [{ field: '', value: json }])
      .filter(({ value }) => test(value))
      .flatMap((item) => read(item.value).map(({ field, value }) => ({ field: childOf(item.field, field), value })));

const childOf = (parent: string, field: string): string => (parent ? `${parent}.${field}` : field);

const containers = at('spec.template.spec.containers[]', 'spec.containers[]');

/** A variable of any container. One that comes from elsewhere is empty. */
export const env =
  (...names: string[]): Reader =>
  (json) =>
    containers(json)
      .flatMap((container) => below(container, 'env[]'))
      .filter(({ value }) => names.includes(textAt(value, 'name') ?? ''))
      .map(({ field, value }) => ({ field: `${field}.value`, value: valueAt(value, 'value') ?? '' }));

/** An empty value for each container that takes its variables from another object. */
export const envFrom: Reader = (json) =>
  containers(json).flatMap((container) => below(container, 'envFrom[]').map(({ field }) => ({ field, value: '' })));

export const args: Reader = (json) =>
  containers(json).flatMap((container) => [...below(container, 'command[]'), ...below(container, 'args[]')]);

/** The entries of a ConfigMap whose keys match. */
export const entries =
  (keys: RegExp): Reader =>
  (json) =>
    Object.entries(objectAt(json, 'data') ?? {})
      .filter(([key]) => keys.test(key))
      .map(([key, value]) => ({ field: childField('data', key), value }));

/** The first group of each match in the values. */
export const matches =
  (pattern: RegExp, read: Reader): Reader =>
  (json) =>
    read(json).flatMap(({ field, value }) =>
      [...String(value).matchAll(pattern)].map(([, part]) => ({ field, value: part })),
    );

/** The items of values that are lists with commas or spaces. */
export const items = (read: Reader): Reader => matches(/([^\s,]+)/g, read);

/** What a pattern reaches in values that are YAML text. Broken YAML holds nothing. */
export const inYaml =
  (pattern: string, read: Reader): Reader =>
  (json) =>
    read(json).flatMap(({ field, value: text }) => {
      try {
        const found = parseYaml(String(text), field).flatMap((document) => valuesAt(document.value, pattern));
        return found.map(({ value }) => ({ field, value }));
      } catch (error) {
        if (error instanceof InputError) return [];
        throw error;
      }
    });
