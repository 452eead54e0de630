import { InputError } from '../../files/input-error';
import type { SourcedObject } from '../../files/object-reader';
import { childField, listAt, textAt, valueAt } from '../../support/fields';
import { GroupTree } from './group-tree';
import type { Variables } from './variables';

function readInventory(tree: GroupTree, { json, originOf }: SourcedObject): void {
  const name = textAt(json, 'metadata.name');
  if (!name || tree.groups.get(name)?.hosts.size) {
    throw new InputError(originOf('metadata.name'), 'each PreprovisionedInventory needs a name of its own.');
  }
  if (!Array.isArray(valueAt(json, 'spec.hosts'))) {
    throw new InputError(originOf('spec.hosts'), 'expected a list under spec.hosts.');
  }
  const group = tree.addGroup(name);
  listAt(json, 'spec.hosts').forEach((_, index) => {
    const address = childField('spec.hosts', index, 'address');
    if (!valueAt(json, address)) throw new InputError(originOf(address), 'expected a host as "address: ...".');
    const fields = { ansible_host: address, ansible_user: 'spec.sshConfig.user', ansible_port: 'spec.sshConfig.port' };
    const variables: Variables = new Map();
    for (const [variable, field] of Object.entries(fields)) {
      tree.assign(variables, variable, { value: valueAt(json, field), origin: () => originOf(field) });
    }
    // Two inventories can give one address different logins, and each keeps its own.
    const identity = JSON.stringify([...variables.values()].map(({ value }) => value));
    tree.addHost(identity, group, () => originOf(address)).assignments.push(variables);
  });
}

/** Makes a group of each PreprovisionedInventory, and passes over a bundle's other objects. */
export function readProviderInventories(objects: readonly SourcedObject[], path: string): GroupTree {
  const inventories = objects.filter(({ json }) => json.kind === 'PreprovisionedInventory');
  if (inventories.length === 0) {
    throw new InputError(path, 'it holds Kubernetes objects, but no PreprovisionedInventory.');
  }
  const tree = new GroupTree(path);
  for (const inventory of inventories) readInventory(tree, inventory);
  return tree;
}
