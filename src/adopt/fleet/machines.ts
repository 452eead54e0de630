// A fleet's hosts and pinned names are data, so they go to two files that the program reads.
import { isIP } from 'node:net';
import { hostKey } from '../../kubernetes/address';
import { filled } from '../constructs/values';
import { type Call, type Code, Import, Verbatim } from '../program/code';
import { quoted } from '../program/print';
import type { SideFiles } from '../program/side-files';
import type { Unit } from './units';

/** The props of a control plane or a pool that `machinesOf` gives. */
export const MACHINE_PROPS = ['hosts', 'machineTemplateName', 'bootstrapTemplateName'];

const PLAIN_NAME = /^[a-z\d][a-z\d.-]*$/;
const PLAIN_HOST = /^(?=.{1,253}$)([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)*[a-z]([a-z\d-]{0,61}[a-z\d])?$/i;

interface Machines {
  readonly group: string;
  readonly addresses: readonly string[];
  readonly pins?: Code;
}

function machinesOf({ name, options, stack }: Unit): Machines {
  const { hosts, machineTemplateName, bootstrapTemplateName } = (
    stack ? options : options.controlPlane
  ) as Unit['options'];
  return {
    group: stack ? `${stack.name}_${name}` : `${name}_control-plane`,
    addresses: (hosts as Call).args[0] as string[],
    pins: filled({ machineTemplateName, bootstrapTemplateName }),
  };
}

/** Whether an inventory gives back a stack's or a pool's hosts as they are. It would read other text as syntax. */
export function fitsInventory(unit: Unit): boolean {
  const { addresses } = machinesOf(unit);
  return (
    [unit, unit.stack ?? unit].every(({ name, options }) => PLAIN_NAME.test(name) && !options.clusterName) &&
    addresses.every((address) => (isIP(address) > 0 && !address.includes('%')) || PLAIN_HOST.test(address)) &&
    new Set(addresses.map(hostKey)).size === addresses.length
  );
}

/** Stores the two files, and returns the lines that declare `machinesOf`. */
export function storeMachines(files: SideFiles, units: readonly Unit[]): Verbatim {
  const all = units.map(machinesOf);
  const groups = all.map(({ group, addresses }) => [`[${group}]`, ...addresses, ''].join('\n'));
  const inventory = files.add(['clusters', 'hosts.ini'], groups.join('\n'));
  const entries = all.flatMap(({ group, pins }) => (pins ? `  "${group}": ${JSON.stringify(pins)}` : []));
  const pins = entries.length > 0 && files.add(['clusters', 'pins.json'], `{\n${entries.join(',\n')}\n}\n`);
  const lines = [
    `const inventory = Inventory.fromFile(${quoted(inventory.path)});`,
    ...(pins
      ? [
          '// The names that the running templates have. Each holds until its template changes.',
          `const pins: Record<string, object> = JSON.parse(readFileSync(${quoted(pins.path)}, 'utf8'));`,
        ]
      : []),
    'const machinesOf = (cluster: string, pool: string) => ({',
    '  hosts: inventory.group(`${cluster}_${pool}`),',
    ...(pins ? ['  ...pins[`${cluster}_${pool}`],'] : []),
    '});',
  ];
  const uses = [
    new Import('cdk8s-preprovisioned', 'Inventory'),
    ...(pins ? [new Import('node:fs', 'readFileSync')] : []),
  ];
  return new Verbatim(lines.join('\n'), uses);
}
