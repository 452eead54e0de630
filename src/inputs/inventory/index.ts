export { Hosts } from './hosts';
