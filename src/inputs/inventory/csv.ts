import { InputError } from '../../files/input-error';
import { nearest } from '../../support/nearest';
import { checkedAddress, hostIp, isAddress } from './connection';
import { type Row, tableOf } from './csv-rows';
import { GroupTree, type ListedHost } from './group-tree';
import { skippedRows } from './skipped';
import { refuseStrayLabel } from './stray-label';
import type { Variables } from './variables';

const LOGIN_HEADING = /^(ssh)?[ _-]?(user|port)$/;
/** What people and tools write in place of an empty cell. */
const NO_VALUE = /^(\p{Pd}+|#?n[/.]?a\.?|nan|none|null|tb[acd]|todo|unknown)$/u;
/** Among an export's IP addresses, a word such as `DHCP` is a remark and no host name. */
const WORD = /^[^\d.:]+$/;

/**
 * The columns of a table. Headings are the same in any letter case.
 */
export interface CsvInventoryOptions {
  /**
   * The heading of the hosts' addresses, such as NetBox's `IP Address`. A mask such as `/24` is dropped.
   *
   * @default 'address'
   */
  readonly addressColumn?: string;

  /**
   * The heading of the hosts' groups, such as NetBox's `Tags`. A cell can name several, with commas between.
   *
   * @default - `group`, if there is such a column
   */
  readonly groupColumn?: string;
}

/** One spelling for any letter case, and for accents and wide letters however a system stores them. */
const foldCase = (text: string): string => text.normalize('NFKC').toLowerCase();

function columnsOf({ cells, origin }: Row): string[] {
  const columns = cells.map(foldCase);
  const seen = new Map<string, number>();
  columns.forEach((column, index) => {
    const first = column && seen.get(column);
    if (first) throw new InputError(origin(), `columns ${first} and ${index + 1} have the same heading.`);
    seen.set(column, index + 1);
  });
  return columns;
}

/** A host can have several rows, one for each group, as long as they do not contradict each other. */
function contradiction(names: readonly string[], { cells }: Row, host?: ListedHost): string | undefined {
  for (const [index, name] of names.entries()) {
    const earlier = name && cells[index] && host?.assignments[0].get(name);
    if (earlier && earlier.value !== cells[index]) return `this host has another ${name} at ${earlier.origin()}.`;
  }
  return undefined;
}

function readCells(tree: GroupTree, names: readonly string[], { cells, origin }: Row, variables: Variables): void {
  cells.forEach((value, index) => {
    const name = names[index];
    if (!value || !name) return;
    tree.assign(variables, name, { value, origin });
    const [, ssh, setting] = LOGIN_HEADING.exec(name) ?? [];
    if (setting) tree.assign(variables, `ansible_${ssh ? 'ssh_' : ''}${setting}`, { value, origin });
  });
}

function refuseMisfitRow({ cells, origin }: Row, width: number): void {
  if (cells.slice(width).some(Boolean)) {
    throw new InputError(origin(), 'this row has more cells than the header. Quote a cell that holds the separator.');
  }
  if (cells.some((cell) => /[^\P{Cc}\t\n]/u.test(cell))) {
    throw new InputError(origin(), 'a cell holds an invisible control character. Type it again.');
  }
}

/** Reads a spreadsheet's export. Headings, group names and values are the same in any letter case. */
export function parseCsv(source: string, path: string, options: CsvInventoryOptions = {}): GroupTree {
  const { addressColumn = 'address', groupColumn = 'group' } = options;
  const { header, rows, doubtful } = tableOf(source, path, addressColumn.trim());
  const columns = columnsOf(header);
  const [addressAt, groupAt] = [addressColumn, groupColumn].map((name) => columns.indexOf(foldCase(name.trim())));
  if (groupAt < 0 && options.groupColumn !== undefined) {
    const similar = nearest(groupColumn, header.cells);
    const hint = similar ? ` Did you mean ${similar}?` : '';
    throw new InputError(header.origin(), `no column is headed "${groupColumn}".${hint}`);
  }
  const names = columns.map((name, index) => (index === addressAt || index === groupAt ? '' : name));
  const tree = new GroupTree(path, foldCase);
  for (const name of names.filter(Boolean)) tree.variableNames.add(name);
  const holdsIps = rows.some(({ cells }) => hostIp(cells[addressAt] ?? ''));

  const hostRows = rows.flatMap((row) => {
    const { cells, origin } = row;
    const written = foldCase(cells[addressAt] ?? '').replace(NO_VALUE, '');
    if (written === columns[addressAt]) {
      if (columnsOf(row).join() === columns.join()) return [];
      throw new InputError(origin(), `this header differs from the one at ${header.origin()}. Keep one table a file.`);
    }
    refuseMisfitRow(row, columns.length);
    // An export also lists devices that have no address, or share one. Those are errors only once they are selected.
    const isExport = options.addressColumn !== undefined && cells.length >= columns.length;
    const address = isExport && holdsIps && WORD.test(written) ? '' : (hostIp(written) ?? written);
    const conflict = contradiction(names, row, tree.hosts.get(address));
    if (!isExport) {
      if (!address) throw new InputError(origin(), 'this row has no address. Fill it in, or start the row with "# ".');
      checkedAddress(address, origin);
      if (conflict) throw new InputError(origin(), conflict);
    }
    const isSound = isAddress(address);
    const host = tree.addHost(isSound && !conflict ? address : origin(), tree.all, origin);
    if (host.name !== address) host.addressCell = address;
    const groups = (cells[groupAt] ?? '').split(/[,;|\n]/).map((name) => name.trim());
    for (const name of groups.filter(Boolean)) tree.addHost(host.name, tree.addGroup(name), origin);
    readCells(tree, names, row, (host.assignments[0] ??= new Map()));
    return isSound ? { ...row, address } : [];
  });
  refuseStrayLabel([...tree.hosts.values()], 'If it is a host, give it a group.');
  tree.skipped = (isInPool) => {
    const { group, variables } = tree.selectedBy;
    const selecting = names.flatMap((name, index) => ((index === groupAt ? group : variables.has(name)) ? index : []));
    return skippedRows(hostRows, doubtful, selecting, isInPool);
  };
  return tree;
}
