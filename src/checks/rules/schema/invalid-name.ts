import { CLUSTER_ROLE, CLUSTER_ROLE_BINDING, NAMESPACE, ROLE, ROLE_BINDING } from '../../../kubernetes/kinds';
import { DNS_LABEL, DNS_SUBDOMAIN, PATH_SEGMENT, type Syntax } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { textAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { crdOf, isClusterScoped } from '../../schema/crds';
import { faultsIn } from '../../schema/faults';
import { syntaxFaults } from '../../schema/syntax';

const LOOSELY_NAMED = [
  CLUSTER_ROLE,
  CLUSTER_ROLE_BINDING,
  ROLE,
  ROLE_BINDING,
  'APIService.apiregistration.k8s.io',
  'CertificateSigningRequest.certificates.k8s.io',
  'ClusterTrustBundle.certificates.k8s.io',
  'CSIDriver.storage.k8s.io',
  'Event',
  'IPAddress.networking.k8s.io',
  'PodDisruptionBudget.policy',
];

/** The kinds with a name syntax of their own. All others, custom ones included, take a DNS subdomain. */
const SYNTAXES = new Map<string, Syntax>([
  ...LOOSELY_NAMED.map((kind) => [kind, PATH_SEGMENT] as const),
  [NAMESPACE, DNS_LABEL],
  ['CronJob.batch', { ...DNS_SUBDOMAIN, maxLength: 52 }],
  ['StatefulSet.apps', DNS_LABEL],
  [
    'Service',
    { ...DNS_LABEL, pattern: /^[a-z]([-a-z0-9]*[a-z0-9])?$/, allowed: `${DNS_LABEL.allowed}, and a letter first` },
  ],
]);

export const invalidName: IRule = {
  id: 'invalid-name',
  severity: Severity.ERROR,
  summary: 'Names and namespaces have the characters and length that their kind allows.',
  check: (manifests) => faultsIn(manifests.objects, (object) => nameFaults(manifests, object)),
};

function nameFaults(manifests: ManifestSet, object: Manifest): Fault[] {
  const syntax = syntaxOf(manifests, object);
  const namespace = isClusterScoped(manifests, object) ? undefined : object.namespace;
  // The server adds to a generated name, so that may end in a dash.
  const prefix = textAt(object.json, 'metadata.generateName')?.replace(/(?<=.)-$/, 'x');
  return [
    ...syntaxFaults(object.name || undefined, syntax, 'name', 'metadata.name'),
    ...syntaxFaults(prefix || undefined, syntax, 'start of a name', 'metadata.generateName'),
    ...syntaxFaults(namespace, DNS_LABEL, 'namespace', 'metadata.namespace'),
  ];
}

function syntaxOf(manifests: ManifestSet, object: Manifest): Syntax {
  // OpenShift serves users, groups and image tags from a server of its own, with names such as `system:admin`.
  const aggregated = object.groupKind.endsWith('.openshift.io') && !crdOf(manifests, object);
  return SYNTAXES.get(object.groupKind) ?? (aggregated ? PATH_SEGMENT : DNS_SUBDOMAIN);
}
