import { refuseMisfit, shape, struct } from '../../core/prop-shape';
import { InputError } from '../../files/input-error';
import { entryOf } from '../../support/maps';
import { nearest } from '../../support/nearest';
import { listed } from '../../support/wording';
import type { CsvInventoryOptions } from './csv';
import type { Group, GroupTree, ListedHost } from './group-tree';
import { Hosts } from './hosts';
import { readInventoryFile } from './inventory-file';
import { InventoryHost } from './inventory-host';

const MAX_GROUPS_LISTED = 50;

const heading = shape('the heading of a column', (value) => typeof value === 'string' && value.trim() !== '');
const csvShape = struct<CsvInventoryOptions>({ addressColumn: heading, groupColumn: heading });

/**
 * A list of hosts that you already keep in a file.
 */
export class Inventory {
  /**
   * Reads an Ansible inventory (INI or YAML), a CSV table with an `address` column, a plain list of addresses, or
   * YAML that holds `PreprovisionedInventory` objects. Nothing is run and no host is contacted.
   *
   * @param path the file, whose extension says whether it is YAML or CSV
   */
  public static fromFile(path: string): Inventory {
    return new Inventory(readInventoryFile(path));
  }

  /**
   * Reads a table with headings of its own, such as NetBox's export of devices. Its other columns are variables.
   */
  public static fromCsv(path: string, options: CsvInventoryOptions = {}): Inventory {
    refuseMisfit('Inventory.fromCsv', csvShape, options);
    return new Inventory(readInventoryFile(path, options));
  }

  private readonly tree: GroupTree;
  private readonly groups = new Map<Group, Hosts>();
  private readonly hosts = new Map<ListedHost, InventoryHost>();

  private constructor(tree: unknown) {
    this.tree = tree as GroupTree;
  }

  /**
   * The names of the groups: `all`, then `ungrouped` if some host is in no other, then the file's own in its order.
   */
  public get groupNames(): string[] {
    const { groups, ungrouped } = this.tree;
    return [...groups.values()].filter((group) => group !== ungrouped || group.hosts.size).map(({ name }) => name);
  }

  /**
   * The hosts of a group and of its child groups. Every host is in `all`.
   */
  public group(name: string): Hosts {
    const { tree } = this;
    const group = tree.groups.get(tree.fold(String(name)));
    if (!group) throw this.unknownGroup(String(name));
    if (group !== tree.all) tree.selectedBy.group = true;
    return entryOf(this.groups, group, () =>
      Hosts._from(tree.hostsOf(group).map((host) => entryOf(this.hosts, host, () => new InventoryHost(tree, host)))),
    );
  }

  private unknownGroup(name: string): InputError {
    const names = this.groupNames;
    const similar = nearest(name, names);
    const known = `The groups are ${listed(names, MAX_GROUPS_LISTED)}.`;
    const hint = similar ? ` Did you mean ${similar}?` : '';
    return new InputError(this.tree.path, `there is no group ${name}.${hint} ${known}`);
  }
}
