import type { Fault } from '../../../manifests/fault';
import { valueAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { type Flag, type NodeView, type Program, switchesIn } from '../../../views/clusters';
import { kubeletConfigOf } from '../../../views/clusters/kubelet-config';
import { Reading } from '../../settings/reading';
import { refusedGates } from '../../settings/switches';
import { refusedValues } from '../../settings/values';

/** The fields whose values depend on the release or on a feature gate, and the flag that each stands for. */
const FLAGS = {
  cpuCFSQuotaPeriod: 'cpu-cfs-quota-period',
  enforceNodeAllocatable: 'enforce-node-allocatable',
  featureGates: 'feature-gates',
  'logging.format': 'logging-format',
  tlsCipherSuites: 'tls-cipher-suites',
};

/** Has the table of settings judge those fields of a kubelet's configuration, as if they were flags. */
export function tableFaults(node: NodeView, kubelet: Program): Fault[] {
  const { settings, sources } = kubeletConfigOf(node, kubelet);
  const added = Object.entries(FLAGS).flatMap(([field, name]): Flag[] => {
    const value = valueAt(settings, field);
    // A flag replaces a field, except that gates are merged one by one.
    if (isObject(value)) {
      const gates = Object.entries(value).filter(([gate]) => !kubelet.gates.has(gate));
      return [{ name, field, value: gates.map((pair) => pair.join('=')).join() }];
    }
    const text = String(value ?? '');
    return text === '' || kubelet.flags.has(name) ? [] : [{ name, field, value: text }];
  });
  if (added.length === 0) return [];
  // Without their fields, the real flags count and are not reported a second time.
  const real = [...kubelet.flags.values()].map(({ name, value }) => ({ name, value }));
  const flags = new Map([...real, ...added].map((flag) => [flag.name, flag]));
  const gates = new Map([...switchesIn(flags.get('feature-gates')), ...kubelet.gates]);
  const reading = new Reading(node, { ...kubelet, flags, gates });
  return [...refusedGates(reading), ...refusedValues(reading)].flatMap((fault) => {
    const file = sources.get(fault.field.split('.')[0]);
    return file
      ? { ...fault, field: `${file.field}.content`, message: `${file.path}, ${fault.field}: ${fault.message}` }
      : [];
  });
}
