import { durationSeconds } from '../../../kubernetes/duration';
import { parseQuantity } from '../../../kubernetes/quantity';
import { type Fault, Severity } from '../../../manifests/fault';
import { listAt, objectAt, stepsOf, textAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { hostPath, type NodeView, type Program } from '../../../views/clusters';
import { documentsIn, finalText } from '../../../views/clusters/documents';
import { kubeletConfigOf } from '../../../views/clusters/kubelet-config';
import { filesUnder } from '../../../views/clusters/patches';
import { inFile, schemaFaults, syntaxFault, typeFault } from './contents';
import { has } from './demand';
import { tableFaults } from './kubelet-table';

/** The flags whose names do not follow from their field's. */
const FLAGS: Readonly<Record<string, string>> = {
  eventRecordQPS: 'event-qps',
  imageGCHighThresholdPercent: 'image-gc-high-threshold',
  imageGCLowThresholdPercent: 'image-gc-low-threshold',
  kubeAPIQPS: 'kube-api-qps',
  registryPullQPS: 'registry-qps',
  reservedSystemCPUs: 'reserved-cpus',
};

const flagOf = (field: string): string =>
  Object.hasOwn(FLAGS, field)
    ? FLAGS[field]
    : field.replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$2-').toLowerCase();

const seconds = (value: unknown, otherwise = 0): number => durationSeconds(String(value)) ?? otherwise;
const isAmount = (text: unknown): boolean => (parseQuantity(String(text)) ?? -1n) >= 0n;
const isThreshold = (text: unknown): boolean =>
  isAmount(text) || (/^[\d.]+%$/.test(String(text)) && parseFloat(String(text)) <= 100);
const SIGNAL = /^((allocatableM|m)emory\.available|pid\.available|(node|image|container)fs\.(available|inodesFree))$/;
const entriesOf = (config: JsonObject, field: string): [string, unknown][] =>
  Object.entries(objectAt(config, field) ?? {});

/** The fields that a demand reads, what must hold of them, and that in words. */
type Demand = readonly [fields: string, holds: (config: JsonObject) => boolean, message: string];

/** The kubelet's demands on its whole configuration. A field that is not set has the kubelet's default. */
const DEMANDS: readonly Demand[] = [
  [
    'imageGCLowThresholdPercent imageGCHighThresholdPercent',
    (c) => Number(c.imageGCLowThresholdPercent ?? 80) < Number(c.imageGCHighThresholdPercent ?? 85),
    'imageGCLowThresholdPercent, by default 80, must be below imageGCHighThresholdPercent, by default 85.',
  ],
  [
    'imageMaximumGCAge imageMinimumGCAge',
    (c) => seconds(c.imageMaximumGCAge) === 0 || seconds(c.imageMaximumGCAge) > (seconds(c.imageMinimumGCAge) || 120),
    'imageMaximumGCAge must be above imageMinimumGCAge, by default 2m.',
  ],
  [
    'shutdownGracePeriodCriticalPods shutdownGracePeriod',
    (c) => seconds(c.shutdownGracePeriodCriticalPods) <= seconds(c.shutdownGracePeriod),
    'shutdownGracePeriodCriticalPods is part of shutdownGracePeriod, and cannot be longer.',
  ],
  [
    'shutdownGracePeriodByPodPriority shutdownGracePeriod',
    (c) => !has(c, 'shutdownGracePeriodByPodPriority') || seconds(c.shutdownGracePeriod) === 0,
    'shutdownGracePeriodByPodPriority excludes shutdownGracePeriod.',
  ],
  ...['shutdownGracePeriod', 'shutdownGracePeriodCriticalPods'].map((field): Demand => [
    field,
    (c) => seconds(c[field]) === 0 || seconds(c[field]) >= 1,
    'It must be 0s, or at least 1s.',
  ]),
  [
    'maxParallelImagePulls serializeImagePulls',
    (c) => String(c.serializeImagePulls) !== 'true' || !(Number(c.maxParallelImagePulls) > 1),
    'maxParallelImagePulls above 1 excludes serializeImagePulls.',
  ],
  ['containerLogMonitorInterval', (c) => seconds(c.containerLogMonitorInterval) >= 3, 'It must be at least 3s.'],
  [
    'containerLogMaxSize',
    (c) => c.containerLogMaxSize === '' || parseQuantity(String(c.containerLogMaxSize)) !== undefined,
    'It must be a quantity, such as 10Mi.',
  ],
  [
    'memorySwap',
    (c) => /^((No|Limited|Unlimited)Swap)?$/.test(textAt(c, 'memorySwap.swapBehavior') ?? ''),
    'swapBehavior must be NoSwap or LimitedSwap.',
  ],
  ['memoryThrottlingFactor', (c) => c.memoryThrottlingFactor !== 0, 'It must be above 0.'],
  [
    'systemCgroups cgroupRoot',
    (c) => !has(c, 'systemCgroups') || has(c, 'cgroupRoot'),
    'systemCgroups needs cgroupRoot.',
  ],
  [
    'reservedSystemCPUs',
    (c) => /^(\d+(-\d+)?(,\d+(-\d+)?)*)?$/.test(String(c.reservedSystemCPUs)),
    'It must list CPUs, as in 0-1,4.',
  ],
  [
    'reservedSystemCPUs systemReservedCgroup kubeReservedCgroup',
    (c) => !has(c, 'reservedSystemCPUs') || !(has(c, 'systemReservedCgroup') || has(c, 'kubeReservedCgroup')),
    'reservedSystemCPUs excludes systemReservedCgroup and kubeReservedCgroup.',
  ],
  [
    'cpuManagerPolicy kubeReserved systemReserved',
    (c) =>
      c.cpuManagerPolicy !== 'static' ||
      has(c, 'reservedSystemCPUs') ||
      /cpu(":"|=)[\d.]*[1-9]/.test(JSON.stringify([c.kubeReserved, c.systemReserved])),
    'The static policy needs cpu in kubeReserved or systemReserved, or reservedSystemCPUs.',
  ],
  [
    'memoryManagerPolicy',
    (c) => c.memoryManagerPolicy !== 'Static' || has(c, 'reservedMemory'),
    'The Static policy needs reservedMemory.',
  ],
  [
    'evictionSoft',
    (c) =>
      typeof c.evictionSoftGracePeriod === 'string' ||
      entriesOf(c, 'evictionSoft').every(([signal]) => objectAt(c, 'evictionSoftGracePeriod')?.[signal]),
    'Each signal needs its period in evictionSoftGracePeriod.',
  ],
  [
    'evictionSoftGracePeriod',
    (c) =>
      entriesOf(c, 'evictionSoftGracePeriod').every(
        ([signal, period]) => SIGNAL.test(signal) && seconds(period, -1) >= 0,
      ),
    'It maps a signal to a duration, as in memory.available: 1m30s.',
  ],
  ...['evictionHard', 'evictionSoft', 'evictionMinimumReclaim'].map((field): Demand => [
    field,
    (c) => entriesOf(c, field).every(([signal, amount]) => SIGNAL.test(signal) && isThreshold(amount)),
    'It maps a signal to a quantity or a percentage, as in memory.available: 500Mi.',
  ]),
  ...['kube', 'system'].flatMap((owner): Demand[] => [
    [
      `${owner}Reserved`,
      (c) =>
        entriesOf(c, `${owner}Reserved`).every(
          ([name, amount]) => /^(cpu|memory|ephemeral-storage|pid)$/.test(name) && isAmount(amount),
        ),
      'It maps cpu, memory, ephemeral-storage or pid to a quantity, as in memory: 1Gi.',
    ],
    [
      'enforceNodeAllocatable',
      (c) =>
        has(c, `${owner}ReservedCgroup`) ||
        !listAt(c, 'enforceNodeAllocatable').some((each) => String(each).startsWith(owner)),
      `${owner}-reserved needs ${owner}ReservedCgroup.`,
    ],
  ]),
];

/** The fields that the demands read without naming them. */
const ALSO_READ = ['evictionSoftGracePeriod', 'kubeReservedCgroup', 'reservedMemory'];
const READ = [...new Set([...DEMANDS.flatMap(([fields]) => fields.split(' ')), ...ALSO_READ])];

/** The files in `config-dir` must each say what they are. */
function dropInFaults(node: NodeView, { flags }: Program): Fault[] {
  const folder = flags.get('config-dir')?.value;
  return (folder ? filesUnder(node, hostPath(folder)) : []).flatMap((file) => {
    const text = file.path.endsWith('.conf') ? finalText(node, file) : undefined;
    if (text === undefined) return [];
    const { documents, fault } = documentsIn(text);
    const found = fault
      ? syntaxFault(fault, false)
      : typeFault('KubeletConfiguration', documents.at(0)?.value, node.minor ?? Infinity);
    return found ? inFile(file, documents.at(0), 'kubelet', found) : [];
  });
}

/** Judges what the spec's files set in a kubelet's configuration, together with the flags that go before them. */
export function kubeletFaults(node: NodeView, kubelet: Program): Fault[] {
  const { settings, sources, isWhole } = kubeletConfigOf(node, kubelet);
  const dropIns = dropInFaults(node, kubelet);
  // A file of another kind is reported as such.
  if (sources.size === 0 || (settings.kind ?? 'KubeletConfiguration') !== 'KubeletConfiguration') return dropIns;
  const byFlag = (field: string): string | undefined => kubelet.flags.get(flagOf(field))?.value;
  const topOf = ({ field }: Fault): string => String(stepsOf(field)[0]);
  // A flag replaces a value that is out of range, but the file must decode first.
  const faults = schemaFaults('KubeletConfiguration', settings, false).filter(
    (fault) => byFlag(topOf(fault)) === undefined || !/out of range|is not one of/.test(fault.message),
  );
  if (isWhole && faults.every(({ severity }) => severity === Severity.WARNING)) {
    const config = Object.fromEntries(READ.map((field) => [field, byFlag(field) ?? settings[field]]));
    for (const [fields, holds, message] of DEMANDS) {
      const field = fields.split(' ').find((each) => settings[each] !== undefined && byFlag(each) === undefined);
      if (field && !holds(config)) faults.push({ field, message, fix: 'Mend the setting.' });
    }
  }
  return dropIns.concat(
    isWhole && faults.every(({ severity }) => severity === Severity.WARNING) ? tableFaults(node, kubelet) : [],
    faults.flatMap((fault) => {
      const file = sources.get(topOf(fault));
      return file ? inFile(file, documentsIn(file.text ?? '').documents.at(-1), 'kubelet', fault) : [];
    }),
  );
}
