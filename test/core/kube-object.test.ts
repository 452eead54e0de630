import { App, Chart, JsonPatch, Lazy, type ResolutionContext, Testing } from 'cdk8s';
import { core_v1 as core, preprovisioned_v1alpha1 as konvoy, rbac_v1 as rbac } from '../../src';

const chartIn = (app = Testing.app()) => new Chart(app, 'chart', { namespace: 'fleet', labels: { team: 'a' } });
const spec = { inventoryRef: { name: 'pool' }, providerId: 'first' };
const machine = (more: object = {}) => new konvoy.PreprovisionedMachine(chartIn(), 'm', { spec: { ...spec, ...more } });

function patched(...patches: JsonPatch[]) {
  const object = machine({ extra: ['a'] });
  object.addJsonPatch(...patches);
  return object.toJson();
}

describe('an L1', () => {
  test("is named by its id, takes its chart's namespace and labels, and keeps unknown fields", () => {
    expect(Testing.synth(machine({ futureID: { deep: 1 } }).chart)).toEqual([
      {
        apiVersion: 'infrastructure.cluster.konvoy.d2iq.io/v1alpha1',
        kind: 'PreprovisionedMachine',
        metadata: { name: 'm', namespace: 'fleet', labels: { team: 'a' } },
        spec: { inventoryRef: { name: 'pool' }, providerID: 'first', futureID: { deep: 1 } },
      },
    ]);
  });

  test("that is cluster-scoped never takes its chart's namespace", () => {
    expect(new rbac.ClusterRole(chartIn(), 'r').toJson().metadata).toEqual({ name: 'r', labels: { team: 'a' } });
  });

  test('keeps map keys that JavaScript objects have too', () => {
    const data = JSON.parse('{"constructor":"a","__proto__":"b","resolve":"c","toString":"d"}');
    const { data: written } = new core.ConfigMap(chartIn(), 'c', { data }).toJson();
    expect(Object.entries(written).sort()).toEqual(Object.entries(data).sort());
  });

  test('resolves lazy values when it is written, under wire names', () => {
    let id = 'early';
    const lazy = Lazy.any({ produce: () => ({ ...spec, providerId: Lazy.any({ produce: () => id }) }) });
    const object = new konvoy.PreprovisionedMachine(chartIn(), 'm', { spec: lazy });
    id = 'late';
    expect(object.toJson().spec.providerID).toBe('late');
  });

  test('names its construct when a value cannot be written', () => {
    expect(() => machine({ address: new Date(0) }).toJson()).toThrow('chart/m: a Date cannot be written as JSON');
  });

  test('renders for embedding without a construct', () => {
    expect(konvoy.PreprovisionedMachine.manifest({ spec }).spec.providerID).toBe('first');
  });
});

test('a resolver that was appended to the list of the App is used too', () => {
  const app = new App();
  app.resolvers.push({ resolve: (context) => context.value === '@region' && context.replaceValue('north') });
  expect(new core.ConfigMap(chartIn(app), 'a', { data: { region: '@region' } }).toJson().data).toEqual({
    region: 'north',
  });
});

describe("an App's own resolvers", () => {
  const resolve = (context: ResolutionContext) => context.value === 'TOKEN' && context.replaceValue('resolved');
  const chart = () => chartIn(new App({ resolvers: [{ resolve }] }));

  test('see props, metadata, and what a lazy value produces', () => {
    const data = { a: 'TOKEN', b: Lazy.any({ produce: () => 'TOKEN' }) };
    const json = new core.ConfigMap(chart(), 'c', { metadata: { labels: { a: 'TOKEN' } }, data }).toJson();
    expect([json.metadata.labels.a, json.data]).toEqual(['resolved', { a: 'resolved', b: 'resolved' }]);
  });

  test("see a List's items", () => {
    const items = [{ spec: { ...spec, address: 'TOKEN' } }];
    const json = new konvoy.PreprovisionedMachineList(chart(), 'l', { items }).toJson();
    expect(json.items[0].spec.address).toBe('resolved');
  });
});

describe('a patch', () => {
  test('reaches wire names, unknown fields, status and list items', () => {
    const json = patched(
      JsonPatch.replace('/spec/providerID', 'second'),
      JsonPatch.add('/spec/newField', { at: Lazy.any({ produce: () => 3 }) }),
      JsonPatch.add('/status', { ready: true }),
      JsonPatch.add('/spec/extra/-', 'c'),
      JsonPatch.add('/spec/extra/1', 'b'),
      JsonPatch.move('/spec/inventoryRef/name', '/spec/address'),
    );
    expect([json.spec, json.status]).toEqual([
      { address: 'pool', extra: ['a', 'b', 'c'], inventoryRef: {}, newField: { at: 3 }, providerID: 'second' },
      { ready: true },
    ]);
  });

  test('applies once however often the object is written', () => {
    const object = machine({ extra: [] });
    object.addJsonPatch(JsonPatch.add('/spec/extra/-', 'a'));
    object.toJson();
    expect(object.toJson().spec.extra).toEqual(['a']);
  });

  test.each([
    [JsonPatch.replace('/spec/providerId', 'x'), '/spec has no "providerId"'],
    [JsonPatch.add('/spec/extra/name', 'x'), '/spec/extra is a list'],
    [JsonPatch.add('/spec/extra/5', 'x'), 'has only 1 items'],
    [JsonPatch.add('/spec/none/deep', 'x'), '/spec has no "none"'],
    [JsonPatch.add('/spec/providerID/deep', 'x'), 'is a single value'],
    [JsonPatch.add('spec', 'x'), 'starts with "/"'],
  ])('that would vanish is refused (%#)', (patch, reason) => {
    expect(() => patched(patch)).toThrow(reason);
  });
});

test("a List has no name, and its items take the chart's namespace and labels", () => {
  const list = new konvoy.PreprovisionedMachineList(chartIn(), 'l', { items: [{ metadata: { name: 'a' }, spec }] });
  const { kind, metadata, items } = list.toJson();
  expect([kind, metadata]).toEqual(['PreprovisionedMachineList', {}]);
  expect(items).toMatchObject([
    {
      kind: 'PreprovisionedMachine',
      metadata: { name: 'a', namespace: 'fleet', labels: { team: 'a' } },
      spec: { providerID: 'first' },
    },
  ]);
});
