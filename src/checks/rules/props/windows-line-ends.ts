import { isUtf8 } from 'node:buffer';
import { RESOURCE_CLAIM, RESOURCE_CLAIM_TEMPLATE } from '../../../kubernetes/device-kinds';
import { CONFIG_MAP, PREPROVISIONED_MACHINE_TEMPLATE } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { childField, objectAt, textAt, textsIn, valuesAt } from '../../../support/fields';
import { payloadHolders } from '../../../views/addons/payloads';
import { appOf } from '../../app-settings';
import { type IRule, Severity, type Violation } from '../../rule';
import { kubeadmFaults } from '../cluster/kubeadm-faults';

/** The second form is what is left of a CRLF text that a program has split at LF. */
const CRLF = /\r(\n|$)/;
const CRLF_SCRIPT = /^#![^\n]*\r\n/;
const REPLACED_WHEN_CHANGED = [PREPROVISIONED_MACHINE_TEMPLATE, RESOURCE_CLAIM, RESOURCE_CLAIM_TEMPLATE];

// The text is refused and not converted, because converting it would replace the machines that run with it today.
export const windowsLineEnds: IRule = {
  id: 'windows-line-ends',
  severity: Severity.ERROR,
  summary:
    "A program's host files, commands, claims, addons and scripts have no CRLF, so that every checkout gives the same objects.",
  check: (manifests) => {
    if (!appOf(manifests)) return [];
    const machines = kubeadmFaults(manifests, ({ spec }) => [
      ...fieldsWithCrlf(spec).map((field) => fault(field, 'replace the machines')),
      ...valuesAt(spec, 'files[]')
        .filter(({ value }) => CRLF.test(encodedText(value)))
        .map(({ field, value }) => fault(`${field}.content`, 'replace the machines', textAt(value, 'path'))),
    ]);
    const others = REPLACED_WHEN_CHANGED.flatMap((kind) => manifests.ofKind(kind)).flatMap((object) =>
      fieldsWithCrlf(object.json).map((field) => ({ object, ...fault(field, 'replace what uses this') })),
    );
    return [...machines, ...others, ...inConfigMaps(manifests)];
  },
};

function fault(field: string, outcome: string, subject = 'This text'): Fault {
  return {
    field,
    message: `${subject} has Windows line ends (CRLF). A checkout with LF would ${outcome}.`,
    fix: 'Save its source with LF, and put "* text=auto eol=lf" in .gitattributes. If CRLF is meant, suppress this rule.',
  };
}

function fieldsWithCrlf(json: unknown): string[] {
  return textsIn(json, (text, isKey) => (!isKey && CRLF.test(text)) || undefined).map(({ field }) => field);
}

/** Returns the text of a host file in base64. Git does not convert a binary file, so that gives none. */
function encodedText(file: unknown): string {
  if (textAt(file, 'encoding') !== 'base64') return '';
  const bytes = Buffer.from(textAt(file, 'content') ?? '', 'base64');
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : '';
}

/** Other values may need CRLF, as an HTTP response does, and replace nothing when they change. */
function inConfigMaps(manifests: ManifestSet): Violation[] {
  const payloads = new Set(payloadHolders(manifests));
  return manifests.ofKind(CONFIG_MAP).flatMap((object) =>
    Object.entries(objectAt(object.json, 'data') ?? {}).flatMap(([key, text]) => {
      if (typeof text !== 'string' || !text.includes('\r')) return [];
      const field = childField('data', key);
      if (CRLF_SCRIPT.test(text)) return { object, ...fault(field, 'give a script that starts, which this does not') };
      return payloads.has(object) && CRLF.test(text) ? { object, ...fault(field, 'change the addon') } : [];
    }),
  );
}
