import { DNS_SUBDOMAIN, type Syntax } from '../../../kubernetes/name-syntax';
import type { Container } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import { below, type FieldValue, listAt, textAt, valueAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { syntaxFaults } from '../../schema/syntax';
import { eachPod, refusedByApply, repeats, sourcesIn } from './each-pod';

const syntax = (pattern: RegExp, allowed: string): Syntax => ({ pattern, allowed, maxLength: Infinity });

const FIRST_MINOR_WITH_ANY_NAME = 32;
const ANY_NAME = syntax(/^[ -<>-~]*$/, 'printable ASCII without "="');
const PLAIN_NAME = syntax(/^(?!\d)[-.\w]*$/, 'letters, digits, "_", "-" and ".", and no digit first');

const POD_FIELD = syntax(
  /^(metadata\.(name|namespace|uid|(labels|annotations)\['.+'\])|spec\.(nodeName|host|serviceAccountName)|status\.(host|pod)IPs?)$/,
  "metadata.name, namespace, uid, labels['KEY'] or annotations['KEY']; spec.nodeName or serviceAccountName; or status.hostIP, hostIPs, podIP or podIPs",
);
const RESOURCE = syntax(
  /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)$/,
  '"limits." or "requests.", and then cpu, memory, ephemeral-storage or a size of hugepages',
);
const KEY = syntax(/^(?!\.$|\.\.)[-.\w]{0,253}$/, 'letters, digits, "_", "-" and "."');

/** Each source of a value, with one of its fields, and that field's syntax. */
const SOURCES: readonly (readonly [source: string, key: string, syntax: Syntax, what: string])[] = [
  ['env[].valueFrom.fieldRef', 'fieldPath', POD_FIELD, 'field of a Pod for a variable'],
  ['env[].valueFrom.fieldRef', 'apiVersion', syntax(/^(v1)?$/, 'v1'), 'version of a Pod'],
  ['env[].valueFrom.resourceFieldRef', 'resource', RESOURCE, 'resource for a variable'],
  ['env[].valueFrom.configMapKeyRef', 'name', DNS_SUBDOMAIN, 'name'],
  ['env[].valueFrom.configMapKeyRef', 'key', KEY, 'key'],
  ['env[].valueFrom.secretKeyRef', 'name', DNS_SUBDOMAIN, 'name'],
  ['env[].valueFrom.secretKeyRef', 'key', KEY, 'key'],
  ['envFrom[].configMapRef', 'name', DNS_SUBDOMAIN, 'name'],
  ['envFrom[].secretRef', 'name', DNS_SUBDOMAIN, 'name'],
];

function envFaults(container: Container, minor = Infinity): Fault[] {
  const names = below(container, 'env[].name');
  const nameSyntax = minor >= FIRST_MINOR_WITH_ANY_NAME ? ANY_NAME : PLAIN_NAME;
  // With the nulls, which the server takes for items without a source.
  const imports = listAt(container.value, 'envFrom').map((value, index) => ({
    field: `${container.field}.envFrom[${index}]`,
    value,
  }));
  return [
    ...[...names, ...below(container, 'envFrom[].prefix')].flatMap(({ field, value }) =>
      syntaxFaults(value, nameSyntax, 'name for a variable', field),
    ),
    ...below(container, 'env[]')
      .filter(({ value }) => textAt(value, 'value') && valueAt(value, 'valueFrom'))
      .map(({ field }) => ({ field, message: 'It has both a value and valueFrom.', fix: 'Keep one.' })),
    ...[...below(container, 'env[].valueFrom'), ...imports].flatMap(oneSource),
    ...SOURCES.flatMap(([source, key, form, what]) =>
      below(container, source).flatMap(({ field, value }) =>
        syntaxFaults(valueAt(value, key) ?? '', form, what, `${field}.${key}`),
      ),
    ),
    ...repeats(names, 'name').map(refusedByApply),
  ];
}

function oneSource({ field, value }: FieldValue): Fault[] {
  const { length } = sourcesIn(value);
  if (length === 1) return [];
  return [{ field, message: `It needs one source, and has ${length}.`, fix: length ? 'Keep one.' : 'Name a source.' }];
}

export const invalidEnv: IRule = {
  id: 'invalid-env',
  severity: Severity.ERROR,
  summary: 'An environment variable has a valid name of its own, and a value or one valid source.',
  check: eachPod((pod, _, minor) => pod.containers.flatMap((container) => envFaults(container, minor))),
};
