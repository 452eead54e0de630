export type { CsvInventoryOptions } from './csv';
export { Hosts } from './hosts';
export { Inventory } from './inventory';
