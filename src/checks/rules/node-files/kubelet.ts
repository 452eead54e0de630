import { durationSeconds } from '../../../kubernetes/duration';
import { settingsOf } from '../../../kubernetes/settings';
import { type Fault, Severity } from '../../../manifests/fault';
import { childField, objectAt, stepsOf, textAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { hostPath, type NodeView, type Program } from '../../../views/clusters';
import { documentsIn, finalText } from '../../../views/clusters/documents';
import { kubeletConfigOf } from '../../../views/clusters/kubelet-config';
import { filesUnder } from '../../../views/clusters/patches';
import { inFile, schemaFaults, syntaxFault, typeFault } from './contents';
import { has } from './demand';
import { flagOf, tableFaults } from './kubelet-table';

const seconds = (value: unknown, otherwise = 0): number => durationSeconds(String(value)) ?? otherwise;
const entriesOf = (config: JsonObject, field: string): [string, unknown][] =>
  Object.entries(objectAt(config, field) ?? {});

/** The fields that a demand reads, what must hold of them, and that in words. */
type Demand = readonly [fields: string, holds: (config: JsonObject) => boolean, message: string];

/** The kubelet's demands on fields that have no row in the table of settings. A field that is not set has the kubelet's default. */
const DEMANDS: readonly Demand[] = [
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
    'memorySwap',
    (c) => /^((No|Limited|Unlimited)Swap)?$/.test(textAt(c, 'memorySwap.swapBehavior') ?? ''),
    'swapBehavior must be NoSwap or LimitedSwap.',
  ],
  ['memoryThrottlingFactor', (c) => c.memoryThrottlingFactor !== 0, 'It must be above 0.'],
  [
    'evictionSoft',
    (c) =>
      typeof c.evictionSoftGracePeriod === 'string' ||
      entriesOf(c, 'evictionSoft').every(([signal]) => objectAt(c, 'evictionSoftGracePeriod')?.[signal]),
    'Each signal needs its period in evictionSoftGracePeriod.',
  ],
];

const READ = [...new Set([...DEMANDS.flatMap(([fields]) => fields.split(' ')), 'evictionSoftGracePeriod'])];

const THRESHOLDS = 'It maps a signal to a quantity or a percentage, as in memory.available: 500Mi.';
const RESERVED = 'It maps cpu, memory, ephemeral-storage or pid to a quantity, as in memory: 1Gi.';

/** The maps whose entries must fit their flag's form: the sign that the flag has after a key, and the form in words. */
const MAPS: readonly (readonly [field: string, sign: string, message: string])[] = [
  ['evictionHard', '<', THRESHOLDS],
  ['evictionSoft', '<', THRESHOLDS],
  ['evictionMinimumReclaim', '=', THRESHOLDS],
  ['evictionSoftGracePeriod', '=', 'It maps a signal to a duration, as in memory.available: 1m30s.'],
  ['kubeReserved', '=', RESERVED],
  ['systemReserved', '=', RESERVED],
];

function entryFaults(settings: JsonObject, { flags }: Program): Fault[] {
  return MAPS.filter(([field]) => !flags.has(flagOf(field))).flatMap(([field, sign, message]) => {
    const forms =
      settingsOf('kubelet')
        .get(flagOf(field))
        ?.limits.flatMap(({ form }) => form ?? []) ?? [];
    return entriesOf(settings, field)
      .filter((entry) => !forms.every((form) => form.test(entry.join(sign), NaN)))
      .map(([key]) => ({ field: childField(field, key), message, fix: 'Mend this entry.' }));
  });
}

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
    faults.push(...entryFaults(settings, kubelet));
  }
  return dropIns.concat(
    isWhole && faults.every(({ severity }) => severity === Severity.WARNING) ? tableFaults(node, kubelet) : [],
    faults.flatMap((fault) => {
      const file = sources.get(topOf(fault));
      return file ? inFile(file, documentsIn(file.text ?? '').documents.at(-1), 'kubelet', fault) : [];
    }),
  );
}
