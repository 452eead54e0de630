import { readdirSync, readFileSync } from 'node:fs';
import { Inventory } from '../../../src';
import { loginsInInventory, loginsInListing } from '../../support/ansible-listing';
import { describeUpstream, upstream } from '../../support/upstream';

describeUpstream('public inventories', () => {
  const files = readdirSync(upstream('inventories')).filter((name) => /\.(ini|yaml)$/.test(name));

  test.each(files)('every group of %s has the addresses, users and ports that Ansible reads', (file) => {
    const listing = JSON.parse(readFileSync(upstream('inventories', 'expected', `${file}.json`), 'utf8'));
    expect(loginsInInventory(Inventory.fromFile(upstream('inventories', file)))).toEqual(loginsInListing(listing));
  });

  test('the node pools of Konvoy 1 are found by their variable', () => {
    const nodes = Inventory.fromFile(upstream('inventories', 'konvoy1-node-pools.yaml')).group('node');
    expect(nodes.valuesOf('node_pool')).toEqual(['worker', 'monitoring']);
    expect(nodes.where('node_pool', 'monitoring').addresses).toHaveLength(1);
  });

  test("a vendor's whole bundle gives its inventories as groups", () => {
    const { groupNames } = Inventory.fromFile(upstream('konvoy', 'nkp-2.17-bundle.yaml'));
    expect(groupNames).toEqual(['all', expect.stringMatching(/-control-plane$/), expect.stringMatching(/-md-0$/)]);
  });
});
