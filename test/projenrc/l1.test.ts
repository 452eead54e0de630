import { transformSync } from '@swc/core';
import { Testing } from 'cdk8s';
import { join } from 'node:path';
import { generateModules } from '../../projenrc/l1/module';
import { propName } from '../../projenrc/l1/names';
import type { KindSchema } from '../../schemas/api';
import { choice, type Fields, intOrString, list, map, struct, text } from '../../schemas/schema';

const kindOf = (kind: string, fields: Fields): KindSchema => ({
  kind,
  plural: 'things',
  namespaced: true,
  schema: struct(kind, 'A thing.', fields),
});

const sourceOf = (...kinds: KindSchema[]) =>
  generateModules([{ group: 'example.com', version: 'v1beta2', module: 'example', kinds }])[0][1];

function moduleOf(fields: Fields): any {
  const { code } = transformSync(sourceOf(kindOf('Thing', fields)), {
    jsc: { target: 'es2022', parser: { syntax: 'typescript' } },
    module: { type: 'commonjs' },
  });
  const exports = {};
  new Function('exports', 'require', code)(exports, (path: string) => require(join(__dirname, '../../imports', path)));
  return exports;
}

function bodyOf(fields: Fields, props: (module: any) => object) {
  const module = moduleOf(fields);
  const { apiVersion, kind, metadata, ...body } = new module.Thing(Testing.chart(), 'a', props(module)).toJson();
  return body;
}

test.each([
  ['providerID', 'providerId'],
  ['podCIDRs', 'podCidrs'],
  ['etcdAPICallSeconds', 'etcdApiCallSeconds'],
  ['class', 'class'],
  ['build', 'fieldBuild'],
  ['getFoo', 'fieldGetFoo'],
  ['toString', 'fieldToString'],
  ['$ref', 'ref'],
  ['802.3ad', 'field8023Ad'],
])('the field %s is the prop %s, and is written under its own name', (wire, prop) => {
  expect(propName(wire)).toBe(prop);
  const items = struct('Item', 'An item.', { [wire]: text('A field.') });
  const fields = { many: list('Items.', items), named: map('Items.', items) };
  expect(bodyOf(fields, () => ({ many: [{ [prop]: 'a' }, {}], named: { [prop]: { [prop]: 'b' } } }))).toEqual({
    many: [{ [wire]: 'a' }, {}],
    named: { [prop]: { [wire]: 'b' } },
  });
});

test('a class is named for its kind alone, whatever the version', () => {
  expect(moduleOf({}).Thing.GVK).toEqual({ apiVersion: 'example.com/v1beta2', kind: 'Thing' });
});

test('fooBar and foo.bar keep a type each', () => {
  const source = sourceOf(
    kindOf('Thing', {
      fooBar: struct('Flat', 'One.', { one: text('One.') }),
      foo: struct('Foo', 'Foo.', { bar: struct('Nested', 'Two.', { two: text('Two.') }) }),
    }),
  );
  expect(source).toMatch(/interface Flat \{[^}]*readonly one\?/);
  expect(source).toMatch(/interface Nested \{[^}]*readonly two\?/);
});

test('generation stops where a field or a type would be lost', () => {
  const part = (title: string, field: string) => struct(title, 'A part.', { [field]: text('A field.') });
  expect(() => moduleOf({ providerID: text(), providerId: text() })).toThrow('would share one prop');
  expect(() => moduleOf({ a: part('Part', 'x'), b: part('Part', 'y') })).toThrow('two different shapes');
  expect(() => moduleOf({ a: part('AWSPart', 'x') })).toThrow('without acronyms');
  expect(() => sourceOf(kindOf('Machine', { spec: part('MachineSpec', 'x') }), kindOf('MachineSpec', {}))).toThrow(
    'MachineSpec is the name of both',
  );
});

test('an enum has plain member names, and stays a string where a value would be lost', () => {
  expect(moduleOf({ a: choice('When', 'When.', ['on-failure', 'Always']) }).When).toEqual({
    ON_FAILURE: 'on-failure',
    ALWAYS: 'Always',
  });
  for (const values of [['', 'a'], ['http', 'HTTP'], ['a(b)'], ['a-b', 'a_b']]) {
    expect(sourceOf(kindOf('Thing', { a: choice('Odd', 'Odd.', values) }))).toContain('readonly a?: string;');
  }
});

test('an int-or-string is written from its class and from a bare value', () => {
  const fields = { a: intOrString('A.'), b: intOrString('B.'), c: intOrString('C.') };
  expect(
    bodyOf(fields, ({ IntOrString }) => ({ a: IntOrString.fromNumber(0), b: IntOrString.fromString('5%'), c: 3 })),
  ).toEqual({ a: 0, b: '5%', c: 3 });
});

test('a time is a string, and status is kept', () => {
  const fields = { status: struct('State', 'State.', { at: text('When.', { format: 'date-time' }) }) };
  expect(sourceOf(kindOf('Thing', fields))).toMatch(/readonly status\?: State;[\s\S]*readonly at\?: string;/);
  const status = { at: '2030-01-31T12:00:00Z' };
  expect(bodyOf(fields, () => ({ status }))).toEqual({ status });
});

test('a kind with an acronym gets a class without one, and keeps its kind', () => {
  const source = sourceOf(kindOf('OCIThing', { a: text() }));
  expect(source).toContain('export class OciThing extends KubeObject');
  expect(source).toContain("kind: 'OCIThing'");
});

test('an API that only the checks need gets no classes', () => {
  const api = { group: 'example.com', version: 'v1', module: 'example', kinds: [kindOf('Thing', {})], noL1: true };
  expect(generateModules([api])).toEqual([['index.ts', '']]);
});
