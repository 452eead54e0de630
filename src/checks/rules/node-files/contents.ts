import type { NodeFileSchema } from '../../../../schemas/node-files';
import type { YamlDocument } from '../../../files/yaml-reader';
import { type Fault, Severity } from '../../../manifests/fault';
import { textAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { listed } from '../../../support/wording';
import type { HostFile } from '../../../views/clusters';
import { problemsIn } from '../../schema/conformity';
import { shown } from '../../schema/problem';
import { nodeFileValidator } from '../../schema/validators';
import { unmet } from './demand';
import { type FormatName, FORMATS } from './formats';

// A fault here names a field of the file's document, until `inFile` ties it to the kubeadm spec.

/** As long as the shortest encryption key in base64. One can stand in any field, or in the place of a field's name. */
const MAY_BE_KEY = /[A-Za-z\d+/]{22,}={0,2}/g;

/** Compares a value with a schema. An unknown field is a warning unless the program is strict. */
export function schemaFaults(schema: NodeFileSchema, value: unknown, isStrict: boolean): Fault[] {
  return problemsIn(value, '', nodeFileValidator(schema), new Set()).map(({ breach, standsFor, ...fault }) => {
    if (breach !== 'unknown-field') return fault;
    const message = fault.message.replace(/ The server refuses.*/, '');
    return { ...fault, message, severity: isStrict || standsFor ? undefined : Severity.WARNING };
  });
}

export function isStrict(name: FormatName, minor: number): boolean {
  const { strictFrom } = FORMATS[name];
  return strictFrom !== undefined && minor >= strictFrom;
}

/** Judges the `kind` and the `apiVersion` of a document. */
export function typeFault(name: FormatName, value: unknown, minor: number): Fault | undefined {
  const { versions, formerly, implied = [] } = FORMATS[name];
  const read = Object.keys(versions).filter((each) => {
    const [first = 0, last = Infinity] = versions[each];
    return first <= minor && minor <= last;
  });
  const fix = `Write apiVersion: ${read[0] ?? Object.keys(versions)[0]} and kind: ${name}.`;
  if (!isObject(value)) return { field: '', message: `It holds no ${name}.`, fix };
  if (formerly && value.apiVersion === formerly[0] && value.kind === formerly[1]) return undefined;
  for (const [field, wanted] of [
    ['kind', [name]],
    ['apiVersion', read],
  ] as const) {
    const found = textAt(value, field);
    if (found ? (wanted as readonly string[]).includes(found) : implied.includes(field)) continue;
    const only = wanted.length > 0 ? `only ${listed(wanted, 3, 'or')}` : 'none';
    return {
      field,
      message: `It is ${found ? shown(found) : 'missing'}, and this version reads ${only} as the ${field} of this ${name}.`,
      fix,
    };
  }
  return undefined;
}

/** Judges a whole document of one kind. */
export function documentFaults(name: FormatName, value: unknown, minor: number): Fault[] {
  const wrongType = typeFault(name, value, minor);
  if (wrongType) return [wrongType];
  const faults = schemaFaults(name, value, isStrict(name, minor));
  const isSound = faults.every(({ severity }) => severity === Severity.WARNING);
  return isSound ? faults.concat(unmet(value, FORMATS[name].demands ?? [], minor)) : faults;
}

/** A repeated key is YAML to the programs that are not strict, which take its last value. */
export function syntaxFault(fault: string, strict: boolean): Fault {
  const severity = !strict && fault.includes('duplicated') ? Severity.WARNING : undefined;
  return {
    field: '',
    message: fault.replace(/^line:(\d+)/, 'Line $1').replace(/^line: /, ''),
    fix: 'Mend the YAML.',
    severity,
  };
}

/** Reports a fault of a document on its file's entry in the spec, and says what the program does about it. */
export function inFile(file: HostFile, document: YamlDocument | undefined, reader: string, fault: Fault): Fault {
  const line = fault.field && document ? document.originOf(fault.field).replace('line', '') : '';
  const outcome = fault.severity === Severity.WARNING ? `${reader} ignores that.` : `${reader} exits on that.`;
  const hasKeys = /Encryption|aescbc|aesgcm|secret(box|"?:)/.test(file.text ?? '');
  const safe = (text: string): string =>
    hasKeys ? text.replace(MAY_BE_KEY, (word) => (word in FORMATS ? word : '...')) : text;
  return {
    severity: fault.severity,
    field: `${file.field}.content`,
    message: `${file.path}${line}${safe(`${fault.field && `, ${fault.field}`}: ${fault.message}`)} ${outcome}`,
    fix: safe(fault.fix),
  };
}
