import type { Fault } from '../../../manifests/fault';
import { valueAt, valuesAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { derived, remembered } from '../../../support/on-first-use';
import type { NodeView } from '../../../views/clusters';
import { type Documents, documentsIn, finalText } from '../../../views/clusters/documents';
import { filesUnder } from '../../../views/clusters/patches';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from '../cluster/kubeadm-faults';
import { pluginFaults } from './admission';
import { documentFaults, inFile, isStrict, syntaxFault, typeFault } from './contents';
import { onceEach } from './once-each';
import type { FormatName } from './formats';
import { kubeletFaults } from './kubelet';
import { formatOf, kubeadmFileAt, mayBePatched, type NamedFile, namedFiles } from './named-files';
import { holdsCertificate, holdsKey } from './pem';

const FIRST_WITHOUT_KMS_V1 = 29;

/** Takes the format and the minor, with a space between. */
const judged = derived(({ documents: [first], fault }: Documents) =>
  remembered((key): Fault[] => {
    const [format, minor] = [key.split(' ')[0] as FormatName, Number(key.split(' ')[1])];
    if (fault) return [syntaxFault(fault, isStrict(format, minor))];
    // The kubelet's settings are judged once all its files are merged.
    if (format === 'KubeletConfiguration') return [typeFault(format, first?.value, minor) ?? []].flat();
    return documentFaults(format, first?.value, minor);
  }),
);

/** Before there was an AdmissionConfiguration, two plugins read the file by themselves. They still do. */
const isOldAdmissionFile = (value: unknown): boolean =>
  isObject(value) && !value.kind && ('imagePolicy' in value || 'podNodeSelectorPluginConfig' in value);

/** What is wrong with a document only beside its program's other flags. */
function besideFlags({ kind, program }: NamedFile, value: unknown, minor: number): Fault[] {
  if (kind === 'AdmissionConfiguration') return pluginFaults(program, value, minor);
  if (kind === 'EncryptionConfiguration' && minor >= FIRST_WITHOUT_KMS_V1 && !program.gates.get('KMSv1')) {
    const [message, fix] = [
      'This is KMS v1, whose feature gate KMSv1 is off.',
      'Set apiVersion: v2, or turn the gate on.',
    ];
    return valuesAt(value, 'resources[].providers[].kms')
      .filter((kms) => valueAt(kms.value, 'apiVersion') !== 'v2')
      .map(({ field }) => ({ field, message, fix }));
  }
  if (kind !== 'AuthenticationConfiguration' || !valueAt(value, 'anonymous') || !program.flags.has('anonymous-auth'))
    return [];
  return [{ field: 'anonymous', message: 'The flag anonymous-auth is set too.', fix: 'Remove one of the two.' }];
}

function textFaults(node: NodeView, named: NamedFile): Fault[] {
  const { file, kind, namedBy, program } = named;
  const text = file && finalText(node, file);
  if (!file || text === undefined) return [];
  const format = formatOf(named);
  if (!format) {
    const isWrong =
      kind === 'certificate'
        ? !holdsCertificate(text)
        : kind === 'key' && !holdsKey(text, namedBy === '--service-account-key-file');
    const fault = {
      field: '',
      message: `It holds no ${kind} in PEM, which ${namedBy} needs.`,
      fix: `Put the ${kind} there.`,
    };
    return isWrong ? [inFile(file, undefined, program.component, fault)] : [];
  }
  const minor = node.minor ?? Infinity;
  const parsed = documentsIn(text);
  const [first] = parsed.documents;
  if (format === 'AdmissionConfiguration' && isOldAdmissionFile(first?.value)) return [];
  const faults = judged(parsed)(`${format} ${minor}`);
  const isSound = first && faults.every(({ severity }) => severity === Severity.WARNING);
  return faults
    .concat(isSound ? besideFlags(named, first.value, minor) : [])
    .map((fault) => inFile(file, first, program.component, fault));
}

/** A flag that names a folder of the spec's files, or one of kubeadm's files that is of another kind. */
function wrongPlace(node: NodeView, { program, kind, namedBy, field, onHost, file }: NamedFile): Fault[] {
  if (!field || !onHost || file || kind === 'folder' || kind === 'output') return [];
  const found = filesUnder(node, onHost).length > 0 ? 'folder' : kubeadmFileAt(node, onHost);
  const isFit = kind === found || (found === 'certificate' && namedBy === '--service-account-key-file');
  if (!found || isFit || (kind === 'other' && found !== 'folder')) return [];
  const wanted = kind === 'other' ? 'file' : kind;
  return [
    {
      field,
      message: `${onHost} is a ${found}, where ${namedBy} needs its ${wanted}. ${program.component} exits on that.`,
      fix: `Name the ${wanted}.`,
    },
  ];
}

export const invalidFile: IRule = {
  id: 'invalid-file',
  severity: Severity.ERROR,
  summary: 'A file that a flag names holds what its program can read. A field that the program ignores is a warning.',
  check: (manifests) =>
    nodeFaults(manifests, (node) =>
      onceEach([
        ...namedFiles(node)
          .filter(({ program }) => program.component === 'kubelet' || !mayBePatched(node, program))
          .flatMap((named) => [...wrongPlace(node, named), ...textFaults(node, named)]),
        ...node.programs.flatMap((program) => (program.component === 'kubelet' ? kubeletFaults(node, program) : [])),
      ]),
    ),
};
