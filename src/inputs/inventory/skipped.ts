import { listed } from '../../support/wording';
import type { Row } from './csv-rows';

/** A part of an inventory that no pool got, although it may have been meant for one. */
export interface Skipped {
  readonly message: string;
  readonly fix: string;
}

interface HostRow extends Row {
  readonly address: string;
}

const placesOf = (rows: Iterable<Row>): string =>
  listed(
    [...rows].map(({ origin }) => origin()),
    10,
  );

/** @param selecting the columns by which the program chose hosts */
export function skippedRows(
  rows: readonly HostRow[],
  doubtful: readonly Row[],
  selecting: readonly number[],
  isInPool: (address: string) => boolean,
): Skipped[] {
  // A spreadsheet saves the value of a merged cell in its first row only.
  const merged = new Set<Row>();
  for (const column of selecting) {
    let filled: HostRow | undefined;
    for (const row of rows) {
      if (row.cells[column]) filled = row;
      else if (filled && isInPool(filled.address) && !isInPool(row.address)) merged.add(row);
    }
  }
  const skipped: Skipped[] = [];
  if (merged.size > 0) {
    skipped.push({
      message: `No pool has ${placesOf(merged)}. The cell that selects hosts is empty there, as in a merged cell.`,
      fix: 'Fill in the cell on each row. For a host that is meant for no pool, write a value such as "unused".',
    });
  }
  if (doubtful.length > 0) {
    skipped.push({
      message: `A # at the start made a comment of ${placesOf(doubtful)}, which has an address in its column.`,
      fix: 'If it is a host, remove the #. If it is a comment, put a space after the #.',
    });
  }
  return skipped;
}

export function skippedFile(file: string): Skipped {
  return {
    message: `${file} is encrypted with Ansible Vault and was not read, so an SSH user or port in it is not used.`,
    fix: 'Set ssh.user and ssh.port in the program, or encrypt single values instead of the file.',
  };
}
