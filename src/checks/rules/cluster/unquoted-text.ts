import { InputError } from '../../../files/input-error';
import { parseYaml } from '../../../files/yaml-reader';
import { ansibleDialect } from '../../../inputs/inventory/ansible-yaml';
import type { Fault } from '../../../manifests/fault';
import { valueAt, valuesAt } from '../../../support/fields';
import { type Bootstrap, programsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

/** What cloud-init takes in a field beside text. */
type Other = 'number' | 'list' | 'false';

/** The fields that Cluster API's templates put into cloud-init's YAML without quotes. */
const UNQUOTED: Readonly<Record<string, readonly Other[]>> = {
  'files[].path': [],
  'files[].owner': [],
  'users[].name': [],
  'users[].passwd': [],
  'users[].gecos': [],
  'users[].groups': ['list'],
  'users[].homeDir': [],
  'users[].shell': [],
  'users[].primaryGroup': ['number'],
  'users[].sudo': ['list', 'false'],
  'users[].sshAuthorizedKeys[]': [],
  'ntp.servers[]': [],
  'diskSetup.partitions[].device': [],
  'diskSetup.partitions[].tableType': [],
  'diskSetup.filesystems[].device': [],
  'diskSetup.filesystems[].filesystem': [],
  'diskSetup.filesystems[].label': [],
  'diskSetup.filesystems[].partition': ['number'],
  'diskSetup.filesystems[].replaceFS': [],
  'diskSetup.filesystems[].extraOpts[]': ['number'],
  'mounts[][]': ['number'],
};

/** Text that brings its own quotes, which is how one gets any value through. */
const QUOTED = /^(".*"|'.*')$/;

/** What systemd splits a variable at, or takes out of it. */
const SPLITS = /[\s"'\\]/;
const QUOTED_WORD = /^("[^"\\\p{Cc}]*"|'[^'\\\p{Cc}]*')$/u;

export const unquotedText: IRule = {
  id: 'unquoted-text',
  severity: Severity.ERROR,
  summary: "Text that goes into cloud-init's YAML or the kubelet's command line without quotes arrives as it is.",
  check: (manifests) => kubeadmFaults(manifests, (each) => [...cloudInitFaults(each), ...kubeletFaults(each)]),
};

function cloudInitFaults({ spec }: Bootstrap): Fault[] {
  if (spec.format === 'ignition') return [];
  const misread = Object.entries(UNQUOTED).flatMap(([pattern, others]) =>
    valuesAt(spec, pattern).filter(
      ({ value }) => typeof value === 'string' && !arrives(value, pattern.endsWith('[]'), others),
    ),
  );
  const modes = valuesAt(spec, 'files[].permissions').filter(
    ({ value }) => typeof value === 'string' && /['\p{Cc}]/u.test(value),
  );
  return [
    ...misread.map(({ field }) => ({
      field,
      message: "Cluster API writes this into cloud-init's YAML without quotes, where it reads as something else.",
      fix: `Choose text without ": ", " #" or a line break that looks like no number. Or put double quotes inside the text, as in '"a #1"'.`,
    })),
    ...modes.map(({ field }) => ({
      field,
      message: "Cluster API writes this between single quotes in cloud-init's YAML, and escapes nothing.",
      fix: 'Give the mode in octal, such as 0644.',
    })),
  ];
}

/** cloud-init reads YAML with the library that Ansible uses. */
function arrives(written: string, isItem: boolean, others: readonly Other[]): boolean {
  // A key that was read from a file ends in a line break, which does no harm.
  const text = isItem ? written.trim() : written.replace(/\r?\n$/, '');
  if (text === '') return true;
  if (/[^\P{Cc}\t]|[\p{Zl}\p{Zp}]/u.test(text)) return false;
  let read: unknown;
  try {
    read = valueAt(
      parseYaml(`- ${isItem ? '' : 'a: '}${text}`, '', ansibleDialect())[0].value,
      isItem ? '[0]' : '[0].a',
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  // PyYAML refuses a tab outside quotes, and takes these forms for other types.
  const isPlain = !/\t|^(=|<<|\d{4}-\d\d-\d\d([Tt ]\d\d?:\d\d:\d\d[\d.:+ Z-]*)?)$/.test(text);
  if (typeof read === 'string') return QUOTED.test(text) || (read === text && isPlain);
  if (typeof read === 'number') return others.includes('number') && String(read) === text;
  return Array.isArray(read) ? others.includes('list') : read === false && others.includes('false');
}

function kubeletFaults(bootstrap: Bootstrap): Fault[] {
  return programsOf(bootstrap)
    .filter(({ component }) => component === 'kubelet')
    .flatMap(({ flags }) =>
      [...flags.values()]
        .filter(({ name, value = '', field }) => field && (SPLITS.test(name) || !isOneWord(value)))
        .map(({ field = '' }) => ({
          field,
          message:
            "kubeadm joins the kubelet's flags into one variable, which systemd splits at spaces and strips of quotes and backslashes. This flag would not arrive whole.",
          fix: 'Remove them, as in cpu=500m,memory=1Gi.',
        })),
    );
}

/** A placeholder is expanded before systemd sees it, and spaces at the end only part it from the next flag. */
function isOneWord(value: string): boolean {
  return QUOTED_WORD.test(value) || !SPLITS.test(value.replace(/\{\{[^{}]*\}\}/g, 'x').replace(/(?<! ) +$/, ''));
}
