import { parseIp } from '../../../kubernetes/address';
import { HARMS } from '../../../kubernetes/settings/harms';
import type { Fault } from '../../../manifests/fault';
import { machineGroups, type MachineGroup, nodeOf, type NodeView } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';
import { Reading } from '../../settings/reading';
import { mayBePatched } from '../node-files/named-files';
import { nodeFaults, violationIn } from './kubeadm-faults';

/** The kubelet's flags that differ from host to host, and whether a value names one host. */
const OF_ONE_HOST: Readonly<Record<string, (value: string) => boolean>> = {
  'hostname-override': (value) => /^[\w.-]+$/.test(value),
  'node-ip': (value) => value.split(',').some((each) => /[1-9a-f]/i.test(each) && parseIp(each)),
};

function harmsOn(node: NodeView): Fault[] {
  return node.programs.flatMap((program) =>
    (HARMS[program.component] ?? []).flatMap(({ flag, when, harm, fix }) => {
      const field = program.flags.get(flag)?.field;
      if (!field || mayBePatched(node, program)) return [];
      const reading = new Reading(node, program);
      const holds = reading.typeOf(flag) && when.every((condition) => reading.holds(condition));
      return holds ? { field, message: `With this --${flag}, ${harm}.`, fix } : [];
    }),
  );
}

function sharedIdentity(group: MachineGroup): Violation[] {
  const { kubeadm, replicas = 0 } = group;
  // The last program is the kubelet of the hosts that join.
  const flags = nodeOf(group)?.programs.at(-1)?.flags;
  if (!kubeadm || !flags || replicas < 2) return [];
  return Object.entries(OF_ONE_HOST).flatMap(([name, isOfOneHost]) => {
    const { field, value = '' } = flags.get(name) ?? {};
    if (!field || !isOfOneHost(value)) return [];
    return violationIn(kubeadm, {
      field,
      message: `All ${replicas} machines get --${name}=${value}, which fits only one host.`,
      fix: 'Remove the flag, or have a command before kubeadm set it on each host.',
    });
  });
}

export const harmfulFlag: IRule = {
  id: 'harmful-flag',
  severity: Severity.WARNING,
  summary: 'No flag that its program accepts keeps nodes from joining or the cluster from working.',
  check: (manifests) => [...nodeFaults(manifests, harmsOn), ...machineGroups(manifests).flatMap(sharedIdentity)],
};
