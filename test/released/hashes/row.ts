/** What the row shows, its hash, and the objects that all have that hash. */
export type Row = readonly [title: string, hash: string, ...objects: object[]];

type Fields = Record<string, unknown>;

/** Gives a function that makes objects of one type from a spec, in which `'a.b': 1` stands for `a: { b: 1 }`. */
export function objectsOfType(apiVersion: string, kind: string, prefix = '') {
  return (fields: Fields = {}, metadata: Fields = { name: 'a' }) => {
    const object = { apiVersion, kind, metadata };
    for (const [field, value] of Object.entries(fields)) {
      const steps = `spec.${prefix}${field}`.split('.');
      const parent = steps.slice(0, -1).reduce((each: any, step) => (each[step] ??= {}), object);
      parent[steps.at(-1)!] = value;
    }
    return object;
  };
}

/** The same for the two versions of a Cluster API kind. */
export function bothVersions(group: string, kind: string, prefix = '') {
  return [objectsOfType(`${group}/v1beta1`, kind, prefix), objectsOfType(`${group}/v1beta2`, kind, prefix)];
}
