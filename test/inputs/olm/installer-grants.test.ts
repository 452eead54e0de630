import fc from 'fast-check';
import { grantsFor, type InstallerGrant } from '../../../src/inputs/olm/installer-grants';
import type { Need } from '../../../src/inputs/olm/installer-needs';
import { type Permission, permissionsIn } from '../../../src/inputs/olm/permissions';

const needs = fc.array(
  fc.record<Need>({
    namespace: fc.constantFrom(undefined, 'a', 'b'),
    verb: fc.constantFrom('get', 'get', 'list', 'patch', '*'),
    group: fc.constantFrom('', '', 'apps', '*'),
    resource: fc.constantFrom('pods', 'pods/scale', 'sets', '*/scale', '*'),
    name: fc.constantFrom(undefined, 'x', 'y'),
    inherited: fc.constantFrom(undefined, true),
    reason: fc.constantFrom('One.', 'Two.'),
  }),
  { maxLength: 25 },
);

function implies(held: Permission, wanted: Permission): boolean {
  const wide = (field: 'group' | 'resource' | 'verb') => held[field] === '*' || held[field] === wanted[field];
  const open = (field: 'name' | 'namespace') => held[field] === undefined || held[field] === wanted[field];
  const resource = wide('resource') || (held.resource === '*/scale' && wanted.resource.endsWith('/scale'));
  return resource && wide('group') && wide('verb') && open('name') && open('namespace');
}

const granted = (grants: InstallerGrant[]) => grants.flatMap(({ rule, namespace }) => permissionsIn([rule], namespace));

test('rules grant every need and nothing else, say nothing twice, and do not depend on the order', () => {
  fc.assert(
    fc.property(needs, (wanted) => {
      const held = granted(grantsFor(wanted));
      expect(wanted.filter((need) => !held.some((each) => implies(each, need)))).toEqual([]);
      expect(held.filter((each) => !wanted.some((need) => implies(need, each)))).toEqual([]);
      expect(held.filter((each) => held.some((other) => other !== each && implies(other, each)))).toEqual([]);
      expect(grantsFor([...wanted].reverse())).toEqual(grantsFor(wanted));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a URL prefix stands for the URLs below it, and keeps their reasons', () => {
  const urls = ['/metrics/cadvisor', '/metrics*', '/healthz'].map((resource) => ({
    verb: 'get',
    resource,
    reason: resource,
  }));
  expect(grantsFor(urls)).toEqual([
    {
      rule: { nonResourceUrls: ['/healthz', '/metrics*'], verbs: ['get'] },
      reasons: ['/healthz', '/metrics*', '/metrics/cadvisor'],
    },
  ]);
});
