import { extname } from 'node:path';
import { InputError } from '../../files/input-error';
import { parseObjects } from '../../files/object-reader';
import { readText } from '../../files/text-file';
import { parseYaml } from '../../files/yaml-reader';
import { textAt } from '../../support/fields';
import { ansibleDialect, readAnsibleYaml } from './ansible-yaml';
import { type CsvInventoryOptions, parseCsv } from './csv';
import type { GroupTree } from './group-tree';
import { parseIni } from './ini';
import { MAX_INVENTORY_BYTES } from './limits';
import { readProviderInventories } from './provider-yaml';
import { withVariableFolders } from './variable-folders';

/** Ansible also takes YAML from a file with no extension. No INI file can start like this. */
function startsAsYaml(source: string): boolean {
  return /^(---|[\w.-]+:(\s|$))/.test(/^[^\s#].*/m.exec(source)?.[0] ?? '');
}

function parse(source: string, path: string, columns?: CsvInventoryOptions): GroupTree {
  const extension = extname(path).toLowerCase();
  if (columns || ['.csv', '.tsv'].includes(extension)) return parseCsv(source, path, columns);
  if (!['.yaml', '.yml', '.json'].includes(extension) && !(extension === '' && startsAsYaml(source))) {
    return withVariableFolders(parseIni(source, path));
  }
  const documents = parseYaml(source, path, ansibleDialect());
  return documents.some(({ value }) => textAt(value, 'kind'))
    ? readProviderInventories(parseObjects(source, path), path)
    : withVariableFolders(readAnsibleYaml(documents, path));
}

/** With `columns`, the file is a table whatever its name. */
export function readInventoryFile(path: string, columns?: CsvInventoryOptions): GroupTree {
  if (/\.(xls[xm]?|ods)$/i.test(path)) throw new InputError(path, 'this is a workbook. Save its sheet as CSV (UTF-8).');
  const source = readText(path, MAX_INVENTORY_BYTES);
  if (source.trim() === '') throw new InputError(path, 'the file is empty.');
  if (source.slice(0, 2).includes('\0')) throw new InputError(path, 'this is not UTF-8 text. Save it as UTF-8.');
  if (source.startsWith('```')) throw new InputError(`${path}:1`, 'this is a Markdown code fence. Delete both fences.');
  if (source.startsWith('$ANSIBLE_VAULT') || source.startsWith('#!')) {
    const advice = 'Save its hosts with "ansible-inventory --list --yaml", and read that file.';
    throw new InputError(path, `this is a script, or encrypted with Ansible Vault. ${advice}`);
  }
  return parse(source, path, columns).complete();
}
