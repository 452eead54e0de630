import { join } from 'node:path';
import { readObjects } from '../../../src/files/object-reader';
import { adopted, bundleOf, changesBetween } from '../../adopt/adopted';
import { accepted, useControlPlane } from '../../support/control-plane';
import { objectsIn, PROJECT } from '../../support/examples';
import { describeUpstream, upstream } from '../../support/upstream';

describeUpstream("the vendor's bundle on a real API server", () => {
  const plane = useControlPlane();

  test('is adopted from its dump, and applying the result changes no spec', async () => {
    await plane.installCrds([upstream('capi', 'v1.10.10'), join(PROJECT, 'crds')]);
    const objects = readObjects(upstream('konvoy', 'nkp-2.17-bundle.yaml'))
      .map(({ json }): any => json)
      .filter(({ kind }) => kind !== 'Secret');
    const items: any[] = [];
    for (const object of objects) items.push(accepted(await plane.create(object)));

    const dump = bundleOf([{ apiVersion: 'v1', kind: 'List', items }]);
    const { dist, source } = adopted(dump);
    expect(changesBetween(dump, dist)).toEqual([]);
    expect(source).toBe(adopted(bundleOf(objects)).source);

    const written = objectsIn(dist);
    expect(written).toHaveLength(items.length);
    for (const object of written) {
      const before = accepted(await plane.get(object));
      const after = accepted(await plane.apply(object));
      expect([after.spec, after.data]).toEqual([before.spec, before.data]);
    }
  });
});
