import { FIRST_MINOR, kubernetesRelease, settingsOf } from '../../../kubernetes/settings';
import type { Fault } from '../../../manifests/fault';
import { valueAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { type Flag, type NodeView, type Program, switchesIn } from '../../../views/clusters';
import { kubeletConfigOf } from '../../../views/clusters/kubelet-config';
import { Reading } from '../../settings/reading';
import { refusedGates } from '../../settings/switches';
import { refusedValues } from '../../settings/values';

/** The flags whose names do not follow from their field's. */
const FLAGS: Readonly<Record<string, string>> = {
  eventRecordQPS: 'event-qps',
  imageGCHighThresholdPercent: 'image-gc-high-threshold',
  imageGCLowThresholdPercent: 'image-gc-low-threshold',
  kubeAPIQPS: 'kube-api-qps',
  'logging.format': 'logging-format',
  registryPullQPS: 'registry-qps',
  reservedSystemCPUs: 'reserved-cpus',
};

export const flagOf = (field: string): string =>
  Object.hasOwn(FLAGS, field)
    ? FLAGS[field]
    : field.replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$2-').toLowerCase();

/** The fields whose limits are the same in every release. */
const STEADY = [
  'containerLogMaxSize',
  'cpuManagerPolicy',
  'imageGCHighThresholdPercent',
  'imageGCLowThresholdPercent',
  'memoryManagerPolicy',
  'reservedSystemCPUs',
  'systemCgroups',
];

/** The fields whose values depend on the release or on a feature gate. */
const BY_RELEASE = ['cpuCFSQuotaPeriod', 'enforceNodeAllocatable', 'featureGates', 'logging.format', 'tlsCipherSuites'];

/** Puts fields in the place of the flags that a text names, but for those that the kubelet really gets. */
function inFields(text: string, { flags }: Program): string {
  return text
    .replace(/(?:--)?([a-z]+(?:-[a-z]+)+)/g, (all, name: string) => {
      const isFlag = all.startsWith('--') || text.startsWith('Make ');
      return (isFlag && !flags.has(name) && settingsOf('kubelet').get(name)?.field) || all;
    })
    .replace('which no flag sets', 'the default');
}

/** Has the table of settings judge those fields of a kubelet's configuration, as if they were flags. */
export function tableFaults(node: NodeView, kubelet: Program): Fault[] {
  const { settings, sources } = kubeletConfigOf(node, kubelet);
  const isKnown = kubernetesRelease(node.minor) !== undefined;
  const added = STEADY.concat(isKnown ? BY_RELEASE : []).flatMap((field): Flag[] => {
    const name = flagOf(field);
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
  const reading = new Reading(isKnown ? node : { ...node, minor: FIRST_MINOR }, { ...kubelet, flags, gates });
  return [...refusedGates(reading), ...refusedValues(reading)].flatMap((fault) => {
    const file = sources.get(fault.field.split('.')[0]);
    const message = inFields(isKnown ? fault.message : fault.message.replace(reading.title, 'kubelet'), kubelet);
    return file
      ? {
          ...fault,
          field: `${file.field}.content`,
          message: `${file.path}, ${fault.field}: ${message}`,
          fix: inFields(fault.fix, kubelet),
        }
      : [];
  });
}
