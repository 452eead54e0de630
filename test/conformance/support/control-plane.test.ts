import { join } from 'node:path';
import { accepted, useControlPlane } from '../../support/control-plane';

const plane = useControlPlane();
const settings = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { a: '1' } });

test('the client creates, changes, lists and deletes an object', async () => {
  const object = settings('changed');
  expect((await plane.create(object)).status).toBe(201);
  accepted(await plane.apply({ ...object, data: { a: '2' } }));
  accepted(await plane.patch(object, { data: { b: '3' } }));
  expect(accepted(await plane.get(object)).data).toEqual({ a: '2', b: '3' });
  expect(accepted(await plane.list(object)).items.map((each: any) => each.metadata.name)).toContain('changed');
  accepted(await plane.delete(object));
  expect((await plane.get(object)).status).toBe(404);
});

test('validation is strict, a dry run stores nothing, and an impersonated user has only its own rights', async () => {
  const object = settings('refused');
  expect((await plane.create({ ...object, date: {} })).body.message).toContain('unknown field "date"');
  expect((await plane.create(object, { as: 'nobody' })).status).toBe(403);
  expect((await plane.create(object, { dryRun: true })).status).toBe(201);
  expect((await plane.get(object)).status).toBe(404);
});

test('kubectl sees installed CRDs at once', async () => {
  expect((await plane.kubectl('get', 'preprovisionedinventories')).status).toBe(1);
  await plane.installCrds([join(__dirname, '../../../crds')]);
  expect(await plane.kubectl('get', 'preprovisionedinventories')).toMatchObject({ status: 0 });
});
