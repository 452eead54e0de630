import { DNS_LABEL, DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_NAME, type Syntax } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { syntaxFaults } from '../../schema/syntax';

const DRIVER: Syntax = { ...DNS_SUBDOMAIN, pattern: new RegExp(DNS_SUBDOMAIN.pattern, 'i'), maxLength: 63 };

const SUBDOMAIN = DNS_SUBDOMAIN.pattern.source.slice(1, -1);
const POOL: Syntax = {
  ...DNS_SUBDOMAIN,
  pattern: new RegExp(`^${SUBDOMAIN}(/${SUBDOMAIN})*$`),
  allowed: 'lower-case DNS names, with "/" between',
};

const EXTENDED_RESOURCE: Syntax = {
  ...QUALIFIED_NAME,
  pattern: new RegExp(`^(?=.*/)(?!.*kubernetes\\.io/|requests\\.)${QUALIFIED_NAME.pattern.source.slice(1)}`),
  allowed: 'a domain of your own, "/" and a name, such as example.com/gpu',
};

type Name = readonly [pattern: string, syntax: Syntax, what: string];

const taint = (at: string): Name[] => [
  [`${at}.key`, QUALIFIED_NAME, 'taint key'],
  [`${at}.value`, LABEL_VALUE, 'taint value'],
];

/** The names that the rules about claims and devices do not read, by kind. */
const NAMES: Readonly<Record<string, readonly Name[]>> = {
  DeviceClass: [['spec.extendedResourceName', EXTENDED_RESOURCE, 'extended resource name']],
  DeviceTaintRule: [
    ['spec.deviceSelector.device', DNS_LABEL, 'device name'],
    ['spec.deviceSelector.deviceClassName', DNS_SUBDOMAIN, 'class name'],
    ['spec.deviceSelector.driver', DRIVER, 'driver name'],
    ['spec.deviceSelector.pool', POOL, 'pool name'],
    ...taint('spec.taint'),
  ],
  ResourceSlice: [
    ['spec.nodeName', DNS_SUBDOMAIN, 'node name'],
    ['spec.pool.name', POOL, 'pool name'],
    ...taint('spec.devices[].taints[]'),
    ...taint('spec.devices[].basic.taints[]'),
  ],
};

export const invalidDeviceName: IRule = {
  id: 'invalid-device-name',
  severity: Severity.ERROR,
  summary: 'The names in a DeviceClass, a DeviceTaintRule and a ResourceSlice have the form that the server demands.',
  check: (manifests) =>
    Object.entries(NAMES).flatMap(([kind, names]) =>
      faultsIn(manifests.ofKind(`${kind}.resource.k8s.io`), (object) => nameFaults(object, names)),
    ),
};

function nameFaults({ json }: Manifest, names: readonly Name[]): Fault[] {
  return names.flatMap(([pattern, syntax, what]) =>
    valuesAt(json, pattern)
      // Before 1.33, a slice that is for no one node has an empty node name.
      .filter(({ field, value }) => value !== '' || field !== 'spec.nodeName')
      .flatMap(({ field, value }) => syntaxFaults(value, syntax, what, field)),
  );
}
