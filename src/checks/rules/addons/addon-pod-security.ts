import { textAt, textsAt, valueAt, valuesAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { type Installed, installed } from '../../../views/addons/installed';
import type { Contents } from '../../../views/addons/payloads';
import { nodeOf, type NodeView } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';
import { enabledPlugins } from '../node-files/admission';
import { documentOf, namedFiles } from '../node-files/named-files';
import { violationOf } from './complaints';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

/** What no level above `privileged` allows. */
const HOST_ACCESS = [
  'hostNetwork',
  'hostPID',
  'hostIPC',
  'volumes[].hostPath',
  'containers[].securityContext.privileged',
  'initContainers[].securityContext.privileged',
];

/** The PodSecurityConfiguration that stands in the API server's admission file. */
const configurationOf = derived((node: NodeView): unknown[] =>
  namedFiles(node)
    .filter(({ kind, program }) => kind === 'AdmissionConfiguration' && enabledPlugins(program).has('PodSecurity'))
    .flatMap((named) => valuesAt(documentOf(node, named)?.value, 'plugins[]'))
    .filter(({ value }) => textAt(value, 'name') === 'PodSecurity')
    .map(({ value }) => valueAt(value, 'configuration')),
);

const needingHost = derived(({ objects }: Contents) =>
  objects.filter(
    ({ groupKind, json }) =>
      /^(DaemonSet|Deployment|StatefulSet)\.apps$/.test(groupKind) &&
      !textAt(json, 'spec.template.spec.runtimeClassName') &&
      HOST_ACCESS.some((field) => valuesAt(json, `spec.template.spec.${field}`).some(({ value }) => value)),
  ),
);

function refusedPods({ cluster, payloads }: Installed): Violation[] {
  const node = cluster.controlPlane && nodeOf(cluster.controlPlane);
  const [configuration] = node ? configurationOf(node) : [];
  const level = textAt(configuration, 'defaults.enforce');
  if (level !== 'baseline' && level !== 'restricted') return [];
  // An exempt user may be the controller that makes the Pods.
  if (textsAt(configuration, 'exemptions.usernames[]').some((name) => name.includes('controller'))) return [];
  const decided = payloads
    .flatMap(({ contents }) => contents.objects)
    .filter(({ kind, json }) => kind === 'Namespace' && textAt(json, `metadata.labels["${ENFORCE}"]`))
    .map(({ name }) => name)
    .concat(textsAt(configuration, 'exemptions.namespaces[]'));
  const refused = payloads
    .flatMap((payload) => needingHost(payload.contents).map((held) => ({ payload, held })))
    .filter(({ held }) => held.namespace && !decided.includes(held.namespace));
  return [...groupBy(refused, ({ held }) => held.namespace)].map(([namespace, [{ payload, held }]]) =>
    violationOf(payload, {
      held,
      message: `Its Pods need the host, and ${cluster.object.name} enforces the ${level} level. Unless the namespace gets a label elsewhere, none is created.`,
      fix: `Add ${namespace} to podSecurity.exemptNamespaces, or label the Namespace ${ENFORCE}=privileged.`,
    }),
  );
}

export const addonPodSecurity: IRule = {
  id: 'addon-pod-security',
  severity: Severity.WARNING,
  summary:
    "A workload that needs the host, such as a CNI, is in a namespace that the cluster's Pod security lets it use.",
  check: (manifests) => installed(manifests).flatMap(refusedPods),
};
