import { ApiObject, Lazy, Testing } from 'cdk8s';
import { metadataJson } from '../../src/core/metadata-json';

const metadataOf = (metadata: object) =>
  new ApiObject(Testing.chart(), 'a', { apiVersion: 'v1', kind: 'ConfigMap', metadata }).metadata;

test.each([
  {},
  { name: 'a', namespace: '', labels: { b: '', a: '1' }, annotations: { z: 'x' } },
  { labels: { a: undefined, b: 1 } },
  { annotations: { a: Lazy.any({ produce: () => 'late' }) } },
  { name: Lazy.any({ produce: () => 'late' }) },
  { finalizers: ['example.com/keep'] },
  { ownerReferences: [{ apiVersion: 'v1', kind: 'Secret', name: 'a', uid: '1' }] },
  { generateName: 'a-' },
])('gives what cdk8s gives for %j, in the same order', (props) => {
  const metadata = metadataOf(props);
  expect(JSON.stringify(metadataJson(metadata))).toBe(JSON.stringify(metadata.toJson()));
});

test('does without cdk8s for the usual metadata, and sees later changes', () => {
  const metadata = metadataOf({ name: 'a' });
  const slowWay = jest.spyOn(metadata, 'toJson');
  metadata.addLabel('tier', 'gold');
  expect(metadataJson(metadata)).toEqual({ name: 'a', labels: { tier: 'gold' } });
  expect(slowWay).not.toHaveBeenCalled();
});
