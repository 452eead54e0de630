import { canonicalJson } from '../../../src/manifests/canonical';
import { accepted, useControlPlane } from '../../support/control-plane';
import { seedsOf } from './samples';
import { KINDS } from './servers';

const server = useControlPlane();

const objects = KINDS.filter(({ api }) => api.module === 'core' || api.module === 'rbac').flatMap(
  ({ apiVersion, kind, namespaced }) =>
    (seedsOf(kind, 'v1') ?? [{}]).map((body) => {
      const metadata = { name: 'sample', ...(namespaced && { namespace: 'default' }) };
      return [kind, { apiVersion, kind, metadata, ...body }] as const;
    }),
);

test.each(objects)('a %s has the canonical form of what the server makes of it', async (_, written) => {
  const returned = accepted(await server.create(written, { dryRun: true }));
  const { uid, creationTimestamp, managedFields, ...metadata } = returned.metadata;
  expect(canonicalJson({ ...returned, metadata })).toEqual(canonicalJson(written));
});
