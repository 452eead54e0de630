import type * as CsvParse from 'csv-parse/sync';
import { InputError } from '../../files/input-error';
import { isHostName } from '../../kubernetes/address';
import { nearest } from '../../support/nearest';
import { onFirstUse } from '../../support/on-first-use';
import { hostIp } from './connection';
import type { Origin } from './variables';

const csvParse = onFirstUse((): typeof CsvParse => require('csv-parse/sync'));

/** A line that starts with `#`, unless that is a spreadsheet's error value. */
const COMMENT = /^ *"?#(?!N\/A|(NAME|REF|VALUE|NUM|NULL|DIV\/0|SPILL|CALC)[!?])/;

export interface Row {
  readonly cells: readonly string[];
  readonly origin: Origin;
}

export interface Table {
  readonly header: Row;
  readonly rows: readonly Row[];
  /** Rows such as `#1042,192.0.2.22`, which are read as comments although they may be data. */
  readonly doubtful: readonly Row[];
}

/** Splits a line that is not parsed, well enough to see what it holds. */
const roughCells = (line: string, separator: string | RegExp): string[] =>
  line.split(separator).map((cell) => cell.replaceAll('"', '').trim());

/** The first line with that heading, and the separator beside it. A comment counts only if no other line has it. */
function findHeader(lines: readonly string[], heading: string, path: string): { at: number; delimiter: string } {
  const name = heading.replace(/[^\w\s]/g, '\\$&');
  const cell = new RegExp(`(?:^#?|([,;\\t|]))"?[^\\S\\t]*"?${name}[^\\S\\t]*"?[^\\S\\t]*(?:([,;\\t|])|$)`, 'i');
  const plain = lines.findIndex((line) => cell.test(line) && !COMMENT.test(line));
  const at = plain >= 0 ? plain : lines.findIndex((line) => cell.test(line));
  if (at < 0) {
    // Only a likely heading is quoted, since a file without a header can start with a password.
    const cells = roughCells(lines.slice(0, 5).join(), /[,;\t|]/);
    const similar = nearest(heading, cells) ?? cells.find((each) => /^(\w+ )?(ip(v[46])?|address)( \w+)?$/i.test(each));
    const advice = `Name the column: Inventory.fromCsv(path, { addressColumn: '${similar ?? '...'}' }).`;
    throw new InputError(path, `no column is headed "${heading}". ${advice}`);
  }
  const [, before, after] = cell.exec(lines[at]) ?? [];
  return { at, delimiter: after ?? before ?? ',' };
}

/** The header and the rows below it, without comments and empty rows. What stands above the header is a title. */
export function tableOf(source: string, path: string, addressHeading: string): Table {
  const lines = source.split(/\r\n?|\n/);
  const { at, delimiter } = findHeader(lines, addressHeading, path);
  const rough = (index: number): Row => ({
    cells: roughCells(lines[index], delimiter),
    origin: () => `${path}:${index + 1}`,
  });
  const comments: Row[] = [];
  let isInQuotes = false;
  const body = lines.slice(at).map((line, index) => {
    // A header can be written as a comment, or start with the column `#`.
    if (index === 0) return line.replace(/^# *(?=\w)/, '');
    if (!isInQuotes && COMMENT.test(line)) {
      comments.push(rough(at + index));
      return '';
    }
    if (line.split('"').length % 2 === 0) isInQuotes = !isInQuotes;
    return line;
  });

  const [header, ...rows] = parseRows(body.join('\n'), delimiter, (line) => `${path}:${at + line}`);
  const column = header.cells.findIndex((cell) => cell.toLowerCase() === addressHeading.toLowerCase());
  const isHost = ({ cells }: Row): boolean => hostIp(cells[column] ?? '') !== undefined;
  const early = lines.findIndex((line, index) => index < at && !COMMENT.test(line) && isHost(rough(index)));
  if (early >= 0) {
    throw new InputError(rough(early).origin(), 'this host stands above the header. Move the header to the top.');
  }
  for (const row of rows) refuseSwallowedRow(row, column, delimiter);
  const mayBeData = (row: Row): boolean =>
    !/^#+ /.test(row.cells[0]) &&
    (isHost(row) || (column > 0 && /^\w[\w-]*(\.[\w-]+)*$/.test(row.cells[column] ?? '')));
  return { header, rows: rows.filter(({ cells }) => cells.some(Boolean)), doubtful: comments.filter(mayBeData) };
}

/** Two stray quotes, such as inch marks, make one cell of all that lies between them. */
function refuseSwallowedRow({ cells, origin }: Row, column: number, delimiter: string): void {
  const at = cells.findIndex((cell) => cell.includes('\n'));
  if (at < 0) return;
  const isOtherHost = (line: string): boolean => {
    const parts = roughCells(line, delimiter);
    const address = parts[column] ?? '';
    const isAddress = hostIp(address) !== undefined || (isHostName(address) && /[.\d]\w|\d$/.test(address));
    return isAddress && address !== cells[column] && parts.length > Math.max(at, 1);
  };
  if (!cells.join(delimiter).split('\n').some(isOtherHost)) return;
  const problem = 'a quote here closes only on a later line, so the row of another host is read as part of a cell.';
  throw new InputError(origin(), `${problem} Remove the stray quotes, or put the cell on one line.`);
}

function parseRows(text: string, delimiter: string, at: (line: number) => string): Row[] {
  const rows: Row[] = [];
  let linesRead = 0;
  try {
    csvParse().parse(text, {
      delimiter,
      relax_column_count: true,
      trim: true,
      on_record: (cells: string[], context) => {
        const line = linesRead + 1;
        linesRead = context.lines;
        rows.push({ cells: cells.map((cell) => cell.trim()), origin: () => at(line) });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof csvParse().CsvError)) throw error;
    // The library's own message quotes the cell, which can be a password.
    throw new InputError(at(linesRead + 1), 'a quote is not closed, or stands in a cell that is not quoted.');
  }
  return rows;
}
