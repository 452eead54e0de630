import type * as CsvParse from 'csv-parse/sync';
import { InputError } from '../../files/input-error';
import { onFirstUse } from '../../support/on-first-use';
import { checkedAddress } from './connection';
import { GroupTree } from './group-tree';
import { refuseStrayLabel } from './stray-label';
import type { Origin, Variables } from './variables';

const csvParse = onFirstUse((): typeof CsvParse => require('csv-parse/sync'));

/** The cell that marks the header row, with the separators on either side of it. */
const ADDRESS_HEADING = /(?:^|([,;\t|]))"?[^\S\t]*"?address[^\S\t]*"?[^\S\t]*(?:([,;\t|])|$)/i;
const LOGIN_HEADING = /^(ssh)?[ _-]?(user|port)$/;

interface Row {
  readonly cells: readonly string[];
  readonly origin: Origin;
}

const foldCase = (text: string): string => text.toLowerCase();

/** The header and the rows below it. Whatever stands above the header is a title. */
function rowsOf(source: string, path: string): Row[] {
  const lines = source.split(/\r\n?|\n/);
  const title = lines.findIndex((line) => ADDRESS_HEADING.test(line));
  if (title < 0) throw new InputError(path, 'no column is headed "address". Add or rename the heading.');
  const [, before, after] = ADDRESS_HEADING.exec(lines[title]) ?? [];
  const rows: Row[] = [];
  let linesRead = title;
  try {
    csvParse().parse(lines.slice(title).join('\n'), {
      delimiter: after ?? before ?? ',',
      relax_column_count: true,
      trim: true,
      on_record: (cells: string[], context) => {
        const line = linesRead + 1;
        linesRead = title + context.lines;
        rows.push({ cells: cells.map((cell) => cell.trim()), origin: () => `${path}:${line}` });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof csvParse().CsvError)) throw error;
    // The library's own message quotes the cell, which can be a password.
    throw new InputError(`${path}:${linesRead + 1}`, 'a quote is not closed, or stands in a cell that is not quoted.');
  }
  return rows.filter(({ cells }, index) => index === 0 || (cells.some(Boolean) && !cells[0].startsWith('#')));
}

function columnsOf({ cells, origin }: Row): string[] {
  const columns = cells.map(foldCase);
  const seen = new Set<string>();
  for (const column of columns.filter(Boolean)) {
    if (seen.has(column)) throw new InputError(origin(), `two columns are headed "${column}".`);
    seen.add(column);
  }
  return columns;
}

/** A host can have several rows, one for each group, as long as they do not contradict each other. */
function readCells(tree: GroupTree, columns: readonly string[], { cells, origin }: Row, variables: Variables): void {
  cells.forEach((value, index) => {
    const column = columns[index];
    if (!value || !column || column === 'group' || column === 'address') return;
    const earlier = variables.get(column);
    if (earlier && earlier.value !== value) {
      throw new InputError(origin(), `this host has another ${column} at ${earlier.origin()}.`);
    }
    tree.assign(variables, column, { value, origin });
    const [, ssh, setting] = LOGIN_HEADING.exec(column) ?? [];
    if (setting) tree.assign(variables, `ansible_${ssh ? 'ssh_' : ''}${setting}`, { value, origin });
  });
}

/** Reads a spreadsheet's export. Headings, group names and values are the same in any letter case. */
export function parseCsv(source: string, path: string): GroupTree {
  const [header, ...rows] = rowsOf(source, path);
  const columns = columnsOf(header);
  const [addressAt, groupAt] = [columns.indexOf('address'), columns.indexOf('group')];
  const tree = new GroupTree(path, foldCase);
  for (const column of columns) tree.variableNames.add(column);

  for (const row of rows) {
    const { cells, origin } = row;
    const address = foldCase(cells[addressAt] ?? '');
    if (address === 'address') {
      if (columnsOf(row).join() === columns.join()) continue;
      throw new InputError(origin(), `this header differs from the one at ${header.origin()}. Keep one table a file.`);
    }
    if (cells.slice(columns.length).some(Boolean)) {
      throw new InputError(origin(), 'this row has more cells than the header. Quote a cell that holds the separator.');
    }
    if (cells.some((cell) => /[^\P{Cc}\t\n]/u.test(cell))) {
      throw new InputError(origin(), 'a cell holds an invisible control character. Type it again.');
    }
    if (!address) throw new InputError(origin(), 'this row has no address. Fill it in, or start the row with #.');
    const host = tree.addHost(checkedAddress(address, origin), tree.all, origin);
    const groups = (cells[groupAt] ?? '').split(/[,;|\n]/).map((name) => name.trim());
    for (const name of groups.filter(Boolean)) tree.addHost(address, tree.addGroup(name), origin);
    readCells(tree, columns, row, (host.assignments[0] ??= new Map()));
  }
  refuseStrayLabel([...tree.hosts.values()], 'If it is a host, give it a group.');
  return tree;
}
