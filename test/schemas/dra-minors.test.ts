import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { DEVICE_APIS } from '../../schemas/devices';
import type { Schema } from '../../schemas/schema';
import { isServed } from '../../src/checks/devices/features';
import { draFeatureNotInVersion } from '../../src/checks/rules/devices/dra-feature-not-in-version';
import { setOf } from '../support/manifests';
import { differences } from '../support/schema-comparison';
import { describeUpstream, upstream } from '../support/upstream';

const MEANT = [
  // These files have no defaults, and only some have enums. Modes, sources and skipped calls are left to the rules.
  /: default \(|: enum \(.*, undefined\)$|(allocationMode|\.source|skipNodeOperations\[\]): enum \(undefined/,
  // A version has the values and list keys of all its minors here.
  /\.effect: enum|^status\.devices: list keys|^status\S*: only here/,
  // They give a quantity the type string, although numbers pass.
  /: type \("int-or-string", "string"\)/,
  // Alternatives made it optional in 1.33, so a rule asks for it. So does one for a counter's value, from 1.38.
  /(requests\[\]\.deviceClassName|consumesCounters\[\]\.counters\.\*\.value): required upstream/,
  // From 1.37 they no longer mark a spec, without which the object means nothing.
  /^spec(\.spec)?: required here/,
  // 1.38 no longer marks the message of a condition, and from 1.29 these lists of nodes are no longer sets.
  /conditions\[\]\.message: required here|(potential|unsuitable)Nodes: list keys/,
  // The server refuses all but labels and annotations there.
  /^spec\.metadata\.\w+: only upstream/,
];

/** A value of a schema that has the field at the end of some steps, and little else. */
function having(schema: Schema, [step, ...rest]: string[]): unknown {
  if (schema.items) return [having(schema.items, step === '[]' ? rest : [])];
  if (schema.additionalProperties) return { a: having(schema.additionalProperties, rest) };
  if (!schema.properties) return schema.type === 'boolean' || 'a';
  const key = step ?? Object.keys(schema.properties)[0];
  return { [key]: having(schema.properties[key], rest) };
}

describeUpstream("upstream's OpenAPI", () => {
  test.each(Array.from({ length: 12 }, (_, index) => `1.${27 + index}`))('of %s agrees with our DRA', (minor) => {
    const file = JSON.parse(gunzipSync(readFileSync(upstream('workloads/openapi', `${minor}.json.gz`))).toString());
    const definitions = file.definitions ?? file;
    const resolve = (ref: string) => definitions[ref.split('/').at(-1)!];
    const theirs = Object.keys(definitions).flatMap((name) => /\.resource\.(v\w+\.\w+)List$/.exec(name)?.[1] ?? []);
    const served = DEVICE_APIS.flatMap(({ group, version, kinds }) =>
      kinds.map(({ kind, schema }) => ({
        id: `${version}.${kind}`,
        type: { apiVersion: `${group}/${version}`, kind },
        schema,
      })),
    ).filter(({ type }) => isServed(setOf([type], { target: { kubernetesVersion: minor } }).objects[0]));
    expect(served.map(({ id }) => id).sort()).toEqual(theirs.sort());

    const unexplained = served.flatMap(({ id, type, schema }) => {
      // Our schema has the fields of every minor, so a rule must refuse those that this one lacks.
      const isRefused = (line: string) => {
        const steps = /^(\S+): only here$/.exec(line)?.[1].match(/\[\]|[^.[]+/g);
        const object = steps && { ...type, ...(having(schema, steps) as object) };
        return (
          object && draFeatureNotInVersion.check(setOf([object], { target: { kubernetesVersion: minor } })).length > 0
        );
      };
      return differences(schema, resolve(`io.k8s.api.resource.${id}`), resolve)
        .filter((line) => !MEANT.some((meant) => meant.test(line)) && !isRefused(line))
        .map((line) => `${id} ${line}`);
    });
    expect(unexplained).toEqual([]);
  });
});
