export { Hosts } from './hosts';
export { Inventory } from './inventory';
